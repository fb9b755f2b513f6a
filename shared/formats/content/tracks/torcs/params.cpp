#include "shared/formats/content/tracks/torcs/params.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr auto param_units =
    std::to_array<std::pair<std::string_view, double>>({{"", 1},
                                                        {"m", 1},
                                                        {"km", 1000},
                                                        {"cm", 0.01},
                                                        {"mm", 0.001},
                                                        {"ft", 0.3048},
                                                        {"feet", 0.3048},
                                                        {"in", 0.0254},
                                                        {"inch", 0.0254},
                                                        {"rad", 1},
                                                        {"deg", std::numbers::pi / 180},
                                                        {"%", 0.01},
                                                        {"percent", 0.01}});

}  // namespace

ParamSection ParamSection::section(std::string_view name) const {
  return {xml_, status_, find("section", name)};
}

std::vector<ParamSection> ParamSection::sections() const {
  std::vector<ParamSection> found;
  for (const XmlElement child : element_.children("section")) {
    found.push_back({xml_, status_, child});
  }
  return found;
}

std::optional<double> ParamSection::number(std::string_view key) const {
  const XmlElement entry = find("attnum", key);
  if (entry.empty() || !*status_) {
    return std::nullopt;
  }
  const Result<double> value = xml_->number(entry, key, xml_attribute(entry, "val"));
  const std::string unit = lower_case(xml_attribute(entry, "unit"));
  const auto* known =
      std::ranges::find_if(param_units, [&](auto& one) { return one.first == unit; });
  if (!value) {
    note_wrong(value.error());
  } else if (known == param_units.end()) {
    note_wrong(xml_->error_at(
        entry, fail("{} is in {}; expected a unit such as m, ft, deg or %", key, excerpt(unit))));
  } else if (abs(*value) > max_coordinate_m) {
    note_wrong(xml_->error_at(entry, fail("{} is {}, which is out of range", key, *value)));
  } else {
    return *value * known->second;
  }
  return std::nullopt;
}

std::optional<std::string_view> ParamSection::text(std::string_view key) const {
  const XmlElement entry = find("attstr", key);
  if (entry.empty() || !*status_) {
    return std::nullopt;
  }
  if (const Status utf8 = xml_->check_utf8(entry, xml_attribute(entry, "val")); !utf8) {
    note_wrong(utf8.error());
  }
  return xml_attribute(entry, "val");
}

std::string_view ParamSection::entity() const {
  for (const XmlElement child : element_.children()) {
    if (const std::string_view text = trimmed(child.value()); text.starts_with('&')) {
      return text;
    }
  }
  return {};
}

Error ParamSection::error(const Error& cause) const {
  return xml_->error_at(element_, within(excerpt(name()), cause));
}

/// Of two entries with one key, the later holds.
XmlElement ParamSection::find(std::string_view tag, std::string_view key) const {
  for (XmlElement child = element_.last_child(); !child.empty(); child = child.previous_sibling()) {
    if (child.name() == tag && xml_attribute(child, "name") == key) {
      return child;
    }
  }
  return {};
}

void ParamSection::note_wrong(const Error& error) const {
  if (*status_) {
    *status_ = error;
  }
}

}  // namespace chicane
