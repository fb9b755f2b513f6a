#include "client/capi/local_world.hpp"

#include <cmath>
#include <utility>

#include "shared/base/random.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/marshal.hpp"
#include "shared/race/time_trial.hpp"

namespace chicane {
namespace {

/// Between cars that start in a line, if the lap has room for it.
constexpr float rolling_gap_m = 20;

}  // namespace

LocalWorld::LocalWorld(std::shared_ptr<const LocalScene> scene)
    : scene_(std::move(scene)), world_(scene_->empty), frame_(empty_frame(world_)) {
  frame_.events.reserve(frame_.inputs.size());
  reset(0, std::nullopt);
}

Placement LocalWorld::start_of(std::uint32_t seat,
                               const std::optional<Placement>& placement) const {
  const Track& track = world_.track();
  const std::uint32_t seats = world_.scene.settings.seats;
  if (!placement) {
    return seats == 1 ? time_trial_placement(track, seed_)
                      : grid_placement(track, seats - 1 - seat);
  }
  if (seat == 0) {
    return *placement;
  }
  const float gap_m = min(rolling_gap_m, track.length_m() / static_cast<float>(seats));
  return {.station_m = placement->station_m + gap_m * static_cast<float>(seat),
          .speed_mps = placement->speed_mps};
}

void LocalWorld::reset(std::uint64_t seed, const std::optional<Placement>& placement) {
  const Track& track = world_.track();
  seed_ = seed;
  world_.state = scene_->empty.state;
  contenders_.clear();
  opponents_.clear();
  Random seeds(seed);
  for (std::uint32_t seat = 0; seat < world_.scene.settings.seats; ++seat) {
    const Placement start = start_of(seat, placement);
    spawn(world_, seat, 0, start);
    const CarState& car = world_.state.cars[seat];
    const double beyond_m = std::remainder(car.place.station_m - start.station_m, track.length_m());
    contenders_.push_back({LapTimer(track, car), start.station_m + beyond_m, car.place.station_m});
    if (seat > 0) {
      opponents_.emplace_back(scene_->plan, seat, seeds.next(), scene_->skill);
    }
  }
  is_time_trial_ = opponents_.empty() && !placement;
  is_recording_ = is_time_trial_;
  inputs_.clear();
}

void LocalWorld::hold(const Input& input, std::uint32_t ticks) {
  is_recording_ = is_recording_ && !is_run_over(world_, contenders_.front().timer);
  if (is_recording_) {
    inputs_.push_back({input, static_cast<std::uint16_t>(ticks)});
  }
  frame_.inputs.front() = input;
}

void LocalWorld::grant_resets() {
  frame_.events.clear();
  for (std::size_t seat = 0; seat < contenders_.size(); ++seat) {
    Contender& contender = contenders_[seat];
    if (frame_.inputs[seat].holds(Button::reset) &&
        world_.state.tick >= contender.next_reset_tick &&
        length(world_.state.cars[seat].body.velocity_mps) < reset_below_mps) {
      frame_.events.push_back({.kind = EventKind::reset, .seat = static_cast<std::uint8_t>(seat)});
      contender.next_reset_tick = world_.state.tick + reset_interval_ticks;
      contender.timer.invalidate();
      // A ghost has no events, so it ends before the action that asked.
      if (std::exchange(is_recording_, false)) {
        inputs_.pop_back();
      }
    }
  }
}

WorldFrame LocalWorld::begin_tick() {
  if (world_.state.tick % ticks_per_decision == 0) {
    for (std::size_t i = 0; i < opponents_.size(); ++i) {
      frame_.inputs[i + 1] = opponents_[i].drive(world_);
    }
  }
  grant_resets();
  return {&world_, &frame_};
}

void LocalWorld::end_tick() {
  for (std::size_t seat = 0; seat < contenders_.size(); ++seat) {
    Contender& contender = contenders_[seat];
    const CarState& car = world_.state.cars[seat];
    contender.timer.observe(world_.track(), car, world_.state.tick);
    contender.distance_m += station_gap_m(world_.track(), contender.station_m, car.place.station_m);
    contender.station_m = car.place.station_m;
  }
}

void LocalWorld::observe(chicane_observation* observation, chicane_progress* progress) const {
  if (observation != nullptr) {
    scene_->sensors.read(world_, 0, *observation);
  }
  if (progress != nullptr) {
    const Contender& own = contenders_.front();
    Score score = score_of(own.timer, own.distance_m);
    for (const Contender& other : contenders_) {
      score.position += other.distance_m > own.distance_m ? 1 : 0;
    }
    *progress = progress_of(world_, 0, score);
  }
}

Result<Ghost> LocalWorld::cut_ghost(const Identity& driver) const {
  if (!is_time_trial_) {
    return fail("only a car with no opponents, which started with no placement, has a ghost");
  }
  World world = *start_run(world_.scene, seed_);
  LapTimer timer(world.track(), world.state.cars.front());
  GhostRecorder recorder(world.scene, seed_, driver);
  Frame frame = empty_frame(world);
  std::uint64_t hash = 0;
  Result<Ghost> best = fail("there is no valid lap to save as a ghost");
  for (const auto& [input, ticks] : inputs_) {
    frame.inputs.front() = input;
    for (std::uint16_t tick = 0; tick < ticks && !is_run_over(world, timer); ++tick) {
      step(world, frame);
      hash = state_hash(world.state, hash);
      recorder.record(frame, hash);
      if (timer.observe(world.track(), world.state.cars.front(), world.state.tick) &&
          timer.last_lap() == timer.best_lap()) {
        best = recorder.cut(*timer.best_lap());
      }
    }
  }
  return best;
}

}  // namespace chicane
