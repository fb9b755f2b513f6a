// How a learner leaves a local world: by a call, by the marshal, or for want of fuel.
#include "client/capi/local_world.hpp"

namespace chicane {

[[gnu::noinline]] void LocalWorld::remove_dry_learners() {
  constexpr float standing_below_mps = 0.5F;
  for (std::uint32_t learner = 0; learner < learners_.size(); ++learner) {
    const CarState& car = world().state.cars[learner];
    const CarCondition& condition = world().condition_of(car);
    // In the lane, the crew comes to it.
    if (condition.out_of_fuel != 0 && condition.pit_phase == PitPhase::on_track &&
        length(car.body.velocity_mps) < standing_below_mps && !learners_[learner].last) {
      take_out(learner, CHICANE_OUT_OF_FUEL);
      due_events_.push_back({.kind = EventKind::leave, .seat = static_cast<std::uint8_t>(learner)});
    }
  }
}

[[gnu::noinline]] void LocalWorld::call_marshal() {
  for (const Event& event : marshal_.observe(world(), heat_.race(), frame_)) {
    due_events_.push_back(event);
    if (event.kind == EventKind::leave && event.seat < learners_.size()) {
      const bool is_dry = world().state.conditions[event.seat].out_of_fuel != 0;
      take_out(event.seat, is_dry ? CHICANE_OUT_OF_FUEL : CHICANE_OUT_BY_MARSHAL);
    }
  }
  if (heat_.race().phase() == RacePhase::over) {
    for (std::uint32_t learner = 0; learner < learners_.size(); ++learner) {
      take_out(learner, CHICANE_OUT_RACE_OVER);
    }
  }
}

void LocalWorld::remove(std::uint32_t learner) {
  if (learners_[learner].last) {
    return;
  }
  if (has_finished(learner)) {
    order_.keep_place(learner);
  }
  take_out(learner, CHICANE_OUT_BY_CALL);
  due_events_.push_back({.kind = EventKind::leave, .seat = static_cast<std::uint8_t>(learner)});
  record_.removals.push_back({learner, steps_});
}

void LocalWorld::take_out(std::uint32_t learner, std::uint32_t cause) {
  if (!learners_[learner].last) {
    LastReadings last{.progress = progress_in(learner),
                      .place_m = place_of(learner),
                      .finished = has_finished(learner),
                      .cause = cause};
    scene_->sensors.read(*scene_->survey, {{{&world(), learner, &last.observation}}});
    // Whatever this scene's layout is, since a snapshot may take them to another.
    observe_endurance(learner, last.observation);
    learners_[learner].last = std::make_shared<LastReadings>(last);
  }
}

}  // namespace chicane
