#include "client/scr/protocol.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Bots that want no focus ask for one beyond this, most often 360.
constexpr double widest_focus_deg = 90;

/// Takes the first word off the text.
std::string_view take_scr_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
  text.remove_prefix(word.size());
  return word;
}

/// What follows the name in `(name v1 v2)`.
std::optional<std::string_view> find_scr_group(std::string_view text, std::string_view name) {
  for (std::size_t open = text.find('('); open != text.npos; open = text.find('(')) {
    const std::size_t close = text.find(')', open);
    if (close == text.npos) {
      break;
    }
    std::string_view group = text.substr(open + 1, close - open - 1);
    if (take_scr_word(group) == name) {
      return group;
    }
    text.remove_prefix(close);
  }
  return std::nullopt;
}

/// Makes the words of one datagram into numbers that are finite and in range.
class ScrReader {
 public:
  ScrReader(std::string_view text, ScrComplaints& complaints)
      : text_(text), complaints_(&complaints) {}

  std::optional<double> number(std::string_view name, std::string_view word) {
    const std::optional<double> value = parse_number(word);
    if (!value) {
      complain(name, fmt::format("{} is {}, and counts as missing; expected a finite number", name,
                                 excerpt(word)));
    }
    return value;
  }

  /// The group's first value.
  std::optional<double> value(std::string_view name) {
    std::optional<std::string_view> group = find_scr_group(text_, name);
    found_group_ = found_group_ || group.has_value();
    return group ? number(name, take_scr_word(*group)) : std::nullopt;
  }

  float clamped(std::string_view name, double given, double low, double high) {
    if (given < low || given > high) {
      complain(name,
               fmt::format("{} is {}, and is clamped; expected {} to {}", name, given, low, high));
    }
    return static_cast<float>(std::clamp(given, low, high));
  }

  float level(std::string_view name, double low, double high, double if_missing = 0) {
    return clamped(name, value(name).value_or(if_missing), low, high);
  }

  void complain(std::string_view topic, const std::string& line) {
    complaints_->try_emplace(topic, line);
  }

  bool found_group() const { return found_group_; }

 private:
  std::string_view text_;
  ScrComplaints* complaints_;
  bool found_group_ = false;
};

}  // namespace

bool is_scr_hello(std::string_view text) {
  return text.starts_with("SCR");
}

ScrAngles parse_scr_hello(std::string_view text, ScrComplaints& complaints) {
  ScrReader reader(text, complaints);
  std::string_view words = find_scr_group(text, "init").value_or("");
  const bool has_angles = !trimmed(words).empty();
  ScrAngles angles_deg{};
  for (std::size_t i = 0; i < angles_deg.size(); ++i) {
    const std::string_view word = take_scr_word(words);
    if (word.empty() && has_angles) {
      reader.complain("init", fmt::format("init has {} angles, and the rest are the default ones; "
                                          "expected {}",
                                          i, angles_deg.size()));
    }
    const std::optional<double> given = word.empty() ? std::nullopt : reader.number("init", word);
    const double default_deg = 10 * static_cast<double>(i) - 90;
    angles_deg[i] = reader.clamped("init", given.value_or(default_deg), -180, 180);
  }
  return angles_deg;
}

ScrAction parse_scr_action(std::string_view text, ScrComplaints& complaints) {
  ScrReader reader(text, complaints);
  ScrAction action{.accel = reader.level("accel", 0, 1),
                   .brake = reader.level("brake", 0, 1),
                   .clutch = reader.level("clutch", 0, 1),
                   .steer = reader.level("steer", -1, 1),
                   .gear = static_cast<int>(std::lround(reader.level("gear", -1, scr_top_gear, 1))),
                   .restart = reader.value("meta") == 1.0};
  if (const std::optional<double> focus_deg = reader.value("focus");
      focus_deg && std::abs(*focus_deg) <= widest_focus_deg) {
    action.focus_deg = static_cast<float>(*focus_deg);
  }
  if (!reader.found_group()) {
    reader.complain("action", fmt::format("{} holds no action; expected groups such as (accel 1)",
                                          excerpt(text)));
  }
  return action;
}

// Decimals are fixed, since not every bot reads exponents. The longest text is under 900 bytes.
std::string format_scr_sensors(const ScrSensors& sensors) {
  std::string text;
  const auto list = [&](std::string_view name, int decimals, const auto& values) {
    text += fmt::format("({} {:.{}f})", name, fmt::join(values, " "), decimals);
  };
  const auto one = [&](std::string_view name, int decimals, double value) {
    list(name, decimals, std::array{value});
  };
  one("angle", 5, sensors.angle_rad);
  one("curLapTime", 4, sensors.current_lap_s);
  one("damage", 0, sensors.damage);
  one("distFromStart", 3, sensors.from_start_m);
  one("distRaced", 3, sensors.raced_m);
  one("fuel", 3, sensors.fuel_l);
  one("gear", 0, sensors.gear);
  one("lastLapTime", 4, sensors.last_lap_s);
  list("opponents", 3, sensors.opponents_m);
  one("racePos", 0, sensors.position);
  one("rpm", 2, sensors.rpm);
  one("speedX", 4, sensors.speed_kph[0]);
  one("speedY", 4, sensors.speed_kph[1]);
  one("speedZ", 4, sensors.speed_kph[2]);
  list("track", 3, sensors.track_m);
  one("trackPos", 5, sensors.track_position);
  list("wheelSpinVel", 3, sensors.wheel_spin_radps);
  one("z", 4, sensors.height_m);
  list("focus", 3, sensors.focus_m);
  return text;
}

}  // namespace chicane
