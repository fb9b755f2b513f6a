#include "client/capi/local_world.hpp"

#include <cmath>
#include <utility>

#include "shared/base/random.hpp"
#include "shared/race/trial_run.hpp"

namespace chicane {
namespace {

/// Between cars that start in a line, if the lap has room for it.
constexpr float rolling_gap_m = 20;

}  // namespace

LocalWorld::LocalWorld(std::shared_ptr<const LocalScene> scene)
    : scene_(std::move(scene)),
      heat_(scene_->empty),
      marshal_(heat_.world().scene),
      frame_(empty_frame(heat_.world())) {
  frame_.events.reserve(frame_.inputs.size());
  reset(0, std::nullopt);
}

Placement LocalWorld::start_of(std::uint32_t seat,
                               const std::optional<Placement>& placement) const {
  const Track& track = heat_.world().track();
  const std::uint32_t seats = heat_.setup().world.seats;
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
  const World& world = heat_.world();
  seed_ = seed;
  heat_ = scene_->empty;
  marshal_.restart();
  odometers_.clear();
  opponents_.clear();
  Random seeds(seed);
  for (std::uint32_t seat = 0; seat < world.scene.settings.seats; ++seat) {
    const Placement start = start_of(seat, placement);
    heat_.place(seat, 0, start);
    const float station_m = world.state.cars[seat].place.station_m;
    const double beyond_m = std::remainder(station_m - start.station_m, world.track().length_m());
    odometers_.push_back({start.station_m + beyond_m, station_m});
    if (seat > 0) {
      opponents_.emplace_back(scene_->plan, seat, seeds.next(), scene_->skill);
    }
  }
  is_time_trial_ = opponents_.empty() && !placement;
  is_recording_ = is_time_trial_;
  inputs_.clear();
}

void LocalWorld::hold(const Input& input, std::uint32_t ticks) {
  is_recording_ = is_recording_ && !is_run_over(heat_.world(), heat_.timer());
  if (is_recording_) {
    inputs_.push_back({input, static_cast<std::uint16_t>(ticks)});
  }
  frame_.inputs.front() = input;
}

WorldFrame LocalWorld::begin_tick() {
  if (heat_.tick() % ticks_per_decision == 0) {
    for (std::size_t i = 0; i < opponents_.size(); ++i) {
      frame_.inputs[i + 1] = opponents_[i].drive(heat_.world());
    }
  }
  marshal_.reset_at_once(heat_.world(), frame_);
  // A ghost has no events, so it ends before the action that asked.
  if (!frame_.events.empty() && std::exchange(is_recording_, false)) {
    inputs_.pop_back();
  }
  return heat_.begin_tick(frame_);
}

void LocalWorld::end_tick() {
  heat_.end_tick(frame_);
  const World& world = heat_.world();
  for (std::size_t seat = 0; seat < odometers_.size(); ++seat) {
    Odometer& odometer = odometers_[seat];
    const float station_m = world.state.cars[seat].place.station_m;
    odometer.distance_m += station_gap_m(world.track(), odometer.station_m, station_m);
    odometer.station_m = station_m;
  }
}

void LocalWorld::observe(chicane_observation* observation, chicane_progress* progress) const {
  if (observation != nullptr) {
    scene_->sensors.read(heat_.world(), 0, *observation);
  }
  if (progress != nullptr) {
    const LapTimer& timer = heat_.timer();
    Score score{odometers_.front().distance_m, timer.last_lap(), timer.best_lap_us()};
    for (const Odometer& other : odometers_) {
      score.position += other.distance_m > score.distance_m ? 1 : 0;
    }
    *progress = progress_of(heat_.world(), 0, score);
  }
}

Result<Ghost> LocalWorld::cut_ghost(const Identity& driver) const {
  if (!is_time_trial_) {
    return fail("only a car with no opponents, which started with no placement, has a ghost");
  }
  const Scene& scene = heat_.world().scene;
  GhostRecorder recorder(driver);
  TimeTrial trial({scene.track, scene.models}, {.world = scene.settings, .single_run = true},
                  recorder);
  Heat run = trial.next_run(seed_);
  Frame frame = empty_frame(run.world());
  for (const auto& [input, ticks] : inputs_) {
    frame.inputs.front() = input;
    for (std::uint16_t tick = 0; tick < ticks && trial.is_driving(); ++tick) {
      run.advance(frame);
      trial.observe(run, frame);
    }
  }
  if (!recorder.best()) {
    return fail("there is no valid lap to save as a ghost");
  }
  return *recorder.best();
}

}  // namespace chicane
