// Everything in a world that changes. A copy of it is a snapshot; assigning the copy back is a
// restore, and allocates nothing.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/physics/vehicle/car_condition.hpp"
#include "shared/physics/vehicle/car_state.hpp"
#include "shared/physics/world/frame.hpp"

namespace chicane {

/// A part that came off. It falls, slides and stays, and nothing can hit it.
struct Debris {
  Position position_m{};
  Vec3 velocity_mps{};
  std::uint32_t segment = 0;
  std::uint16_t seat = 0;
  std::uint16_t moving = 0;  // 1 until it has come to rest.
  Part part = Part::front_left_wheel;
};

/// Beyond this many, each new piece takes the place of the oldest.
inline constexpr std::uint32_t max_debris = 32;

/// The drivers have this long to slow down for the virtual safety car.
inline constexpr Tick safety_car_warning_ticks = Tick{5} * ticks_per_second;

/// From this physics revision on, the cars' conditions are hashed and stored.
inline constexpr std::uint32_t conditions_revision = 2;

struct WorldState {
  Tick tick = 0;
  std::vector<CarState> cars;  // One for each seat.
  /// One for each seat. All are neutral before `conditions_revision`.
  std::vector<CarCondition> conditions;
  /// The scene's, since it decides which numbers are hashed and stored.
  std::uint32_t revision = 0;
  std::uint32_t debris_made = 0;
  std::array<Debris, max_debris> debris{};
  // From `conditions_revision` on.
  /// The tick from which the virtual safety car's limit holds, once it is called; otherwise 0.
  Tick safety_car_tick = 0;
  /// How wet each patch of the road is, as water.hpp lays them out. Empty without a forecast.
  std::vector<std::uint16_t> water;

  bool stores_conditions() const { return revision >= conditions_revision; }
  std::uint32_t debris_count() const { return debris_made < max_debris ? debris_made : max_debris; }
};

}  // namespace chicane
