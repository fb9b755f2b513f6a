// The readings of fuel, tyres, rain, the pit lane and flags.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "client/capi/chicane.h"
#include "shared/race/flags.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

// What the sensors read where there is no limit, and at most. So a comparison needs no exception.
inline constexpr float max_sensed_laps = 1000;
inline constexpr float max_sensed_time_s = 86'400;
inline constexpr float no_speed_limit_mps = 1000;
inline constexpr float max_sensed_count = 1000;

/// What the rules ask of a car.
struct Duties {
  std::optional<std::uint32_t> laps_left;
  std::optional<Microseconds> time_left_us;
  std::uint32_t stops = 0;
  std::uint32_t stops_owed = 0;
  std::uint32_t drive_throughs = 0;
  Flag flag = Flag::none;
};

/// A limit of 0 is none.
std::optional<std::uint32_t> laps_short_of(std::uint32_t limit, std::uint32_t laps);

/// The world is the heat's, or one that is predicted from it.
Duties duties_in(const Heat& heat, const World& world, std::uint32_t seat);

/// The seat has a car in it, and `seen` has its other readings, with the road at these distances.
void read_endurance(const World& world, std::uint32_t seat, const Duties& duties,
                    std::span<const float> road_ahead_m, chicane_observation& seen);

}  // namespace chicane
