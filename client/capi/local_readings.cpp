// What a local world tells its learners.
#include <new>

#include "client/capi/local_world.hpp"
#include "shared/race/classification.hpp"

namespace chicane {

void LocalWorld::observe(chicane_observation* observations, chicane_progress* progress) const {
  SensorQueue queue;
  begin_observing(observations, queue);
  queue.flush();
  end_observing(observations, progress);
}

void LocalWorld::begin_observing(chicane_observation* observations, SensorQueue& queue) const {
  for (std::uint32_t learner = 0; observations != nullptr && learner < learners_.size();
       ++learner) {
    chicane_observation* seen = scene_->layout.row(observations, learner);
    if (const LastReadings* last = learners_[learner].last.get()) {
      scene_->layout.write(last->observation, seen);
    } else {
      queue.add(*scene_, {&world(), learner, seen});
    }
  }
}

void LocalWorld::end_observing(chicane_observation* observations,
                               chicane_progress* progress) const {
  const bool reads_endurance = observations != nullptr && scene_->layout.has_endurance();
  for (std::uint32_t learner = 0; learner < learners_.size(); ++learner) {
    const LastReadings* last = learners_[learner].last.get();
    if (reads_endurance && last == nullptr) {
      observe_endurance(learner, observations[learner]);
    }
    if (progress != nullptr && last != nullptr) {
      progress[learner] = last->progress;
      progress[learner].time_s = race_time_s(world());
    } else if (progress != nullptr) {
      // Made in place, since a copy would wait for each field to be stored.
      new (&progress[learner]) chicane_progress(progress_in(learner));
    }
  }
  if (progress != nullptr) {
    write_positions({progress, learners_.size()});
  }
}

[[gnu::noinline]] void LocalWorld::observe_endurance(std::uint32_t learner,
                                                     chicane_observation& seen) const {
  read_endurance(world(), learner, duties_of(learner), scene_->sensors.road_ahead_m(), seen);
}

Duties LocalWorld::duties_of(std::uint32_t learner) const {
  if (heat_.has_race()) {
    return duties_in(heat_, world(), learner);
  }
  const std::uint32_t stops = learners_[learner].conduct.stops();
  const std::uint32_t mandatory = scene_->endurance ? scene_->endurance->stops : 0;
  return {.laps_left = laps_short_of(scene_->laps, heat_.timer(learner).laps()),
          .stops = stops,
          .stops_owed = mandatory - std::min(stops, mandatory)};
}

CHICANE_FLATTEN void LocalWorld::report(chicane_report* reports) const {
  for (std::uint32_t learner = 0; learner < learners_.size(); ++learner) {
    chicane_report& report = reports[learner];
    report = learners_[learner].conduct.report();
    report.steps = steps_;
    report.grip = episode_.world.grip;
    report.ballast_kg = episode_.cars[learner].ballast_kg;
    report.finished = has_finished(learner) ? 1 : 0;
    report.out = learners_[learner].last ? learners_[learner].last->cause : 0;
  }
  if (heat_.has_race()) {
    write_penalties({reports, learners_.size()});
  }
}

[[gnu::noinline]] void LocalWorld::write_penalties(std::span<chicane_report> reports) const {
  for (const Standing& standing : heat_.standings()) {
    if (standing.seat < reports.size()) {
      reports[standing.seat].penalty_s = to_seconds(standing.penalty_us);
    }
  }
}

Position LocalWorld::place_of(std::uint32_t learner) const {
  const LastReadings* last = learners_[learner].last.get();
  return last != nullptr ? last->place_m : world().state.cars[learner].body.position_m;
}

bool LocalWorld::has_finished(std::uint32_t learner) const {
  if (const LastReadings* last = learners_[learner].last.get()) {
    return last->finished;
  }
  if (heat_.has_race()) {
    return heat_.race().entries()[learner].status == RaceStatus::finished;
  }
  return scene_->laps > 0 && heat_.timer(learner).laps() >= scene_->laps;
}

chicane_progress LocalWorld::progress_in(std::uint32_t seat) const {
  const double distance_m = order_.distance_m(seat);
  if (heat_.has_race()) {
    const Standing& entry = heat_.race().entries()[seat];
    return progress_of(world(), seat, {distance_m, entry.last_lap, entry.best_lap_us});
  }
  const LapTimer& timer = heat_.timer(seat);
  return progress_of(world(), seat, {distance_m, timer.last_lap(), timer.best_lap_us()});
}

void LocalWorld::write_positions(std::span<chicane_progress> progress) const {
  if (!heat_.has_race()) {
    for (std::uint32_t learner = 0; learner < progress.size(); ++learner) {
      progress[learner].position = order_.position(learner);
    }
    return;
  }
  std::uint32_t position = 0;
  for (const ClassifiedDriver& driver : live_order(heat_.race(), world())) {
    ++position;
    if (driver.standing.seat < progress.size()) {
      progress[driver.standing.seat].position = position;
    }
  }
}

}  // namespace chicane
