#include "shared/race/pit_rules.hpp"

#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

constexpr Microseconds second_us = 1'000'000;

/// More than a car loses by braking for the lane, and by getting up to speed again.
constexpr Microseconds braking_allowance_us = 10 * second_us;
/// Where there is no lane: about what a real one loses.
constexpr Microseconds laneless_drive_through_us = 20 * second_us;

Microseconds rounded_up(Microseconds time_us) {
  return (time_us + second_us - 1) / second_us * second_us;
}

}  // namespace

Microseconds drive_through_us(const Track& track) {
  const std::optional<PitLane>& lane = track.pit_lane();
  if (!lane) {
    return laneless_drive_through_us;
  }
  const FloatEnvironment environment;
  const double crawl_s = (lane->exit_m - lane->entry_m) / lane->limit_mps;
  return rounded_up(static_cast<Microseconds>(crawl_s * second_us)) + braking_allowance_us;
}

Microseconds missed_stop_us(const Track& track, Microseconds mean_lap_us) {
  return rounded_up(mean_lap_us) + drive_through_us(track);
}

}  // namespace chicane
