#include "shared/physics/vehicle/controls.hpp"

#include "shared/physics/vehicle/gearbox.hpp"

namespace chicane {
namespace {

/// At full strength, a wake takes this share off the drag, and adds this to the boost's recharge.
constexpr float wake_drag_cut = 0.38F;
constexpr float wake_recharge_gain = 1.5F;

float pedal(std::uint8_t level) {
  return static_cast<float>(level) * (1.0F / full_pedal);
}

void turn_rack(const SteeringSpec& steering, CarState& car, const Input& input, float dt_s) {
  const float wanted_rad =
      static_cast<float>(input.steer) * (1.0F / full_steer) * steering.lock_rad;
  const float reach_rad = steering.rate_radps * dt_s;
  car.steer_rad = clamp(wanted_rad, car.steer_rad - reach_rad, car.steer_rad + reach_rad);
}

/// The power that the store gives. It recharges only while the button is up.
float run_boost(const BoostSpec& boost, CarState& car, const Input& input, float dt_s) {
  if (!input.holds(Button::boost)) {
    const float recharge_w = boost.recharge_w * (1 + wake_recharge_gain * car.wake);
    car.boost_j = min(car.boost_j + recharge_w * dt_s, boost.capacity_j);
    return 0;
  }
  const float spent_j = min(boost.power_w * pedal(input.throttle) * dt_s, car.boost_j);
  car.boost_j -= spent_j;
  car.mark(CarFlag::boosting, spent_j > 0);
  return spent_j / dt_s;
}

float net_engine_nm(const EngineSpec& engine, const CarState& car, const Input& input,
                    float boost_w, float shaft_radps, float dt_s) {
  const float speed_radps = car.engine_radps;
  const float limit_radps = engine.limit_rpm * radps_per_rpm;
  const float closed_nm = -engine.braking_nm * speed_radps / limit_radps;
  const float open_nm = engine_torque_nm(engine, speed_radps);
  // The governors would close half of the gap in a step if the engine ran free.
  const float gain = engine.inertia_kgm2 / (2 * dt_s);
  const auto to_reach = [&](float target_radps) { return (target_radps - speed_radps) * gain; };

  const float boost_nm = boost_w / max(speed_radps, engine.launch_rpm * radps_per_rpm);
  const float wanted_nm = car.clutch_open_s > 0
                              ? min(to_reach(shaft_radps), open_nm)
                              : lerp(closed_nm, open_nm, pedal(input.throttle)) + boost_nm;
  const float idling_nm = min(to_reach(engine.idle_rpm * radps_per_rpm), open_nm);
  return max(max(wanted_nm, idling_nm), closed_nm);
}

/// The clutch closes by itself as either side of it speeds up, so the engine never stalls.
float clutch_nm(const CarModel& model, const CarState& car, const Input& input, float shaft_radps) {
  constexpr float bite_above_idle_rpm = 100;
  if (car.gear == 0 || car.clutch_open_s > 0 || input.holds(Button::clutch) ||
      input.holds(Button::handbrake)) {
    return 0;
  }
  const EngineSpec& engine = model.spec().engine;
  const float bite_rpm = engine.idle_rpm + bite_above_idle_rpm;
  const float rpm = max(car.engine_radps, shaft_radps) * (1 / radps_per_rpm);
  return model.drive().clutch_nm *
         square(saturate((rpm - bite_rpm) / (engine.launch_rpm - bite_rpm)));
}

/// The wing closes under braking.
void open_drs(const AeroSpec& aero, CarState& car, const Input& input, Controls& controls) {
  const bool fitted = aero.drs_drag_cut > 0 || aero.drs_lift_cut > 0;
  if (input.holds(Button::drs) && input.brake == 0 && fitted) {
    car.mark(CarFlag::drs_open);
    controls.drag_area_m2 *= 1 - aero.drs_drag_cut;
    controls.lift_area_m2[2] *= 1 - aero.drs_lift_cut;
    controls.lift_area_m2[3] *= 1 - aero.drs_lift_cut;
  }
}

}  // namespace

[[gnu::flatten]] void operate(const CarModel& model, CarState& car, const Input& input, float dt_s,
                              Controls& controls) {
  const CarSpec& spec = model.spec();
  turn_rack(spec.steering, car, input, dt_s);
  run_gearbox(model, car, input, dt_s);
  const float boost_w = run_boost(spec.boost, car, input, dt_s);
  car.buttons = input.with(Button::reset, false).buttons;
  car.mark(CarFlag::braking, input.brake > 0);

  const float ratio = overall_ratio(spec.gearbox, car.gear);
  const float shaft_radps = ratio * driven_radps(model, car);
  controls = {.toe_rad = model.suspension().toe_rad,
              .attached = {1, 1, 1, 1},
              .lift_area_m2 = model.lift_area_m2(),
              .drag_area_m2 = spec.aero.drag_area_m2 * (1 - wake_drag_cut * car.wake),
              .engine_nm = net_engine_nm(spec.engine, car, input, boost_w, shaft_radps, dt_s),
              .ratio = ratio,
              .clutch_nm = clutch_nm(model, car, input, shaft_radps),
              .brake = pedal(input.brake),
              .handbrake = input.holds(Button::handbrake) ? 1.0F : 0.0F,
              .abs_slip = input.holds(Button::abs_off) ? 0 : spec.assists.abs_slip,
              .tcs_slip = input.holds(Button::tcs_off) ? 0 : spec.assists.tcs_slip};
  open_drs(spec.aero, car, input, controls);
}

}  // namespace chicane
