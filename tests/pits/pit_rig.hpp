// A world with a pit lane, and a driver who follows the way through it.
#pragma once

#include "shared/physics/endurance/pit_stop.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/tools/lab/rig.hpp"

namespace chicane::test {

/// On `pit_road`, its wall is from 290 m to 710 m, and 7.75 m to the right of the centre line.
inline constexpr PitLaneSpec straight_lane{.entry_m = 200, .exit_m = 800};
inline constexpr float fast_lane_m = -10.25F;

inline constexpr Input standing{.brake = full_pedal};

/// A stadium with straights of 1 km, 12 m wide, with barriers 4 m from the road.
lab::TrackRef pit_road();

/// Fuel and wear at their real rates, a tank of 90 kg, and flags.
Endurance with_strategy(const PitLaneSpec& lane = straight_lane);

class PitRig : public lab::Rig {
 public:
  PitRig(const char* car, const Placement& placement, const Endurance& endurance = with_strategy(),
         lab::TrackRef track = pit_road(), WorldSettings settings = {.seats = 4});

  const PitLane& lane() const { return *world.track().pit_lane(); }
  CarCondition& condition(std::uint32_t seat = 0) { return world.state.conditions[seat]; }
  PitPhase phase(std::uint32_t seat = 0) { return condition(seat).pit_phase; }
  float station_m(std::uint32_t seat = 0) const {
    return pit_station_m(world.track(), car(seat).place.station_m);
  }

  /// Along the way through. It keeps below the limit up to the wall, and is flat out beside it.
  Input through_lane(const PitRequest& request = {}, std::uint32_t seat = 0) const;

  /// Steps until something holds, and gives the time that it took. It fails after two minutes.
  float run_until(const std::function<bool()>& is_done, const std::function<Input()>& driver);
  float drive_until(PitPhase wanted, const PitRequest& request = {});
};

}  // namespace chicane::test
