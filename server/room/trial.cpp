#include "server/room/trial.hpp"

#include "shared/race/time_trial.hpp"

namespace chicane {
namespace {

/// A run lasts this long before a reset is heeded, which bounds how often a driver gets a new one.
constexpr Tick least_run_ticks = ticks_per_second;

}  // namespace

Trial::Trial(SessionContext& context, Venue venue, std::uint32_t laps, const Entrant& entrant)
    : context_(&context),
      venue_(std::move(venue)),
      laps_(laps),
      entrant_(entrant),
      standing_{.model = entrant.car},
      run_(start_run()) {}

Trial::Run Trial::start_run() {
  const RoomSettings& settings = context_->settings;
  const std::uint64_t seed = settings.pace == Pace::realtime ? context_->spawn_seeds.next() : 0;
  Authority authority =
      context_->start_heat(venue_, {.mode = Mode::time_trial,
                                    .race = {.laps = is_endless() ? 0 : laps_ - standing_.laps},
                                    .spawn_seed = seed,
                                    .car = entrant_.car,
                                    .world = settings.world});
  authority.assign(0, entrant_);
  GhostRecorder recorder(authority.heat().world().scene, seed, entrant_.driver);
  return {std::move(authority), std::move(recorder)};
}

TrialEntry Trial::entry() const {
  TrialEntry entry{entrant_.driver, standing_, listed_, heat().tick(), heat().hash()};
  if (is_driving()) {
    entry.standing.current_lap = heat().timer().current_lap();
  }
  return entry;
}

bool Trial::advance() {
  const Frame& frame = run_.authority.seal();
  run_.recorder.record(frame, heat().hash());
  run_.walls.observe(heat().world().state.cars.front(), heat().tick());
  ++lapless_ticks_;
  const bool has_lapped = heat().timer().laps() > run_.counted_laps;
  if (has_lapped) {
    count(*heat().timer().last_lap());
  }
  const bool resets = frame.inputs.front().holds(Button::reset) && heat().tick() >= least_run_ticks;
  const bool stalled = watch_for_stall();
  if (!is_endless() && standing_.laps == laps_) {
    stop(RaceStatus::finished);
  } else if (!is_endless() && (stalled || lapless_ticks_ >= max_run_ticks)) {
    stop(RaceStatus::timed_out);
  } else if (resets || is_run_over(heat().world(), heat().timer())) {
    respawn();
  }
  return has_lapped;
}

void Trial::hand_over(PeerId peer) {
  entrant_.peer = peer;
  run_.authority.hand_over(0, peer);
}

void Trial::stop(RaceStatus status) {
  standing_.status = status;
  measure_distance();
  run_.authority.finish();
}

void Trial::resume(const Entrant& entrant) {
  entrant_ = entrant;
  standing_.status = RaceStatus::racing;
  run_ = start_run();
}

void Trial::respawn() {
  run_.authority.finish();
  run_ = start_run();
}

void Trial::count(const Lap& lap) {
  ++run_.counted_laps;
  ++standing_.laps;
  standing_.total_us += lap.time_us;
  standing_.last_lap = lap;
  lapless_ticks_ = 0;
  const bool best = lap.valid && (!standing_.best_lap_us || lap.time_us < *standing_.best_lap_us);
  if (listed_.size() < max_listed_laps) {
    listed_.push_back(lap);
  } else if (best) {
    listed_.back() = lap;
  }
  if (best) {
    standing_.best_lap_us = lap.time_us;
    ghost_ = run_.recorder.cut(lap);
  }
  if (lap.valid) {
    enter_on_leaderboard(lap);
  }
}

void Trial::enter_on_leaderboard(const Lap& lap) {
  Microseconds& to_beat_us = run_.walls.touched_in(lap) ? entered_.any_us : entered_.clean_us;
  if (lap.time_us < to_beat_us) {
    to_beat_us = lap.time_us;
    entered_.any_us = std::min(entered_.any_us, lap.time_us);
    context_->observer.lap_set(run_.recorder.cut(lap));
  }
}

void Trial::measure_distance() {
  const World& world = heat().world();
  standing_.distance_m = heat().timer().distance_m(world.track(), world.state.cars.front());
}

/// Looks once a second whether the car has gained a metre. True if it has not for too long.
bool Trial::watch_for_stall() {
  if (heat().tick() % ticks_per_second != 0) {
    return false;
  }
  measure_distance();
  if (standing_.distance_m > run_.farthest_m + 1) {
    run_.farthest_m = standing_.distance_m;
    run_.farthest_tick = heat().tick();
  }
  return heat().tick() - run_.farthest_tick >= race_stall_ticks;
}

}  // namespace chicane
