#include "shared/bots/driver/handling.hpp"

#include <utility>

#include "shared/physics/vehicle/tyre_rig.hpp"

namespace chicane {
namespace {

/// The tyre tables reach this many times the static load, which downforce and banking can bring.
constexpr float most_load_ratio = 8;

/// Over a crest, the tyres keep at least this share of the car's weight.
constexpr float least_weight_share = 0.35F;

/// The largest value from 0 to `most` for which `holds`, to a four-thousandth of that range.
template <class Test>
float largest(float most, Test holds) {
  if (holds(most)) {
    return most;
  }
  float low = 0;
  float high = most;
  for (int i = 0; i < 12; ++i) {
    const float middle = (low + high) / 2;
    (holds(middle) ? low : high) = middle;
  }
  return low;
}

/// Both ways are averaged, because the two sides of a car mirror each other.
Grip measure_tyre(TyreModel model, const TyreSpec& tyre, float load_n) {
  constexpr float slip_step = 0.01F;
  // A very soft tyre peaks later still, but a car that slides that much cannot hold a line.
  constexpr int slip_steps = 20;
  constexpr float worthwhile_gain = 1.003F;

  Grip grip{.peak_slip = slip_step};
  for (int i = 1; i <= slip_steps; ++i) {
    const float slip = slip_step * static_cast<float>(i);
    const auto force_n = [&](float ratio, float angle_rad) {
      return (steady_force_n(model, tyre, {load_n, ratio, angle_rad}) -
              steady_force_n(model, tyre, {load_n, -ratio, -angle_rad})) *
             0.5F;
    };
    const float side_n = abs(force_n(0, atan(slip)).y);
    grip.stiffness_n = max(grip.stiffness_n, side_n / slip);
    grip.peak_slip = side_n > grip.side_n * worthwhile_gain ? slip : grip.peak_slip;
    grip.side_n = max(grip.side_n, side_n);
    grip.forward_n = max(grip.forward_n, force_n(slip, 0).x);
  }
  return grip;
}

/// The largest force of the whole car that keeps an axle within its friction ellipse. The axle
/// gives `share` of it, and gains `load_ratio` of it as load. Grip is taken to be linear in that
/// load, so the edge of the ellipse is at: (asked force)² + use² = (1 + gain force)².
float spare_n(const AxleEffort& axle, float share, float load_ratio) {
  const float asked_per_n = share / axle.grip.forward_n;
  const float gain_per_n = axle.gain_per_n * load_ratio;
  const float left = 1 - square(axle.use);
  const float root2 = square(gain_per_n * axle.use) + square(asked_per_n) * left;
  // An axle that is past its limit comes back within it only if the load brings it grip.
  if (root2 < 0 || (left <= 0 && gain_per_n <= 0)) {
    return 0;
  }
  if (gain_per_n <= 0) {
    return left / max(sqrt(root2) - gain_per_n, 1e-12F);
  }
  return (sqrt(root2) + gain_per_n) / max(square(asked_per_n) - square(gain_per_n), 1e-18F);
}

float roll_stiffness(const AxleSpec& axle) {
  return (axle.spring_n_per_m + 2 * axle.anti_roll_n_per_m) * square(axle.track_m);
}

}  // namespace

Handling::Handling(const CarModel& car, float downforce_share) {
  const CarSpec& spec = car.spec();
  const ChassisSpec& chassis = spec.chassis;
  mass_kg_ = chassis.mass_kg;
  pitch_ratio_ = chassis.cg_height_m / chassis.wheelbase_m;
  drag_kg_per_m_ = air_density_kgpm3 / 2 * spec.aero.drag_area_m2;
  rolling_n_ = spec.rear.tyre.rolling_resistance * mass_kg_ * gravity_mps2;
  full_brake_n_ = spec.brakes.torque_nm / car.drive().radius_m;
  const auto top_gear = static_cast<std::int32_t>(spec.gearbox.ratios.size());
  top_speed_mps_ = spec.engine.limit_rpm * radps_per_rpm * car.drive().radius_m /
                   overall_ratio(spec.gearbox, top_gear);

  const auto describe = [&](const AxleSpec& axle, float weight, float drive, float brake) {
    const float roll_share =
        roll_stiffness(axle) / (roll_stiffness(spec.front) + roll_stiffness(spec.rear));
    const float load_step_n = mass_kg_ * gravity_mps2 * weight / 2 * most_load_ratio / load_steps;
    TyreTable tyre{};
    for (std::size_t i = 1; i <= load_steps; ++i) {
      tyre[i] = measure_tyre(spec.tyre_model, axle.tyre, load_step_n * static_cast<float>(i));
    }
    tyre[0].peak_slip = tyre[1].peak_slip;
    return Axle{.weight_share = weight,
                .drive_share = drive,
                .brake_share = brake,
                .lift_kg_per_m = air_density_kgpm3 / 2 *
                                 min(axle.lift_area_m2, axle.lift_area_m2 * downforce_share),
                .roll_kg = mass_kg_ * roll_share * chassis.cg_height_m / axle.track_m,
                .steps_per_n = 1 / load_step_n,
                .tyre = std::make_shared<const TyreTable>(tyre)};
  };
  const float rear_weight = chassis.cg_to_front_axle_m / chassis.wheelbase_m;
  const float rear_drive = spec.gearbox.rear_share;
  front_ = describe(spec.front, 1 - rear_weight, 1 - rear_drive, spec.brakes.front_share);
  rear_ = describe(spec.rear, rear_weight, rear_drive, 1 - spec.brakes.front_share);
}

Handling Handling::laden(float mass_kg) const {
  const float ratio = mass_kg / mass_kg_;
  Handling heavier = *this;
  heavier.mass_kg_ = mass_kg;
  heavier.rolling_n_ *= ratio;
  heavier.front_.roll_kg *= ratio;
  heavier.rear_.roll_kg *= ratio;
  return heavier;
}

AxleEffort Handling::Axle::effort(float load_n, float roll_n, float side_n, float road_grip) const {
  const auto tyre_at = [&](float tyre_load_n) {
    const float steps = min(tyre_load_n * steps_per_n, load_steps - 0.001F);
    const auto index = static_cast<int>(steps);
    const Grip& low = (*tyre)[index];
    const Grip& high = (*tyre)[index + 1];
    const auto blend = [&](float Grip::* field) {
      return lerp(low.*field, high.*field, steps - static_cast<float>(index));
    };
    return std::pair(Grip{blend(&Grip::forward_n), blend(&Grip::side_n), blend(&Grip::stiffness_n),
                          blend(&Grip::peak_slip)},
                     high.side_n - low.side_n);
  };
  const auto [inner, inner_step_n] = tyre_at(max(load_n / 2 - roll_n, 0));
  const auto [outer, outer_step_n] = tyre_at(load_n / 2 + min(roll_n, load_n / 2));
  // The extra newton keeps a car in the air from dividing by zero.
  const Grip grip{(inner.forward_n + outer.forward_n) * road_grip + 1,
                  (inner.side_n + outer.side_n) * road_grip + 1,
                  (inner.stiffness_n + outer.stiffness_n) * road_grip + 1, outer.peak_slip};
  const float per_side_n = 1 / grip.side_n;
  return {.grip = grip,
          .side_n = side_n,
          .use = abs(side_n) * per_side_n,
          .gain_per_n = (inner_step_n + outer_step_n) / 2 * steps_per_n * road_grip * per_side_n};
}

CHICANE_FLATTEN Effort Handling::effort(const Road& road, float speed_mps) const {
  const float speed2 = square(speed_mps);
  const float side_mps2 = speed2 * road.turn_per_m + gravity_mps2 * road.sky.y;
  const float down_mps2 = speed2 * road.dip_per_m + gravity_mps2 * road.sky.z;
  const auto effort_of = [&](const Axle& axle) {
    const float mass_kg = mass_kg_ * axle.weight_share;
    const float load_n = max(mass_kg * down_mps2 + axle.lift_kg_per_m * speed2, 0);
    return axle.effort(load_n, axle.roll_kg * abs(side_mps2), mass_kg * side_mps2, road.grip);
  };
  return {effort_of(front_), effort_of(rear_)};
}

float Handling::crest_speed_mps(const Road& road) const {
  const float lift_per_m = (front_.lift_kg_per_m + rear_.lift_kg_per_m) / mass_kg_;
  const float spare_mps2 = max(road.sky.z - least_weight_share, 0) * gravity_mps2;
  const float rise_per_m = -road.dip_per_m - lift_per_m;
  return rise_per_m * square(top_speed_mps_) > spare_mps2 ? sqrt(spare_mps2 / rise_per_m)
                                                          : top_speed_mps_;
}

float Handling::corner_speed_mps(const Road& road) const {
  return largest(crest_speed_mps(road), [&](float speed_mps) {
    const float speed2 = square(speed_mps);
    // A bank that is too steep for a slow car is no reason to go slower still.
    const bool slides_inwards =
        (speed2 * road.turn_per_m + gravity_mps2 * road.sky.y) * road.turn_per_m < 0;
    return slides_inwards || spare_traction_n(effort(road, speed_mps)) > drag_kg_per_m_ * speed2;
  });
}

float Handling::spare_braking_n(const Effort& cornering) const {
  return min(min(spare_n(cornering.front, front_.brake_share, pitch_ratio_),
                 spare_n(cornering.rear, rear_.brake_share, -pitch_ratio_)),
             full_brake_n_);
}

float Handling::spare_traction_n(const Effort& cornering) const {
  constexpr float most_g = 4;
  return min(min(spare_n(cornering.front, front_.drive_share, -pitch_ratio_),
                 spare_n(cornering.rear, rear_.drive_share, pitch_ratio_)),
             most_g * gravity_mps2 * mass_kg_);
}

float Handling::resistance_n(const Road& road, float speed_mps) const {
  return drag_kg_per_m_ * square(speed_mps) + rolling_n_ + mass_kg_ * gravity_mps2 * road.sky.x;
}

}  // namespace chicane
