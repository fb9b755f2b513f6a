#include "shared/physics/vehicle/gearbox.hpp"

namespace chicane {
namespace {

/// Below this speed, the gearbox will change direction.
constexpr float crawl_mps = 1.5F;

std::int32_t top_gear(const CarModel& model) {
  return static_cast<std::int32_t>(model.spec().gearbox.ratios.size());
}

float forward_mps(const CarState& car) {
  return dot(car.body.velocity_mps, axes_of(car.body.orientation).forward);
}

/// Goes mostly by the speed over the ground, so that a spinning or locked wheel causes no shift.
std::int32_t automatic_forward_gear(const CarModel& model, const CarState& car) {
  constexpr float most_spin_counted = 1.12F;
  // Below the inverse of that, so that no shift is undone at once.
  constexpr float shift_down_share = 0.85F;

  const DriveRates& drive = model.drive();
  const float ground_radps = length(car.body.velocity_mps) / drive.radius_m;
  const float wheel_radps =
      clamp(driven_radps(model, car), ground_radps, ground_radps * most_spin_counted);
  if (car.gear < top_gear(model) && wheel_radps > drive.shift_up_radps[car.gear]) {
    return car.gear + 1;
  }
  if (car.gear > 1 && ground_radps < shift_down_share * drive.shift_up_radps[car.gear - 1]) {
    return car.gear - 1;
  }
  return car.gear;
}

std::int32_t automatic_gear(const CarModel& model, const CarState& car, const Input& input) {
  if (input.holds(Button::reverse) && forward_mps(car) < crawl_mps) {
    return -1;
  }
  if (car.gear <= 0) {
    const float speed_mps = forward_mps(car);
    return speed_mps > -crawl_mps ? gear_for(model, speed_mps) : car.gear;
  }
  return car.clutch_open_s > 0 ? car.gear : automatic_forward_gear(model, car);
}

/// Refuses a shift that would over-rev the engine, or select reverse at speed.
std::int32_t manual_gear(const CarModel& model, const CarState& car, const Input& input) {
  const Input before{.buttons = static_cast<std::uint16_t>(car.buttons)};
  const auto pressed = [&](Button button) { return input.holds(button) && !before.holds(button); };
  const std::int32_t gear =
      car.gear + (pressed(Button::shift_up) ? 1 : 0) - (pressed(Button::shift_down) ? 1 : 0);
  if (gear == car.gear || gear < -1 || gear > top_gear(model)) {
    return car.gear;
  }
  const CarSpec& spec = model.spec();
  const float speed_mps = forward_mps(car);
  const float engine_radps = overall_ratio(spec.gearbox, gear) * speed_mps / model.drive().radius_m;
  const bool over_revs = gear < car.gear && engine_radps > spec.engine.limit_rpm * radps_per_rpm;
  return over_revs || (gear < 0 && speed_mps > crawl_mps) ? car.gear : gear;
}

}  // namespace

std::int32_t gear_for(const CarModel& model, float speed_mps) {
  std::int32_t gear = 1;
  while (gear < top_gear(model) &&
         speed_mps / model.drive().radius_m > model.drive().shift_up_radps[gear]) {
    ++gear;
  }
  return gear;
}

void run_gearbox(const CarModel& model, CarState& car, const Input& input, float dt_s) {
  car.clutch_open_s = max(car.clutch_open_s - dt_s, 0);
  const std::int32_t gear = input.holds(Button::manual) ? manual_gear(model, car, input)
                                                        : automatic_gear(model, car, input);
  if (gear != car.gear) {
    car.gear = gear;
    car.clutch_open_s = max(car.clutch_open_s, model.spec().gearbox.shift_s);
  }
}

}  // namespace chicane
