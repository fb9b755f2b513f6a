#include "shared/formats/content/cars/tir_unread.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"
#include "shared/text/spelling.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// The format's own keys, without their digits. One that ends in `*` stands for all that start so.
struct KeyGroup {
  std::string_view subject;  // Empty if they change no force.
  std::string_view stems;
};

/// The first that has a key holds.
constexpr auto key_groups = std::to_array<KeyGroup>({
    {"limits of slip, camber, load and pressure",
     "kpumin kpumax alpmin alpmax cammin cammax fzmin fzmax presmin presmax"},
    {"relaxation and low speed", "ptx pty lsgkp lsgal vxlow damp_vlow"},
    {"rolling resistance", "qsy lmy"},
    {"turn slip", "pdxp pdyp pkyp phyp pecp"},
    {"the carcass and its contact",
     "vertical_* bottom_* breff dreff freff lcz pfz qfz qpfz qv qfc* qre q_* pcfx pcfy freq_* "
     "damp_* ellips_* env_c mc_contour_* longitudinal_stiffness lateral_stiffness"},
    {"another version's terms", "lgax lgay lkyc lkyg lip ppy"},
    {"",
     "q* ssz ppz ppmx pcmz ltr lres ls lmx lvmx lmp lgaz lkzc lgyr yaw_stiffness mbelt belt_* "
     "mass ixx iyy gravity width aspect_ratio rim_* longvl file_* user_sub_id n_tire_states "
     "hmax_local time_switch_integ road_* units.mass units.time units.pressure"},
});

const KeyGroup* group_of(std::string_view key) {
  const std::string_view stem = key.substr(0, key.find_first_of("0123456789"));
  for (const KeyGroup& group : key_groups) {
    for (std::string_view rest = group.stems; !rest.empty();) {
      const std::string_view known = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(known.size() + 1, rest.size()));
      if (known.ends_with('*') ? key.starts_with(known.substr(0, known.size() - 1))
                               : stem == known) {
        return &group;
      }
    }
  }
  return nullptr;
}

/// The absent key that this one is a slip of the hand away from, or nothing.
std::string_view meant_key(const TirProperties& file, std::string_view typed) {
  for (const std::string& absent : file.absent_keys()) {
    if (typed.size() <= absent.size() + 1 && edit_distance(typed, absent) == 1 &&
        group_of(typed) == nullptr) {
      return absent;
    }
  }
  return {};
}

/// A term of 0 and a scaling factor of 1 change nothing, and neither does a remark.
bool has_effect(std::string_view key, std::string_view value) {
  const Result<double> number = DecimalReader().read(value, key, 0);
  if (!number) {
    return value == "yes" || value == "true" || value == "on";
  }
  const bool is_factor = key.starts_with('l') && key.find('_') == std::string_view::npos;
  return *number != (is_factor ? 1 : 0);
}

}  // namespace

std::vector<std::string> find_misspellings(const TirProperties& file) {
  constexpr std::size_t most_listed = 20;
  std::vector<std::string> messages;
  for (const auto& [key, value] : file.unread()) {
    if (const std::string_view meant = meant_key(file, key);
        !meant.empty() && messages.size() < most_listed) {
      const std::string cause = fmt::format("is not read; did you mean {}?", tir_name(meant));
      messages.push_back(file.error_at(key, cause).message);
    }
  }
  return messages;
}

void warn_of_unread(const TirProperties& file, std::vector<std::string>& warnings) {
  constexpr std::size_t most_listed = 60;
  constexpr std::size_t most_key_bytes = 24;
  std::map<std::string_view, std::vector<std::string>> names;
  for (const auto& [key, value] : file.unread()) {
    const KeyGroup* group = group_of(key);
    if (has_effect(key, value) && meant_key(file, key).empty()) {
      names[group == nullptr ? "unknown keys" : group->subject].push_back(
          printable(tir_name(clipped(key, most_key_bytes))));
    }
  }
  names.erase("");
  std::vector<std::string> parts;
  parts.reserve(names.size());
  for (const auto& [subject, keys] : names) {
    parts.push_back(fmt::format("{} ({})", subject, first_few(keys, most_listed)));
  }
  if (!parts.empty()) {
    warnings.push_back(fmt::format("not taken from this file: {}", fmt::join(parts, "; ")));
  }
}

}  // namespace chicane
