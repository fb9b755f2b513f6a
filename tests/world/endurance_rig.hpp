#pragma once

#include "shared/race/endurance_options.hpp"
#include "shared/tools/lab/rig.hpp"
#include "tests/support/must.hpp"

namespace chicane::lab {

/// A rig of two seats, with no pit lane and no flags.
inline Rig endurance_rig(const TrackRef& track, const CarSpec& spec, const Placement& placement,
                         EnduranceOptions options, Tick start_tick = 0) {
  options.pit_lane = false;
  options.flags = false;
  const Venue venue{track, {std::make_shared<CarModel>(test::must(CarModel::build(spec)))}};
  return {track,
          spec,
          placement,
          {.seats = 2,
           .start_tick = start_tick,
           .revision = conditions_revision,
           .endurance = test::must(plan_endurance(venue, options, 2, {}))}};
}

inline CarCondition& condition_in(Rig& rig) {
  return rig.world.state.conditions.front();
}

}  // namespace chicane::lab
