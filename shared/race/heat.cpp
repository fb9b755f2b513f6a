#include "shared/race/heat.hpp"

#include "shared/physics/world/snapshot.hpp"
#include "shared/race/rules_codec.hpp"
#include "shared/race/time_trial.hpp"

namespace chicane {

Heat::Heat(const HeatSetup& setup, World world, Rules rules)
    : setup_(setup), world_(std::move(world)), rules_(std::move(rules)) {}

Result<Heat> Heat::start(const Venue& venue, const HeatSetup& setup) {
  const bool racing = setup.mode == Mode::race;
  if (const Status checked = racing ? check(setup.race) : Status(); !checked) {
    return checked.error();
  }
  if (setup.car >= venue.models.size()) {
    return fail("car {}; expected one of {}", setup.car, venue.models.size());
  }
  const Scene scene{venue.track, racing ? venue.models : std::vector{venue.models[setup.car]},
                    setup.world};
  Result<World> world = racing ? make_world(scene) : start_run(scene, setup.spawn_seed);
  if (!world) {
    return world.error();
  }
  Rules rules = racing ? Rules(Race(scene, setup.race))
                       : Rules(LapTimer(world->track(), world->state.cars.front()));
  return Heat(setup, *std::move(world), std::move(rules));
}

void Heat::advance(const Frame& frame) {
  step(world_, frame);
  hash_ = state_hash(world_.state, hash_);
  if (Race* race = std::get_if<Race>(&rules_)) {
    race->observe(world_, frame);
  } else {
    std::get<LapTimer>(rules_).observe(world_.track(), world_.state.cars.front(), tick());
  }
}

SavedHeat Heat::save() const {
  const bool racing = setup_.mode == Mode::race;
  return {save_snapshot(world_.state),
          racing ? RulesCodec::save(world_.track(), race()) : RulesCodec::save(timer()), hash_};
}

Status Heat::restore(const SavedHeat& saved) {
  Result<WorldState> state = load_snapshot(world_.scene, saved.world);
  if (!state) {
    return state.error();
  }
  if (state->tick < tick() || state->tick > max_race_ticks) {
    return fail("it is of tick {}; expected {} to {}", state->tick, tick(), max_race_ticks);
  }
  Rules rules = rules_;
  Race* race = std::get_if<Race>(&rules);
  if (Status loaded = race != nullptr ? RulesCodec::load(saved.rules, world_.track(), *race)
                                      : RulesCodec::load(saved.rules, std::get<LapTimer>(rules));
      !loaded) {
    return loaded;
  }
  world_.state = *std::move(state);
  rules_ = std::move(rules);
  hash_ = saved.hash;
  return {};
}

std::uint32_t Heat::laps_of(std::uint32_t seat) const {
  if (setup_.mode == Mode::time_trial) {
    return timer().laps();
  }
  for (const Standing& standing : race().standings(world_)) {
    if (standing.seat == seat) {
      return standing.laps;
    }
  }
  return 0;
}

}  // namespace chicane
