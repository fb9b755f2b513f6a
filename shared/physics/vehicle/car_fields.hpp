// Every simulated number of a car, with its key in a car file and its range.
//
// The checks, the file reader, the stored form and the id all walk this one list. Its order is
// therefore part of the stored form and of the id.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/physics/vehicle/car_spec.hpp"

namespace chicane {

struct Field {
  std::string_view key;
  float low;
  float high;
  std::optional<float> fallback;  // For a file that leaves the key out. Without one, it must not.
};

/// A field's value as a list, whether it is one number or many.
template <class Value>
auto numbers_of(Value& value) {
  if constexpr (requires { value.size(); }) {
    return std::span(value);
  } else {
    return std::span(&value, 1);
  }
}

/// Calls `visit(field, value)` for each coefficient.
template <class Formula, class Visit>
void for_each_formula_field(Formula& f, Visit visit) {
  const auto optional = [&](std::string_view key, auto& value, float limit) {
    visit(Field{key, -limit, limit, 0}, value);
  };
  visit(Field{"fnomin", 100, 100'000}, f.nominal_load_n);
  visit(Field{"pcx1", 1, 2.5F}, f.pcx1);
  visit(Field{"pdx1", 0.1F, 4}, f.pdx1);
  optional("pdx2", f.pdx2, 1);
  optional("pdx3", f.pdx3, 50);
  optional("pex1", f.pex1, 20);
  optional("pex2", f.pex2, 20);
  optional("pex3", f.pex3, 20);
  optional("pex4", f.pex4, 20);
  visit(Field{"pkx1", 2, 200}, f.pkx1);
  optional("pkx2", f.pkx2, 200);
  optional("pkx3", f.pkx3, 3);
  optional("phx1", f.phx1, 0.1F);
  optional("phx2", f.phx2, 0.1F);
  optional("pvx1", f.pvx1, 0.3F);
  optional("pvx2", f.pvx2, 0.3F);
  optional("rbx1", f.rbx1, 100);
  optional("rbx2", f.rbx2, 100);
  optional("rcx1", f.rcx1, 2);
  optional("rex1", f.rex1, 20);
  optional("rex2", f.rex2, 20);
  optional("rhx1", f.rhx1, 0.1F);
  visit(Field{"pcy1", 1, 2.5F}, f.pcy1);
  visit(Field{"pdy1", 0.1F, 4}, f.pdy1);
  optional("pdy2", f.pdy2, 1);
  optional("pdy3", f.pdy3, 50);
  optional("pey1", f.pey1, 20);
  optional("pey2", f.pey2, 20);
  optional("pey3", f.pey3, 100);
  optional("pey4", f.pey4, 2000);
  visit(Field{"pky1", -500, 500}, f.pky1);
  visit(Field{"pky2", 0.2F, 20}, f.pky2);
  optional("pky3", f.pky3, 5);
  optional("phy1", f.phy1, 0.1F);
  optional("phy2", f.phy2, 0.1F);
  optional("phy3", f.phy3, 1);
  optional("pvy1", f.pvy1, 0.3F);
  optional("pvy2", f.pvy2, 0.3F);
  optional("pvy3", f.pvy3, 5);
  optional("pvy4", f.pvy4, 5);
  optional("rby1", f.rby1, 100);
  optional("rby2", f.rby2, 100);
  optional("rby3", f.rby3, 0.5F);
  optional("rcy1", f.rcy1, 2);
  optional("rey1", f.rey1, 20);
  optional("rey2", f.rey2, 20);
  optional("rhy1", f.rhy1, 0.1F);
  optional("rhy2", f.rhy2, 0.1F);
  optional("rvy1", f.rvy1, 1);
  optional("rvy2", f.rvy2, 1);
  optional("rvy3", f.rvy3, 5);
  optional("rvy4", f.rvy4, 200);
  optional("rvy5", f.rvy5, 5);
  optional("rvy6", f.rvy6, 200);
}

template <class Budget, class Visit>
void for_each_budget_field(Budget& budget, const Visit& visit) {
  visit(Field{"peak_slip", 0.03F, 0.5F}, budget.peak_slip);
  visit(Field{"peak_mu", 0.1F, 4}, budget.peak_mu);
  visit(Field{"slide_mu", 0.05F, 4}, budget.slide_mu);
  visit(Field{"fall_off", 0, 20}, budget.fall_off);
  visit(Field{"side_ratio", 0.5F, 1, 0.92F}, budget.side_ratio);
}

template <class Heat, class Visit>
void for_each_heat_field(Heat& heat, const Visit& visit) {
  visit(Field{"grip_loss", 0, 0.6F, 0}, heat.grip_loss);
  visit(Field{"best_c", 20, 150, 85}, heat.best_c);
  visit(Field{"window_c", 5, 200, 45}, heat.window_c);
  visit(Field{"start_c", -20, 150, 70}, heat.start_c);
  visit(Field{"capacity_j_per_k", 500, 100'000, 6000}, heat.capacity_j_per_k);
  visit(Field{"cooling_w_per_k", 0, 200, 12}, heat.cooling_w_per_k);
}

/// Turns `visit(table, field, value)` into `visit(field, value)` for one table.
template <class Visit>
auto in_table(std::string table, Visit& visit) {
  return [table = std::move(table), &visit](const Field& field, auto& value) {
    visit(table, field, value);
  };
}

template <class Tyre, class Visit>
void for_each_tyre_field(const std::string& table, TyreModel model, Tyre& tyre, Visit& visit) {
  const auto field = in_table(table, visit);
  field({"radius_m", 0.1F, 0.8F}, tyre.radius_m);
  field({"rolling_resistance", 0, 0.1F, 0.012F}, tyre.rolling_resistance);
  if (model == TyreModel::budget) {
    for_each_budget_field(tyre.budget, in_table(table + ".budget", visit));
    return;
  }
  field({"forward_relaxation_m", 0.02F, 2, 0.2F}, tyre.forward_relaxation_m);
  field({"side_relaxation_m", 0.02F, 2, 0.35F}, tyre.side_relaxation_m);
  for_each_formula_field(tyre.formula, in_table(table + ".pac2002", visit));
  for_each_heat_field(tyre.heat, in_table(table + ".heat", visit));
}

template <class Axle, class Visit>
void for_each_axle_field(const std::string& table, TyreModel model, Axle& axle, Visit& visit) {
  const auto field = in_table(table, visit);
  field({"track_m", 0.8F, 2.6F}, axle.track_m);
  field({"spring_n_per_m", 2000, 500'000}, axle.spring_n_per_m);
  field({"bump_ns_per_m", 100, 40'000}, axle.bump_ns_per_m);
  field({"rebound_ns_per_m", 100, 40'000}, axle.rebound_ns_per_m);
  field({"damper_knee_mps", 0.05F, 5, 0.4F}, axle.damper_knee_mps);
  field({"fast_damping", 0, 1, 0.5F}, axle.fast_damping);
  field({"anti_roll_n_per_m", 0, 500'000, 0}, axle.anti_roll_n_per_m);
  field({"bump_travel_m", 0.01F, 0.5F}, axle.bump_travel_m);
  field({"bump_stop_n_per_m", 0, 2'000'000}, axle.bump_stop_n_per_m);
  field({"camber_rad", -0.15F, 0.15F, 0}, axle.camber_rad);
  field({"toe_rad", -0.05F, 0.05F, 0}, axle.toe_rad);
  field({"wheel_inertia_kgm2", 0.05F, 20}, axle.wheel_inertia_kgm2);
  field({"lift_area_m2", -1, 4, 0}, axle.lift_area_m2);
  field({"diff_preload_nm", 0, 5000, 0}, axle.diff_preload_nm);
  field({"diff_lock", 0, 1, 0}, axle.diff_lock);
  for_each_tyre_field(table + ".tyre", model, axle.tyre, visit);
}

template <class Chassis, class Visit>
void for_each_chassis_field(Chassis& chassis, const Visit& field) {
  field({"mass_kg", 100, 6000}, chassis.mass_kg);
  field({"wheelbase_m", 1, 4.5F}, chassis.wheelbase_m);
  field({"cg_to_front_axle_m", 0.2F, 4}, chassis.cg_to_front_axle_m);
  field({"cg_height_m", 0.15F, 1.2F}, chassis.cg_height_m);
  field({"ride_height_m", 0.02F, 0.6F}, chassis.ride_height_m);
  field({"length_m", 1.5F, 5.8F}, chassis.length_m);
  field({"width_m", 1, 2.6F}, chassis.width_m);
  field({"height_m", 0.5F, 2.5F}, chassis.height_m);
  field({"roll_inertia_kgm2", 5, 10'000}, chassis.roll_inertia_kgm2);
  field({"pitch_inertia_kgm2", 10, 40'000}, chassis.pitch_inertia_kgm2);
  field({"yaw_inertia_kgm2", 10, 40'000}, chassis.yaw_inertia_kgm2);
  field({"crush_force_n", 50'000, 20'000'000, 900'000}, chassis.crush_force_n);
}

/// Calls `visit(table, field, value)`, where the value is a float or a vector of floats, and the
/// table is a dotted path such as "front.tyre". The tyre model decides which tyre fields exist.
template <class Spec, class Visit>
void for_each_field(Spec& car, Visit visit) {
  for_each_chassis_field(car.chassis, in_table("chassis", visit));
  for_each_axle_field("front", car.tyre_model, car.front, visit);
  for_each_axle_field("rear", car.tyre_model, car.rear, visit);

  const auto steering = in_table("steering", visit);
  steering({"lock_rad", 0.1F, 1.1F}, car.steering.lock_rad);
  steering({"rate_radps", 0.2F, 10}, car.steering.rate_radps);
  steering({"ackermann", 0, 1, 0.5F}, car.steering.ackermann);

  const auto engine = in_table("engine", visit);
  engine({"curve_rpm", 0, 25'000}, car.engine.curve_rpm);
  engine({"curve_nm", 0, 4000}, car.engine.curve_nm);
  engine({"idle_rpm", 300, 6000}, car.engine.idle_rpm);
  engine({"launch_rpm", 600, 15'000}, car.engine.launch_rpm);
  engine({"limit_rpm", 2000, 25'000}, car.engine.limit_rpm);
  engine({"inertia_kgm2", 0.005F, 3}, car.engine.inertia_kgm2);
  engine({"braking_nm", 0, 500}, car.engine.braking_nm);

  const auto gearbox = in_table("gearbox", visit);
  gearbox({"ratios", 0.3F, 8}, car.gearbox.ratios);
  gearbox({"reverse_ratio", 0.3F, 8}, car.gearbox.reverse_ratio);
  gearbox({"final_drive", 1, 12}, car.gearbox.final_drive);
  gearbox({"shift_s", 0, 1}, car.gearbox.shift_s);
  gearbox({"rear_share", 0, 1}, car.gearbox.rear_share);
  gearbox({"centre_diff_preload_nm", 0, 5000, 0}, car.gearbox.centre_diff_preload_nm);
  gearbox({"centre_diff_lock", 0, 1, 0}, car.gearbox.centre_diff_lock);

  const auto brakes = in_table("brakes", visit);
  brakes({"torque_nm", 100, 60'000}, car.brakes.torque_nm);
  brakes({"front_share", 0, 1}, car.brakes.front_share);
  brakes({"handbrake_nm", 0, 30'000, 0}, car.brakes.handbrake_nm);

  const auto assists = in_table("assists", visit);
  assists({"abs_slip", 0, 0.5F, 0}, car.assists.abs_slip);
  assists({"tcs_slip", 0, 0.5F, 0}, car.assists.tcs_slip);

  const auto aero = in_table("aero", visit);
  aero({"drag_area_m2", 0, 5}, car.aero.drag_area_m2);
  aero({"ground_effect", 1, 1.45F, 1}, car.aero.ground_effect);
  aero({"ground_effect_m", 0.01F, 0.3F, 0.04F}, car.aero.ground_effect_m);
  aero({"drs_drag_cut", 0, 0.5F, 0}, car.aero.drs_drag_cut);
  aero({"drs_lift_cut", 0, 1, 0}, car.aero.drs_lift_cut);

  const auto boost = in_table("boost", visit);
  boost({"power_w", 0, 500'000, 0}, car.boost.power_w);
  boost({"capacity_j", 0, 10'000'000, 0}, car.boost.capacity_j);
  boost({"recharge_w", 0, 500'000, 0}, car.boost.recharge_w);
}

}  // namespace chicane
