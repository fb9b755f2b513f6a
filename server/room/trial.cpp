#include "server/room/trial.hpp"

namespace chicane {

Trial::Trial(SessionContext& context, Venue venue, std::uint32_t laps, const Entrant& entrant)
    : context_(&context),
      entrant_(entrant),
      recorder_(std::make_unique<GhostRecorder>(entrant.driver)),
      trial_(std::move(venue), {.car = entrant.car, .world = context.settings.world, .laps = laps},
             *recorder_),
      run_(start_run()) {}

Trial::Run Trial::start_run() {
  const bool is_live = context_->settings.pace == Pace::realtime;
  Run run{context_->start_heat(
      trial_.next_run(is_live ? context_->live_spawn_seed() : unshifted_spawn_seed))};
  run.authority.assign(0, entrant_);
  return run;
}

TrialEntry Trial::entry() const {
  TrialEntry entry{entrant_.driver, trial_.standing(), trial_.listed_laps(), heat().tick(),
                   heat().hash()};
  if (is_driving()) {
    entry.standing.current_lap = heat().timer().current_lap();
  }
  return entry;
}

bool Trial::advance() {
  const Frame& frame = run_.authority.seal();
  const bool respawns = trial_.observe(heat(), frame);
  run_.walls.observe(heat().world().state.cars.front(), heat().tick());
  const bool has_lapped = !heat().ended_laps().empty();
  if (has_lapped) {
    enter_on_leaderboard(*heat().timer().last_lap());
  }
  if (respawns || !is_driving()) {
    run_.authority.finish();
  }
  if (respawns) {
    run_ = start_run();
  }
  return has_lapped;
}

void Trial::hand_over(PeerId peer) {
  entrant_.peer = peer;
  run_.authority.hand_over(0, peer);
}

void Trial::stop(RaceStatus status) {
  trial_.stop(heat(), status);
  run_.authority.finish();
}

void Trial::resume(const Entrant& entrant) {
  entrant_ = entrant;
  run_ = start_run();
}

void Trial::enter_on_leaderboard(const Lap& lap) {
  Microseconds& to_beat_us = run_.walls.touched_in(lap) ? entered_.any_us : entered_.clean_us;
  if (lap.valid && lap.time_us < to_beat_us) {
    to_beat_us = lap.time_us;
    entered_.any_us = std::min(entered_.any_us, lap.time_us);
    context_->observer.lap_set(recorder_->cut(lap));
  }
}

}  // namespace chicane
