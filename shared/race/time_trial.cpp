#include "shared/race/time_trial.hpp"

#include "shared/base/assert.hpp"
#include "shared/race/trial_run.hpp"

namespace chicane {
namespace {

/// A run lasts this long before a reset is heeded, which bounds how often a driver gets a new one.
constexpr Tick least_run_ticks = ticks_per_second;

/// A car that gains less than this in `race_stall_ticks` has stalled.
constexpr double least_gain_m = 1;

bool asks_to_respawn(const Heat& run, const Frame& frame) {
  return frame.inputs.front().holds(Button::reset) && run.tick() >= least_run_ticks;
}

}  // namespace

TimeTrial::TimeTrial(Venue venue, const TrialSettings& settings, RunRecorder& recorder)
    : venue_(std::move(venue)),
      settings_(settings),
      recorder_(&recorder),
      standing_{.model = settings.car} {}

Heat TimeTrial::next_run(std::uint64_t spawn_seed) {
  CHICANE_ASSERT(settings_.laps == 0 || standing_.laps < settings_.laps);
  const std::uint32_t laps_left = settings_.laps == 0 ? 0 : settings_.laps - standing_.laps;
  Result<Heat> run = Heat::start(venue_, {.mode = Mode::time_trial,
                                          .race = {.laps = laps_left},
                                          .spawn_seed = spawn_seed,
                                          .car = settings_.car,
                                          .world = settings_.world});
  CHICANE_ASSERT(run);
  recorder_->start(run->world().scene, spawn_seed);
  standing_.status = RaceStatus::racing;
  progress_ = {};
  return *std::move(run);
}

bool TimeTrial::observe(const Heat& run, const Frame& frame) {
  CHICANE_ASSERT(is_driving() && frame.events.empty() && run.tick() <= max_run_ticks);
  recorder_->record(frame, run.hash());
  ++lapless_ticks_;
  for (const EntryLap& ended : run.ended_laps()) {
    count(ended.lap);
  }
  if (run.tick() % ticks_per_second == 0) {
    watch_progress(run);
  }
  if (settings_.laps > 0 && standing_.laps == settings_.laps) {
    stop(run, RaceStatus::finished);
  } else if (has_timed_out(run)) {
    stop(run, RaceStatus::timed_out);
  }
  return is_driving() && !settings_.single_run &&
         (asks_to_respawn(run, frame) || is_run_over(run.world(), run.timer()));
}

void TimeTrial::stop(const Heat& run, RaceStatus status) {
  CHICANE_ASSERT(status != RaceStatus::racing);
  standing_.status = status;
  measure_distance(run);
}

void TimeTrial::count(const Lap& lap) {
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
    recorder_->keep_best(lap);
  }
}

void TimeTrial::measure_distance(const Heat& run) {
  standing_.distance_m =
      run.timer().distance_m(run.world().track(), run.world().state.cars.front());
}

void TimeTrial::watch_progress(const Heat& run) {
  measure_distance(run);
  if (standing_.distance_m > progress_.farthest_m + least_gain_m) {
    progress_ = {standing_.distance_m, run.tick()};
  }
}

bool TimeTrial::has_timed_out(const Heat& run) const {
  if (settings_.single_run) {
    return is_run_over(run.world(), run.timer());
  }
  return settings_.laps > 0 && (run.tick() - progress_.farthest_tick >= race_stall_ticks ||
                                lapless_ticks_ >= max_run_ticks);
}

}  // namespace chicane
