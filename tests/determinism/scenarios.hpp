// The runs from which the golden replays are made. Each car follows a line and a speed by feedback,
// so a small change in the physics does not change what happens.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/race/endurance_options.hpp"
#include "shared/race/episode.hpp"

namespace chicane::test {

inline constexpr float flat_out_mps = 100;

/// What a driver aims for, until the next leg.
struct Leg {
  float from_s = 0;
  float speed_mps = 0;  // 0 stands on the brake.
  float offset_m = 0;
  std::vector<Button> buttons;
  PitRequest pit;
  /// The offset counts from the way through the pit lane, and not from the centre line.
  bool by_pit_lane = false;
};

struct TimedEvent {
  float at_s = 0;
  Event event;
};

struct Entrant {
  std::uint8_t seat = 0;
  std::uint8_t model = 0;
  std::uint8_t slot = 0;
  std::vector<Leg> legs;
  float join_s = 0;
  std::optional<float> reset_s;
  std::optional<float> leave_s;
};

struct Scenario {
  std::string_view file_name;  // A `.ghost` is one entrant's first lap, which ends the run early.
  std::string_view track_toml;
  std::vector<std::string_view> cars;  // Built-in names.
  WorldSettings settings;
  float length_s = 0;
  std::vector<Entrant> entrants;
  /// Makes it an episode, in which nobody joins. There is one for each seat.
  std::vector<CarStart> starts;
  EnduranceOptions endurance;
  /// In place of the lane that would be fitted.
  std::optional<PitLaneSpec> pit_lane;
  std::vector<TimedEvent> events;
};

/// In the order of their names.
std::vector<Scenario> golden_scenarios();

Scenario pile_up_scenario();

// endurance_scenarios.cpp
Scenario stints_scenario();
Scenario shower_scenario();

}  // namespace chicane::test
