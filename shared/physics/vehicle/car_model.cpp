#include "shared/physics/vehicle/car_model.hpp"

#include <algorithm>
#include <utility>

#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/vehicle/car_check.hpp"
#include "shared/physics/vehicle/car_fields.hpp"

namespace chicane {
namespace {

constexpr Quad by_axle(float front, float rear) {
  return {front, front, rear, rear};
}

constexpr Quad everywhere(float value) {
  return by_axle(value, value);
}

/// For a value that is the left wheel's, and the opposite on the right.
constexpr Quad mirrored(float front, float rear) {
  return {front, -front, rear, -rear};
}

/// Fills each field of `wheels` from the same field of the two axles.
template <class Wheels, class Axle, class ForEach>
void spread(Wheels& wheels, const Axle& front, const Axle& rear, ForEach for_each) {
  std::vector<Quad*> fields;
  for_each(wheels, [&](const Field& /*field*/, Quad& quad) { fields.push_back(&quad); });
  for (const std::size_t left : {0, 2}) {
    std::size_t index = 0;
    for_each(left == 0 ? front : rear, [&](const Field& /*field*/, float value) {
      Quad& quad = *fields[index++];
      quad[left] = value;
      quad[left + 1] = value;
    });
  }
}

SuspensionRates<Quad> suspension_rates(const CarSpec& spec) {
  const ChassisSpec& chassis = spec.chassis;
  const auto both = [&](float AxleSpec::* field) {
    return by_axle(spec.front.*field, spec.rear.*field);
  };
  const float front_m = chassis.cg_to_front_axle_m;
  const float rear_m = chassis.wheelbase_m - front_m;
  const float load_n_per_m = chassis.mass_kg * gravity_mps2 / (2 * chassis.wheelbase_m);
  const float ackermann = spec.steering.ackermann * spec.front.track_m / (2 * chassis.wheelbase_m);
  return {.contact_m = {by_axle(front_m, -rear_m),
                        mirrored(spec.front.track_m / 2, spec.rear.track_m / 2),
                        by_axle(-chassis.cg_height_m, -chassis.cg_height_m)},
          .rest_load_n = by_axle(load_n_per_m * rear_m, load_n_per_m * front_m),
          .spring_n_per_m = both(&AxleSpec::spring_n_per_m),
          .bump_ns_per_m = both(&AxleSpec::bump_ns_per_m),
          .rebound_ns_per_m = both(&AxleSpec::rebound_ns_per_m),
          .damper_knee_mps = both(&AxleSpec::damper_knee_mps),
          .fast_damping = both(&AxleSpec::fast_damping),
          .anti_roll_n_per_m = both(&AxleSpec::anti_roll_n_per_m),
          .bump_travel_m = both(&AxleSpec::bump_travel_m),
          .bump_stop_n_per_m = both(&AxleSpec::bump_stop_n_per_m),
          .camber_rad = mirrored(-spec.front.camber_rad, -spec.rear.camber_rad),
          .ackermann_per_rad = mirrored(ackermann, 0),
          .toe_rad = mirrored(-spec.front.toe_rad, -spec.rear.toe_rad)};
}

float shift_up_radps(const CarSpec& spec, std::int32_t gear) {
  // In hundredths of the rev limit. The last leaves room for the tyres' slip below the limiter.
  constexpr int earliest = 70;
  constexpr int latest = 97;

  const float ratio = overall_ratio(spec.gearbox, gear);
  const float next_ratio = overall_ratio(spec.gearbox, gear + 1);
  float wheel_radps = 0;
  for (int percent = earliest; percent <= latest; ++percent) {
    wheel_radps =
        spec.engine.limit_rpm * radps_per_rpm * static_cast<float>(percent) / (100 * ratio);
    if (engine_torque_nm(spec.engine, wheel_radps * next_ratio) * next_ratio >
        engine_torque_nm(spec.engine, wheel_radps * ratio) * ratio) {
      break;
    }
  }
  return wheel_radps;
}

Driveline<Quad> driveline_of(const CarSpec& spec) {
  const float rear_share = spec.gearbox.rear_share;
  const BrakeSpec& brakes = spec.brakes;
  return {
      .wheel_inertia_kgm2 = by_axle(spec.front.wheel_inertia_kgm2, spec.rear.wheel_inertia_kgm2),
      .share = by_axle((1 - rear_share) / 2, rear_share / 2),
      .diff_preload_nm = by_axle(spec.front.diff_preload_nm, spec.rear.diff_preload_nm),
      .diff_lock = by_axle(spec.front.diff_lock, spec.rear.diff_lock),
      .brake_nm = by_axle(brakes.torque_nm * brakes.front_share / 2,
                          brakes.torque_nm * (1 - brakes.front_share) / 2),
      .handbrake_nm = by_axle(0, brakes.handbrake_nm / 2),
      .centre_diff_preload_nm = everywhere(spec.gearbox.centre_diff_preload_nm),
      .centre_diff_lock = everywhere(spec.gearbox.centre_diff_lock),
      .engine_mobility = everywhere(1 / spec.engine.inertia_kgm2),
      .launch_radps = everywhere(spec.engine.launch_rpm * radps_per_rpm),
      .limit_radps = everywhere(spec.engine.limit_rpm * radps_per_rpm)};
}

DriveRates drive_rates(const CarSpec& spec) {
  // The clutch holds all that the engine and its boost can give, with this much to spare.
  constexpr float clutch_margin = 1.3F;

  const float boost_nm = spec.boost.power_w / (spec.engine.launch_rpm * radps_per_rpm);
  DriveRates drive{driveline_of(spec)};
  drive.clutch_nm = clutch_margin * (std::ranges::max(spec.engine.curve_nm) + boost_nm);
  drive.radius_m = lerp(spec.front.tyre.radius_m, spec.rear.tyre.radius_m, spec.gearbox.rear_share);
  for (std::size_t gear = 1; gear < spec.gearbox.ratios.size(); ++gear) {
    drive.shift_up_radps[gear] = shift_up_radps(spec, static_cast<std::int32_t>(gear));
  }
  return drive;
}

Hull hull_of(const ChassisSpec& chassis) {
  const float middle_m = chassis.cg_to_front_axle_m - chassis.wheelbase_m / 2;
  const Vec3 low_m{middle_m - chassis.length_m / 2, -chassis.width_m / 2,
                   chassis.ride_height_m - chassis.cg_height_m};
  const Vec3 high_m{middle_m + chassis.length_m / 2, chassis.width_m / 2,
                    chassis.height_m - chassis.cg_height_m};
  return {low_m, high_m, length(Vec3{max(-low_m.x, high_m.x), high_m.y, max(-low_m.z, high_m.z)})};
}

float least_tyre_mass_kg(const CarSpec& spec) {
  const ChassisSpec& chassis = spec.chassis;
  const float axle_m =
      max(chassis.cg_to_front_axle_m, chassis.wheelbase_m - chassis.cg_to_front_axle_m);
  const float side_m = max(spec.front.track_m, spec.rear.track_m) / 2;
  const float tipping =
      square(chassis.cg_height_m) / min(chassis.roll_inertia_kgm2, chassis.pitch_inertia_kgm2);
  const float turning = (square(axle_m) + square(side_m)) / chassis.yaw_inertia_kgm2;
  return 1 / (4 * max(1 / chassis.mass_kg + tipping, turning));
}

BodyRates<Quad> body_rates(const CarSpec& spec, const Vec3& inertia_kgm2, const Vec3& inverse) {
  const auto each_axis = [](const Vec3& a) {
    return Vector3<Quad>{everywhere(a.x), everywhere(a.y), everywhere(a.z)};
  };
  return {.inertia_kgm2 = each_axis(inertia_kgm2),
          .inverse_inertia = each_axis(inverse),
          .tyre_mass_kg = everywhere(least_tyre_mass_kg(spec)),
          .ride_height_m = everywhere(spec.chassis.ride_height_m),
          .ground_effect_gain = everywhere(spec.aero.ground_effect - 1),
          .ground_effect_per_m = everywhere(0.25F / spec.aero.ground_effect_m)};
}

}  // namespace

TyreRates<Quad> tyre_rates(const TyreSpec& front, const TyreSpec& rear) {
  const auto both = [&](auto of) { return by_axle(of(front), of(rear)); };
  TyreRates<Quad> rates{
      .forward_relaxation_m = by_axle(front.forward_relaxation_m, rear.forward_relaxation_m),
      .side_relaxation_m = by_axle(front.side_relaxation_m, rear.side_relaxation_m),
      .mirror = mirrored(front.measured_on_right ? -1 : 1, rear.measured_on_right ? -1 : 1),
      .slip_sign = both([](const TyreSpec& tyre) { return tyre.formula.pky1 > 0 ? -1.0F : 1.0F; }),
      .uses_ellipse = both([](const TyreSpec& tyre) {
        return tyre.formula.rbx1 == 0 && tyre.formula.rby1 == 0 ? 1.0F : 0.0F;
      }),
      .radius_m = by_axle(front.radius_m, rear.radius_m),
      .rolling_resistance = by_axle(front.rolling_resistance, rear.rolling_resistance)};
  spread(rates.formula, front.formula, rear.formula,
         [](auto& all, auto visit) { for_each_formula_field(all, visit); });
  spread(rates.budget, front.budget, rear.budget,
         [](auto& all, auto visit) { for_each_budget_field(all, visit); });
  spread(rates.heat, front.heat, rear.heat,
         [](auto& all, auto visit) { for_each_heat_field(all, visit); });
  return rates;
}

Result<CarModel> CarModel::build(CarSpec spec) {
  const FloatEnvironment environment;
  if (const std::optional<CarProblem> problem = find_problem(spec)) {
    return fail("{} {}", problem->key, problem->cause);
  }
  // The id does not tell -0 from 0, so neither may the simulation.
  for_each_field(
      spec, []<class Value>(const std::string& /*table*/, const Field& /*field*/, Value& value) {
        for (float& number : numbers_of(value)) {
          number += 0.0F;
        }
      });

  const ChassisSpec& chassis = spec.chassis;
  CarModel model;
  model.tyres_ = tyre_rates(spec.front.tyre, spec.rear.tyre);
  model.suspension_ = suspension_rates(spec);
  model.drive_ = drive_rates(spec);
  model.hull_ = hull_of(chassis);
  model.lift_area_m2_ = by_axle(spec.front.lift_area_m2 / 2, spec.rear.lift_area_m2 / 2);
  model.inertia_kgm2_ = {chassis.roll_inertia_kgm2, chassis.pitch_inertia_kgm2,
                         chassis.yaw_inertia_kgm2};
  model.inverse_inertia_ = {1 / chassis.roll_inertia_kgm2, 1 / chassis.pitch_inertia_kgm2,
                            1 / chassis.yaw_inertia_kgm2};
  model.body_ = body_rates(spec, model.inertia_kgm2_, model.inverse_inertia_);
  model.spec_ = std::move(spec);
  return model;
}

float engine_torque_nm(const EngineSpec& engine, float speed_radps) {
  const std::vector<float>& curve_rpm = engine.curve_rpm;
  const float rpm = speed_radps * (1 / radps_per_rpm);
  std::size_t above = curve_rpm.size() - 1;
  while (above > 1 && curve_rpm[above - 1] > rpm) {
    --above;
  }
  const float share = (rpm - curve_rpm[above - 1]) / (curve_rpm[above] - curve_rpm[above - 1]);
  return lerp(engine.curve_nm[above - 1], engine.curve_nm[above], saturate(share));
}

float overall_ratio(const GearboxSpec& gearbox, std::int32_t gear) {
  if (gear > 0) {
    return gearbox.ratios[gear - 1] * gearbox.final_drive;
  }
  return gear < 0 ? -gearbox.reverse_ratio * gearbox.final_drive : 0;
}

}  // namespace chicane
