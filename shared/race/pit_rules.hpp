// The figures of the rules about the pit lane and its penalties. All are our own design.
#pragma once

#include <cstdint>

#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

/// A car is speeding once it has been this much too fast for so long. That leaves a driver with
/// keys a few metres in which to miss the braking point.
inline constexpr float speeding_margin_mps = 10 * mps_per_kph;
inline constexpr Tick pit_speeding_ticks = ticks_per_second / 2;
inline constexpr Tick safety_car_speeding_ticks = ticks_per_second;

/// A drive-through turns into time when the car has passed the pits this many times.
inline constexpr std::uint32_t drive_through_laps = 3;
/// Any more turn into time at once.
inline constexpr std::uint32_t max_drive_throughs_owed = 10;

/// Whether a car is in the pit lane, or on its entry or exit road.
inline bool is_in_pits(const Track& track, const CarState& car) {
  return track.pit_lane() && pit_zone_at(track, car.place) != PitZone::none;
}

/// What a drive-through turns into. It is whole seconds, and more than serving it would cost.
Microseconds drive_through_us(const Track& track);

/// For each mandatory stop that a car has missed: a lap, and a drive-through's time. Without the
/// lap, a car could gain by staying out whenever the stop would have got it lapped.
Microseconds missed_stop_us(const Track& track, Microseconds mean_lap_us);

}  // namespace chicane
