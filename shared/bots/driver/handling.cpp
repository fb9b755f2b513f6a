#include "shared/bots/driver/handling.hpp"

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
    Axle made{.weight_share = weight,
              .drive_share = drive,
              .brake_share = brake,
              .lift_kg_per_m = air_density_kgpm3 / 2 *
                               min(axle.lift_area_m2, axle.lift_area_m2 * downforce_share),
              .roll_kg = mass_kg_ * roll_share * chassis.cg_height_m / axle.track_m,
              .load_step_n = mass_kg_ * gravity_mps2 * weight / 2 * most_load_ratio / load_steps};
    for (std::size_t i = 1; i <= load_steps; ++i) {
      const float load_n = made.load_step_n * static_cast<float>(i);
      made.tyre[i] = measure_tyre(spec.tyre_model, axle.tyre, load_n);
    }
    made.tyre[0].peak_slip = made.tyre[1].peak_slip;
    return made;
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

Grip Handling::Axle::tyre_at(float load_n) const {
  const float steps = clamp(load_n / load_step_n, 0, load_steps - 0.001F);
  const auto index = static_cast<std::size_t>(steps);
  const auto blend = [&](float Grip::* field) {
    return lerp(tyre[index].*field, tyre[index + 1].*field, steps - static_cast<float>(index));
  };
  return {blend(&Grip::forward_n), blend(&Grip::side_n), blend(&Grip::stiffness_n),
          blend(&Grip::peak_slip)};
}

Effort Handling::effort(const Road& road, float speed_mps, float push_n) const {
  const float speed2 = square(speed_mps);
  const float side_mps2 = speed2 * road.turn_per_m + gravity_mps2 * road.sky.y;
  const float down_mps2 = speed2 * road.dip_per_m + gravity_mps2 * road.sky.z;

  const auto effort_of = [&](const Axle& axle, float pitch_n) {
    const float mass_kg = mass_kg_ * axle.weight_share;
    const float load_n = max(mass_kg * down_mps2 + axle.lift_kg_per_m * speed2 + pitch_n, 0) / 2;
    const float roll_n = min(axle.roll_kg * abs(side_mps2), load_n);
    const Grip inner = axle.tyre_at(load_n - roll_n);
    const Grip outer = axle.tyre_at(load_n + roll_n);
    // The extra newton keeps a car in the air from dividing by zero.
    const Grip grip{(inner.forward_n + outer.forward_n) * road.grip + 1,
                    (inner.side_n + outer.side_n) * road.grip + 1,
                    (inner.stiffness_n + outer.stiffness_n) * road.grip + 1, outer.peak_slip};
    const float forward_n = push_n * (push_n > 0 ? axle.drive_share : axle.brake_share);
    const float side_n = mass_kg * side_mps2;
    return AxleEffort{grip, side_n, length(Vec2{forward_n / grip.forward_n, side_n / grip.side_n})};
  };
  return {effort_of(front_, -push_n * pitch_ratio_), effort_of(rear_, push_n * pitch_ratio_)};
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
    return slides_inwards || effort(road, speed_mps, drag_kg_per_m_ * speed2).use() <= 1;
  });
}

float Handling::spare_n(const Road& road, float speed_mps, float most_n) const {
  return largest(abs(most_n), [&](float force_n) {
    return effort(road, speed_mps, flip_sign(force_n, most_n)).use() <= 1;
  });
}

float Handling::spare_braking_n(const Road& road, float speed_mps) const {
  return spare_n(road, speed_mps, -full_brake_n_);
}

float Handling::spare_traction_n(const Road& road, float speed_mps) const {
  constexpr float most_g = 4;
  return spare_n(road, speed_mps, most_g * gravity_mps2 * mass_kg_);
}

float Handling::resistance_n(const Road& road, float speed_mps) const {
  return drag_kg_per_m_ * square(speed_mps) + rolling_n_ + mass_kg_ * gravity_mps2 * road.sky.x;
}

}  // namespace chicane
