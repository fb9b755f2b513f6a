#include "shared/bots/driver/practice_run.hpp"

#include <memory>
#include <utility>

#include "shared/physics/world/spawn.hpp"

namespace chicane {
namespace {

// What is allowed: running wide of the line, and a share too much speed.
constexpr float allowed_wide_m = 0.6F;
constexpr float allowed_overspeed = 0.05F;
constexpr float crash_trouble = 10;

/// Below this share of the plan's speed, an error is not the plan's fault.
constexpr float pushing_share = 0.7F;
/// A car that is this far from the line would spoil the next corner too, so it starts afresh.
constexpr float lost_m = 3;
constexpr float restart_share = 0.6F;

/// A lap is given up if its mean speed falls below this, as it may on ice.
constexpr float least_mean_mps = 5;

template <class T>
std::shared_ptr<const T> borrowed(const T& value) {
  return {std::shared_ptr<void>(), &value};
}

float trouble_of(const Situation& now, const Waypoint& here) {
  const float speed_share = now.speed_mps / here.limit_mps;
  if (speed_share < pushing_share) {
    return 0;
  }
  const float offset_m = now.car.place.offset_m;
  const float error_m = offset_m - here.offset_m;
  const SectionSide& side = offset_m > 0 ? now.section().left : now.section().right;
  const bool is_half_off = abs(offset_m) > side.kerb_m;
  if (abs(error_m) > lost_m || is_half_off) {
    return crash_trouble;
  }
  const float wide = flip_sign(-error_m, here.road.turn_per_m) / allowed_wide_m;
  const float too_fast = (speed_share - 1) / allowed_overspeed;
  return max(max(wide, too_fast) - 1,
             slide(now, now.form.handling.effort(here.road, now.speed_mps)));
}

}  // namespace

PracticeRun::PracticeRun(const DrivingPlan& plan, const Track& track, const CarModel& car)
    : plan_(&plan),
      world_(*make_world({borrowed(track), {borrowed(car)}, {.damage = DamageMode::off}})),
      frame_(empty_frame(world_)),
      driver_(borrowed(plan), 0, 0, Skill::ace) {
  const Placement start = time_trial_placement(track, 0);
  spawn(world_, 0, 0, start);
  drive(-start.station_m);
}

std::vector<float> PracticeRun::drive(float distance_m) {
  const CarState& car = world_.state.cars.front();
  const Talent talent;
  const Tick end = world_.state.tick + static_cast<Tick>(distance_m / least_mean_mps / tick_s);
  std::vector<float> troubles(plan_->racing.size());
  for (double left_m = distance_m; left_m > 0 && world_.state.tick < end;) {
    const float from_m = car.place.station_m;
    const bool is_clean = advance();
    const float station_m = car.place.station_m;
    left_m -= station_gap_m(world_.track(), from_m, station_m);

    const Form form = judge_form(world_, *plan_, talent, car);
    const float trouble =
        is_clean ? trouble_of(assess(world_, *plan_, talent, form, car, 0), plan_->at(station_m, 0))
                 : crash_trouble;
    float& worst =
        troubles[static_cast<std::size_t>(station_m / plan_->spacing_m) % troubles.size()];
    worst = max(worst, trouble);
    if (trouble >= crash_trouble) {
      put_back_on_line();
    }
  }
  return troubles;
}

bool PracticeRun::advance() {
  const CarState& car = world_.state.cars.front();
  Input& oldest = in_flight_[world_.state.tick / ticks_per_decision % late_decisions];
  frame_.inputs.front() = std::exchange(oldest, driver_.drive(world_));
  bool is_clean = !frame_.inputs.front().holds(Button::reset);
  for (Tick i = 0; i < ticks_per_decision; ++i) {
    step(world_, frame_);
    is_clean = is_clean && !car.is(CarFlag::off_track) && !car.is(CarFlag::hit_barrier);
  }
  return is_clean;
}

void PracticeRun::put_back_on_line() {
  const CarState& car = world_.state.cars.front();
  const float station_m = car.place.station_m;
  const Waypoint here = plan_->at(station_m, 0);
  const Vec2 forward = section_at(world_.track(), station_m).forward;
  spawn(world_, 0, 0,
        {.station_m = station_m,
         .offset_m = here.offset_m,
         .heading_rad = atan2(cross(forward, here.direction), dot(forward, here.direction)),
         .speed_mps = min(length(car.body.velocity_mps), restart_share * here.limit_mps)});
}

}  // namespace chicane
