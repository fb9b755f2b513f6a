#include "tests/pits/pit_rig.hpp"

#include <doctest/doctest.h>

#include "shared/physics/endurance/tyre_wear.hpp"

namespace chicane::test {
namespace {

WorldSettings with(WorldSettings settings, const Endurance& endurance) {
  settings.endurance = endurance;
  settings.revision = conditions_revision;
  return settings;
}

}  // namespace

lab::TrackRef pit_road() {
  static const lab::TrackRef road = lab::uniform_stadium({}, {.half_width_m = 6, .run_off_m = 4});
  return road;
}

Endurance with_strategy(const PitLaneSpec& lane) {
  return {.fuel_rate = 1,
          .wear_rate = 1,
          .tanks_kg = {90},
          .compounds = usual_compounds,
          .pit_lane = lane,
          .flags = true};
}

PitRig::PitRig(const char* car, const Placement& placement, const Endurance& endurance,
               lab::TrackRef track, WorldSettings settings)
    : Rig(std::move(track), lab::builtin_car(car), placement, with(settings, endurance)) {}

Input PitRig::through_lane(const PitRequest& request, std::uint32_t seat) const {
  const float ahead_m = 4 + 0.3F * speed_mps(seat);
  const float offset_m = pit_path_offset_m(world.track(), car(seat).place.station_m + ahead_m);
  const bool is_walled = world.state.conditions[seat].pit_phase != PitPhase::on_track;
  const float throttle = is_walled ? 1 : 0.9F * lane().limit_mps - speed_mps(seat);
  Input input = lab::pedals(throttle, 0, steer_at(ahead_m, offset_m, seat));
  input.pit = request;
  return input;
}

float PitRig::run_until(const std::function<bool()>& is_done,
                        const std::function<Input()>& driver) {
  const float from_s = time_s();
  while (!is_done() && time_s() < from_s + 120) {
    step(driver());
  }
  REQUIRE(is_done());
  return time_s() - from_s;
}

float PitRig::drive_until(PitPhase wanted, const PitRequest& request) {
  return run_until([&] { return phase() == wanted; }, [&] { return through_lane(request); });
}

}  // namespace chicane::test
