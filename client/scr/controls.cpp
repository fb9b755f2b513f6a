#include "client/scr/controls.hpp"

#include <algorithm>

#include "shared/physics/vehicle/gearbox.hpp"

namespace chicane {
namespace {

constexpr float scr_steer_lock_rad = 0.366519F;

/// The clutch is a button, and slips by itself at a launch. Bots hold the pedal halfway for that.
constexpr float scr_clutch_opens_from = 0.9F;

}  // namespace

Input scr_input(const ScrAction& action, const CarModel& model, const CarState& car) {
  const CarSpec& spec = model.spec();
  const int gear = std::min(action.gear, static_cast<int>(spec.gearbox.ratios.size()));
  const Input held{.buttons = static_cast<std::uint16_t>(car.buttons)};
  const float steer = action.steer * scr_steer_lock_rad / spec.steering.lock_rad;
  return quantise_input(action.accel, action.brake, steer)
      .with(Button::manual)
      .with(Button::clutch, action.clutch >= scr_clutch_opens_from)
      .with(Button::shift_up, gear > car.gear && !held.holds(Button::shift_up))
      .with(Button::shift_down, gear < car.gear && !held.holds(Button::shift_down));
}

bool has_loose_revs(const CarModel& model, const CarState& car) {
  constexpr float most_slip = 1.03F;
  const CarSpec& spec = model.spec();
  const float shaft_radps = overall_ratio(spec.gearbox, car.gear) * driven_radps(model, car);
  const float launch_radps = spec.engine.launch_rpm * radps_per_rpm;
  return car.gear > 0 && car.engine_radps > most_slip * std::max(shaft_radps, launch_radps);
}

}  // namespace chicane
