#include "client/lockstep/prediction.hpp"

#include <algorithm>

#include "shared/base/assert.hpp"

namespace chicane {
namespace {

/// What is left of an easing after each tick. A third is left after a tenth of a second.
constexpr float easing_kept = 0.955F;
/// A car that is further than this from its picture has been put elsewhere, and is drawn there.
constexpr float longest_easing_m = 10;
/// Less than this is dropped, before it dwindles into denormal numbers.
constexpr float least_easing_m = 1e-6F;

Quat inverse(const Quat& turn) {
  return {turn.w, -turn.x, -turn.y, -turn.z};
}

}  // namespace

Prediction::Easing Prediction::Easing::scaled(float share) const {
  if (length(shift_m) + length(Vec3{turn.x, turn.y, turn.z}) < least_easing_m) {
    return {};
  }
  return {shift_m * share, slerp({1, 0, 0, 0}, turn, share)};
}

Prediction::Prediction(const World& confirmed, std::optional<std::uint32_t> seat)
    : seat_(seat),
      sealed_inputs_(confirmed.state.cars.size()),
      world_(confirmed),
      predicted_frame_(empty_frame(confirmed)),
      before_(confirmed.state.cars),
      easings_(confirmed.state.cars.size()) {}

void Prediction::apply_own_input(Tick tick, std::vector<Input>& inputs) const {
  const auto own = std::ranges::lower_bound(own_inputs_, tick, {}, &StampedInput::tick);
  if (own != own_inputs_.end() && own->tick == tick) {
    CHICANE_ASSERT(seat_.has_value());
    inputs[*seat_] = own->input;
  }
}

void Prediction::confirm(Tick tick, const Frame& frame) {
  CHICANE_ASSERT(frame.inputs.size() == world_.state.cars.size());
  apply_own_input(tick, sealed_inputs_);
  const bool as_predicted = frame.inputs == sealed_inputs_ && frame.events.empty();
  const bool was_mispredicted = mispredicted_;
  restart(tick + 1, frame.inputs);
  mispredicted_ = was_mispredicted || !as_predicted;
}

void Prediction::restart(Tick tick, const std::vector<Input>& inputs) {
  while (!own_inputs_.empty() && own_inputs_.front().tick < tick) {
    own_inputs_.pop_front();
  }
  sealed_inputs_ = inputs;
  mispredicted_ = true;
}

void Prediction::return_to(const World& confirmed) {
  world_.state = confirmed.state;
  predicted_frame_.inputs = sealed_inputs_;
  before_ = world_.state.cars;
}

void Prediction::step_to(Tick tick) {
  while (world_.state.tick < tick) {
    if (world_.state.tick + 1 == tick) {
      before_ = world_.state.cars;
    }
    apply_own_input(world_.state.tick, predicted_frame_.inputs);
    step(world_, predicted_frame_);
  }
}

void Prediction::correct(std::uint32_t seat, const BodyState& was, const BodyState& is) {
  const Vec3 back_m = displacement(is.position_m, was.position_m);
  const float moved_m = length(back_m);
  if (moved_m > 0 && seat == seat_) {
    ++corrections_.own;
  } else if (moved_m > 0) {
    ++corrections_.rivals;
    corrections_.large_rivals += moved_m >= large_correction_m ? 1 : 0;
  }
  Easing& easing = easings_[seat];
  easing = {easing.shift_m + back_m,
            normalised(easing.turn * was.orientation * inverse(is.orientation))};
  if (length(easing.shift_m) > longest_easing_m) {
    easing = {};
  }
}

void Prediction::roll_back(const World& confirmed) {
  const Tick tick = world_.state.tick;
  CHICANE_ASSERT(confirmed.state.tick <= tick);
  mispredicted_cars_ = world_.state.cars;
  return_to(confirmed);
  step_to(tick);
  ++corrections_.rollbacks;
  for (std::uint32_t seat = 0; seat < mispredicted_cars_.size(); ++seat) {
    const CarState& car = world_.state.cars[seat];
    if (car.is(CarFlag::present) && mispredicted_cars_[seat].is(CarFlag::present)) {
      correct(seat, mispredicted_cars_[seat].body, car.body);
    }
  }
}

void Prediction::rewind(const World& confirmed) {
  return_to(confirmed);
  std::ranges::fill(easings_, Easing{});
  mispredicted_ = false;
}

void Prediction::advance(const World& confirmed, Tick tick) {
  if (confirmed.state.tick > world_.state.tick) {
    rewind(confirmed);
  } else if (mispredicted_) {
    roll_back(confirmed);
  }
  mispredicted_ = false;

  float kept = 1;
  for (Tick passed = world_.state.tick; passed < tick; ++passed) {
    kept *= easing_kept;
  }
  for (Easing& easing : easings_) {
    easing = easing.scaled(kept);
  }
  step_to(tick);
}

Pose Prediction::pose(std::uint32_t seat, float alpha) const {
  const Pose pose = blend_pose(before_[seat], world_.state.cars[seat], alpha);
  const Easing easing = easings_[seat].scaled(1 + (easing_kept - 1) * alpha);
  return {displaced(pose.position_m, easing.shift_m), easing.turn * pose.orientation};
}

}  // namespace chicane
