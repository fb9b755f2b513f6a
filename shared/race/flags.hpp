// The flags that a driver is shown. They are a pure function of the world and the race, so nothing
// stores or sends them. docs/flags.md states them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/race/race.hpp"

namespace chicane {

/// Where several apply, a driver is shown the last of them.
enum class Flag : std::uint8_t {
  none,
  /// A car that is about to lap this one is close behind.
  blue,
  /// A car has stopped or crashed just ahead.
  yellow,
  /// The virtual safety car has been called. Its limit holds from `WorldState::safety_car_tick`.
  safety_car,
};

std::string_view name_of(Flag flag);

/// `none` for an empty seat, and in a world without flags. The world may be a predicted one.
Flag flag_for(const World& world, const Race& race, std::uint32_t seat);

/// The same for a world that has no race, and so no blue flags.
Flag flag_for(const World& world, std::uint32_t seat);

/// Whether a car has stopped or crashed outside the pit lane, in a world with flags.
bool is_hazard(const World& world, const CarState& car);

/// Stations along the track. `to_m` is the smaller if the stretch spans the start line.
struct YellowStretch {
  float from_m = 0;
  float to_m = 0;
};

/// The stretch that is under yellow because of this car, if it is a hazard.
std::optional<YellowStretch> yellow_stretch(const World& world, const CarState& car);

}  // namespace chicane
