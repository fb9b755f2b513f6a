#include "shared/race/heat.hpp"

#include "shared/base/assert.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/rules_codec.hpp"
#include "shared/race/trial_run.hpp"

namespace chicane {
namespace {

HeatSetup setup_of(const Episode& episode) {
  return {.mode = episode.race ? Mode::race : Mode::time_trial,
          .race = episode.race.value_or(RaceSettings()),
          .world = settings_of(episode)};
}

}  // namespace

Heat::Heat(const HeatSetup& setup, World world, Hashing hashing)
    : setup_(setup), world_(std::move(world)), hashing_(hashing) {
  if (setup.mode == Mode::race) {
    race_.emplace(world_.scene, setup.race);
    return;
  }
  for (const CarState& car : world_.state.cars) {
    timers_.emplace_back(world_.track(), car);
  }
}

Result<Heat> Heat::start(const Venue& venue, const HeatSetup& setup) {
  const bool racing = setup.mode == Mode::race;
  CHICANE_TRY(racing ? check(setup.race) : Status());
  if (setup.car >= venue.models.size()) {
    return fail("car {}; expected one of {}", setup.car, venue.models.size());
  }
  const Scene scene{venue.track, racing ? venue.models : std::vector{venue.models[setup.car]},
                    setup.world};
  Result<World> world = racing ? make_world(scene) : start_run(scene, setup.spawn_seed);
  CHICANE_TRY(world);
  return Heat(setup, *std::move(world), Hashing::chained);
}

Result<Heat> Heat::start_episode(const Venue& venue, const Episode& episode, Hashing hashing) {
  CHICANE_TRY(check(venue, episode));
  const HeatSetup setup = setup_of(episode);
  Result<World> world = make_world({venue.track, venue.models, setup.world});
  CHICANE_TRY(world);
  Heat heat(setup, *std::move(world), hashing);
  heat.restart(episode);
  return heat;
}

void Heat::restart(const Episode& episode) {
  WorldState& state = world_.state;
  CHICANE_ASSERT(episode.cars.size() == state.cars.size());
  CHICANE_ASSERT(episode.race ? has_race() : timers_.size() == state.cars.size());
  setup_ = setup_of(episode);
  world_.scene.settings = setup_.world;
  state = {.cars = std::move(state.cars),
           .conditions = std::move(state.conditions),
           .revision = setup_.world.revision,
           .water = std::move(state.water)};
  lay_water(world_);
  hash_ = 0;
  ended_tick_ = 0;
  timed_laps_.clear();
  for (std::uint32_t seat = 0; seat < state.cars.size(); ++seat) {
    const CarStart& car = episode.cars[seat];
    spawn(world_, seat, car.model, car.placement, car.condition());
    if (!race_) {
      timers_[seat] = LapTimer(world_.track(), state.cars[seat]);
    }
  }
  if (race_) {
    race_->restart(world_, setup_.race);
  }
}

void Heat::advance(const Frame& frame) {
  step(world_, frame);
  end_tick(frame);
}

void Heat::end_tick(const Frame& frame) {
  CHICANE_ASSERT(tick() == ended_tick_ + 1);
  ended_tick_ = tick();
  if (hashing_ == Hashing::chained) {
    hash_ = state_hash(world_.state, hash_);
  }
  if (race_) {
    race_->observe(world_, frame);
  } else if (!timers_.empty()) {
    time_laps(frame);
  }
}

inline void Heat::time_laps(const Frame& frame) {
  for (const Event& event : frame.events) {
    if (event.kind == EventKind::reset) {
      timers_[event.seat].invalidate();
    }
  }
  timed_laps_.clear();
  for (std::uint32_t seat = 0; seat < timers_.size(); ++seat) {
    const CarState& car = world_.state.cars[seat];
    if (car.is(CarFlag::present) && timers_[seat].observe(world_.track(), car, tick())) {
      timed_laps_.push_back({seat, *timers_[seat].last_lap()});
    }
  }
}

SavedHeat Heat::save() const {
  return {save_snapshot(world_.state),
          race_ ? RulesCodec::save(world_.track(), *race_) : RulesCodec::save(timers_), hash()};
}

Status Heat::restore(const SavedHeat& saved) {
  Result<WorldState> state = load_snapshot(world_.scene, saved.world);
  CHICANE_TRY(state);
  if (state->tick < tick() || state->tick > max_race_ticks) {
    return fail("it is of tick {}; expected {} to {}", state->tick, tick(), max_race_ticks);
  }
  std::optional<Race> race = race_;
  std::vector<LapTimer> timers = timers_;
  CHICANE_TRY(race ? RulesCodec::load(saved.rules, world_.track(), *race)
                   : RulesCodec::load(saved.rules, timers));
  jump_to(*std::move(state), saved.hash);
  race_ = std::move(race);
  timers_ = std::move(timers);
  return {};
}

void Heat::jump_to(WorldState state, std::uint64_t hash) {
  world_.state = std::move(state);
  hash_ = hash;
  ended_tick_ = tick();
  race_.reset();
  timers_.clear();
  timed_laps_.clear();
}

std::uint64_t Heat::hash() const {
  CHICANE_ASSERT(hashing_ == Hashing::chained && ended_tick_ == tick());
  return hash_;
}

const Race& Heat::race() const {
  CHICANE_ASSERT(race_.has_value());
  return *race_;
}

const LapTimer& Heat::timer(std::uint32_t seat) const {
  CHICANE_ASSERT(seat < timers_.size());
  return timers_[seat];
}

std::vector<Standing> Heat::standings() const {
  if (race_) {
    return race_->standings(world_);
  }
  std::vector<Standing> standings;
  for (std::uint32_t seat = 0; seat < timers_.size(); ++seat) {
    const LapTimer& timer = timers_[seat];
    const CarState& car = world_.state.cars[seat];
    standings.push_back({.entry = seat,
                         .seat = seat,
                         .laps = timer.laps(),
                         .distance_m = timer.distance_m(world_.track(), car),
                         .best_lap_us = timer.best_lap_us(),
                         .last_lap = timer.last_lap(),
                         .current_lap = timer.current_lap(),
                         .wrong_way = is_going_wrong_way(world_.track(), car)});
  }
  return standings;
}

std::uint32_t Heat::laps_of(std::uint32_t seat) const {
  for (const Standing& standing : standings()) {
    if (standing.seat == seat) {
      return standing.laps;
    }
  }
  return 0;
}

}  // namespace chicane
