#include "tests/determinism/endurance_features.hpp"

#include <algorithm>

#include "shared/physics/endurance/speed_limit.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane::test {
namespace {

constexpr float rolling_mps = 2;
/// Two cars whose centres are closer than this are inside each other.
constexpr float overlapping_m = 1.5F;

struct EnduranceWatcher {
  const WorldState& before;
  const World& world;
  Sightings& sightings;

  void see(std::string_view feature, bool seen) const { sightings[feature] += seen ? 1 : 0; }

  void watch_fuel(const CarState& car, const CarCondition& was, const CarCondition& is) const {
    const bool on_grid = before.tick < world.scene.settings.start_tick;
    see("fuel from the grid", on_grid && is.fuel_kg < was.fuel_kg);
    see("fuel that burns", is.burnt_kg > was.burnt_kg && is.fuel_kg < was.fuel_kg);
    see("fuel that burns beside a boost", is.burnt_kg > was.burnt_kg && car.is(CarFlag::boosting));
    see("running dry", is.out_of_fuel != 0 && length(car.body.velocity_mps) > rolling_mps);
    see("an engine that starts again", was.out_of_fuel != 0 && is.out_of_fuel == 0);
    see("ballast from an event", is.ballast_kg > was.ballast_kg);
  }

  void watch_tyres(const CarState& car, const CarCondition& was, const CarCondition& is) const {
    const bool wears = std::ranges::max(is.wear) > std::ranges::max(was.wear);
    const CarModel& model = world.model_of(car);
    const bool formula = model.spec().tyre_model == TyreModel::magic_formula;
    const TyreHeat<Quad>& heat = model.tyres().heat;
    see("wear on a hot tyre", is.wear[3] > was.wear[3] && formula && heat.grip_loss[3] > 0 &&
                                  car.wheels.temperature_c[3] > heat.best_c[3]);
    see("wear on the budget tyre", wears && !formula);
    see("wear beyond the cliff", wears && std::ranges::max(is.wear) > cliff_wear);
    see("softs", wears && is.compound == Compound::soft);
    see("mediums", wears && is.compound == Compound::medium);
    see("hards", wears && is.compound == Compound::hard);
    see("wets in the wet", wears && is.compound == Compound::wet && is.wetness > 0);
    see("slicks in the wet", wears && is.compound != Compound::wet && is.wetness > 0);
  }

  void watch_stop(const CarState& car, const CarCondition& was, const CarCondition& is) const {
    const bool ends = was.pit_phase == PitPhase::in_box && is.pit_phase == PitPhase::served;
    const bool repaired = before.cars[world.seat_of(car)].damaged != 0 && car.damaged == 0;
    see("a stop for fuel, tyres and repair",
        ends && is.fuel_kg > was.fuel_kg && is.compound != was.compound && repaired);
    see("a rescue in the pit lane", ends && was.out_of_fuel != 0);
  }

  void watch_limiter(const CarState& car, Input input, const CarCondition& is) const {
    const std::optional<float> limit_mps = speed_limit_mps(world, car);
    const bool held = limit_mps && input.throttle == full_pedal &&
                      abs(length(car.body.velocity_mps) - *limit_mps) < 0.5F;
    see("the pit lane's limiter", held && is.pit_phase != PitPhase::on_track);
    see("the safety car's limiter", held && is.pit_phase == PitPhase::on_track);
  }

  void watch_lane(const CarState& car, const PitLane& lane) const {
    see("the pit wall", car.is(CarFlag::hit_barrier) && abs(car.place.offset_m - lane.wall_m) < 3);
    for (const CarState& other : world.state.cars) {
      const float apart_m = length(displacement(car.body.position_m, other.body.position_m));
      see("cars that pass through each other",
          &other != &car && other.is(CarFlag::present) && apart_m < overlapping_m);
    }
  }

  void watch_water() const {
    const std::vector<std::uint16_t>& water = world.state.water;
    if (!water.empty()) {
      see("rain that wets the road", water.front() > before.water.front());
      see("air that dries the road", water.front() < before.water.front());
    }
    for (std::size_t verge = 0; verge < water.size(); verge += water_columns) {
      const std::span<const std::uint16_t> row = std::span(water).subspan(verge, water_columns);
      see("a line that cars dry", std::ranges::min(row) < row.front());
    }
  }

  void watch_rules(const Race& race) const {
    const auto given = [&](PenaltyCause cause) {
      return std::ranges::count(race.new_penalties(), cause, &EntryPenalty::cause) > 0;
    };
    see("speeding in the pit lane", given(PenaltyCause::pit_speeding));
    see("a steward's drive-through", given(PenaltyCause::steward_drive_through));
    see("a drive-through that is not served", given(PenaltyCause::unserved_drive_through));
    see("a missed mandatory stop", given(PenaltyCause::missed_stop));
    for (const Standing& entry : race.entries()) {
      see("a drive-through that is served", entry.drive_throughs_served > 0);
      see("a mandatory stop that is made",
          entry.status == RaceStatus::finished && entry.stops > 0 && entry.penalty_us == 0);
    }
    see("the safety car's end", before.safety_car_tick != 0 && world.state.safety_car_tick == 0);
  }
};

}  // namespace

void watch_endurance(const WorldState& before, const Frame& frame, const Heat& heat,
                     Sightings& sightings) {
  const World& world = heat.world();
  const EnduranceWatcher watcher{before, world, sightings};
  for (const CarState& car : world.state.cars) {
    const std::size_t seat = world.seat_of(car);
    if (!car.is(CarFlag::present) || !before.cars[seat].is(CarFlag::present)) {
      continue;
    }
    const CarCondition& was = before.conditions[seat];
    const CarCondition& is = world.state.conditions[seat];
    watcher.watch_fuel(car, was, is);
    watcher.watch_tyres(car, was, is);
    watcher.watch_stop(car, was, is);
    watcher.watch_limiter(car, frame.inputs[seat], is);
    if (const std::optional<PitLane>& lane = world.track().pit_lane()) {
      watcher.watch_lane(car, *lane);
    }
  }
  watcher.watch_water();
  watcher.watch_rules(heat.race());
}

}  // namespace chicane::test
