// The text of SCR, the Simulated Car Racing protocol of TORCS. Everything here has the protocol's
// own units and signs; docs/scr.md lists them.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "shared/physics/world/frame.hpp"

namespace chicane {

inline constexpr std::size_t max_scr_datagram_bytes = 1000;
inline constexpr std::size_t scr_range_finders = 19;
inline constexpr int scr_top_gear = 6;

inline constexpr std::string_view scr_identified = "***identified***";
inline constexpr std::string_view scr_restart = "***restart***";
inline constexpr std::string_view scr_shutdown = "***shutdown***";

/// The first tick after this one at which sensors are read. 20 ms is 4.8 ticks, so readings are
/// 5, 5, 5, 5 and 4 ticks apart.
constexpr Tick next_scr_reading(Tick tick) {
  constexpr Tick step = 5;
  constexpr Tick cycle = 24;
  const Tick into_cycle = tick % cycle;
  const Tick next = into_cycle - into_cycle % step + step;
  return tick - into_cycle + (next < cycle ? next : cycle);
}

/// In degrees from the nose, negative to the left.
using ScrAngles = std::array<float, scr_range_finders>;

/// Every field is within its range.
struct ScrAction {
  float accel = 0;
  float brake = 0;
  float clutch = 0;
  float steer = 0;
  int gear = 1;
  std::optional<float> focus_deg;
  bool restart = false;
};

struct ScrSensors {
  float angle_rad = 0;
  double current_lap_s = 0;
  int damage = 0;
  float from_start_m = 0;
  double raced_m = 0;
  float fuel_l = 0;
  int gear = 0;
  double last_lap_s = 0;
  std::array<float, 36> opponents_m{};
  int position = 1;
  float rpm = 0;
  std::array<float, 3> speed_kph{};
  std::array<float, scr_range_finders> track_m{};
  float track_position = 0;
  std::array<float, 4> wheel_spin_radps{};
  float height_m = 0;
  std::array<float, 5> focus_m{};
};

/// What was wrong with a bot's text, and what was done about it: one line for each topic. The
/// topics are literals, so there are only ever a few.
using ScrComplaints = std::map<std::string_view, std::string>;

bool is_scr_hello(std::string_view text);

// These take any text, and mend what is wrong with it.
ScrAngles parse_scr_hello(std::string_view text, ScrComplaints& complaints);
ScrAction parse_scr_action(std::string_view text, ScrComplaints& complaints);

std::string format_scr_sensors(const ScrSensors& sensors);

}  // namespace chicane
