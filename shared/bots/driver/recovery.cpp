#include "shared/bots/driver/recovery.hpp"

#include <algorithm>

namespace chicane {
namespace {

constexpr float stopped_mps = 0.7F;
/// How long a car stands still before it tries reverse: with a free road, and in a queue.
constexpr float patience_s = 2;
constexpr float queue_patience_s = 6;

constexpr float reverse_mps = 4;
constexpr float reverse_throttle = 0.4F;
constexpr float cramped_reverse_s = 0.75F;
constexpr float least_reverse_s = 1.5F;
constexpr float most_reverse_s = 4;
/// The room that a car needs to stop from that speed.
constexpr float stopping_m = 1.5F;
/// A car that points this near to its way can drive on.
constexpr float aligned_rad = 0.5F;

/// Slower than this, a car that faces a barrier is turning round, and not racing past it.
constexpr float turning_mps = 6;

/// The tangent of the angle past which a slide cannot be caught.
constexpr float spun_slip = 1.5F;

/// A car that is to rejoin lets by those that would reach it this soon, but not for ever.
constexpr float rejoin_gap_s = 4;
constexpr float most_wait_s = 12;
constexpr float under_way_mps = 10;

// A reset is for a car that has lain on its side or roof this long, or has taken this long over a
// few lengths of road. It holds the button long enough for a bad link.
constexpr float overturned_patience_s = 3;
constexpr float progress_patience_s = 40;
constexpr float progress_m = 20;
constexpr float asking_s = 0.5F;
constexpr float overturned_cosine = 0.5F;

bool is_spinning(const Situation& now) {
  return now.speed_mps > 3 * stopped_mps &&
         abs(now.velocity_mps.y) > spun_slip * now.velocity_mps.x;
}

/// Whether an end of the car is about to meet a barrier: the nose for 1, and the tail for -1.
bool faces_barrier(const Situation& now, float end) {
  const float reach_m = now.spec().chassis.length_m / 2 + stopping_m;
  const float across = cross(now.section().forward, now.nose) * end;
  const float offset_m = now.car.place.offset_m + across * reach_m;
  return across > 0 ? offset_m > now.section().left.barrier_m
                    : offset_m < -now.section().right.barrier_m;
}

bool has_car_behind(const Situation& now) {
  const ChassisSpec& chassis = now.spec().chassis;
  for (const CarState& other : now.world.state.cars) {
    if (&other == &now.car || !other.is(CarFlag::present)) {
      continue;
    }
    const Vec2 apart_m = plan(displacement(now.car.body.position_m, other.body.position_m));
    const float behind_m = -dot(apart_m, now.nose);
    if (behind_m > chassis.length_m / 2 && behind_m < chassis.length_m + stopping_m &&
        abs(cross(now.nose, apart_m)) < chassis.width_m) {
      return true;
    }
  }
  return false;
}

bool is_traffic_coming(const Situation& now) {
  return std::ranges::any_of(now.world.state.cars, [&](const CarState& other) {
    const float behind_m =
        station_gap_m(now.world.track(), other.place.station_m, now.car.place.station_m);
    const float speed_mps = length(other.body.velocity_mps);
    return other.is(CarFlag::present) && speed_mps > under_way_mps && behind_m > 0 &&
           behind_m < speed_mps * rejoin_gap_s;
  });
}

/// A reset mends nothing, so it would only put such a car in the others' way.
bool has_lost_wheel(const Situation& now) {
  return now.world.impairs(now.car) && now.car.damage.has_lost_wheel();
}

}  // namespace

std::optional<Input> Recovery::take_over(const Situation& now, const Course& course,
                                         const Aim& aim) {
  if (now.is_in_box()) {
    *this = {};
    return quantise_input(0, 1, 0);
  }
  if (gives_way(now, aim)) {
    return quantise_input(0, 1, 0);
  }
  if (!reversed_s_ && should_reverse(now, course, aim)) {
    reversed_s_ = 0;
    stuck_s_ = 0;
  }
  if (reversed_s_) {
    return reverse(now, aim);
  }
  // The gearbox stays in reverse until the car has stopped rolling back.
  if (is_spinning(now) || now.car.gear < 0) {
    return quantise_input(0, 1, 0);
  }
  return std::nullopt;
}

bool Recovery::gives_way(const Situation& now, const Aim& aim) {
  if (now.speed_mps > under_way_mps) {
    waited_s_ = 0;
    return false;
  }
  // A car that stands still across the road is easier to miss than one that is turning round.
  const bool is_astray = now.is_off_road() || (now.speed_mps < stopped_mps &&
                                               abs(aim.heading_error_rad) > 2 * aligned_rad);
  if (!is_astray || waited_s_ > most_wait_s || !is_traffic_coming(now)) {
    return false;
  }
  waited_s_ += now.elapsed_s;
  return true;
}

bool Recovery::should_reverse(const Situation& now, const Course& course, const Aim& aim) {
  stuck_s_ = now.speed_mps < stopped_mps ? stuck_s_ + now.elapsed_s : 0;
  const bool is_queueing = course.most_mps < 2 * stopped_mps;
  const bool cannot_turn = now.speed_mps < turning_mps &&
                           abs(aim.heading_error_rad) > 2 * aligned_rad && faces_barrier(now, 1);
  return cannot_turn || stuck_s_ > (is_queueing ? queue_patience_s : patience_s);
}

Input Recovery::reverse(const Situation& now, const Aim& aim) {
  if (now.car.gear >= 0 || now.velocity_mps.x > stopped_mps) {
    // A car that never gets into reverse, because it is sliding or upside down, gives up in time.
    stuck_s_ += now.elapsed_s;
    if (stuck_s_ > most_reverse_s) {
      stop_reversing();
    }
    return quantise_input(0, 1, 0).with(Button::reverse);
  }
  const float reversed_s = *reversed_s_ + now.elapsed_s;
  reversed_s_ = reversed_s;
  const bool has_room = !faces_barrier(now, -1) && !has_car_behind(now);
  const bool is_aligned = abs(aim.heading_error_rad) < aligned_rad;
  const float enough_s = is_aligned ? least_reverse_s : most_reverse_s;
  if (reversed_s > (has_room ? enough_s : cramped_reverse_s)) {
    stop_reversing();
  }
  const float throttle = now.speed_mps < reverse_mps ? reverse_throttle : 0;
  return quantise_input(throttle, 0, -aim.heading_error_rad / aligned_rad).with(Button::reverse);
}

void Recovery::stop_reversing() {
  reversed_s_.reset();
  stuck_s_ = 0;
}

bool LastResort::wants_reset(const Situation& now) {
  const float station_m = now.car.place.station_m;
  since_mark_s_ = now.is_in_box() ? 0 : since_mark_s_ + now.elapsed_s;
  if (abs(station_gap_m(now.world.track(), mark_m_, station_m)) > progress_m) {
    mark_m_ = station_m;
    since_mark_s_ = 0;
  }
  const bool is_overturned = axes_of(now.car.body.orientation).up.z < overturned_cosine;
  overturned_s_ = is_overturned ? overturned_s_ + now.elapsed_s : 0;

  const float overdue_s =
      max(overturned_s_ - overturned_patience_s, since_mark_s_ - progress_patience_s);
  if (overdue_s > asking_s) {
    since_mark_s_ = 0;
    overturned_s_ = 0;
  }
  return overdue_s > 0 && !has_lost_wheel(now);
}

}  // namespace chicane
