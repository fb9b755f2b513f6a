#pragma once

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/vehicle/dynamics.hpp"
#include "shared/physics/vehicle/lanes/model_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// The Controls of the cars in a vector, and what else holds for the whole iteration.
struct ControlLanes {
  Vector2<Real> heading;  // Of each wheel, in the body's axes.
  Real attached;
  Real lift_area_m2;
  Real drag_area_m2;
  Real engine_nm;
  Real ratio;
  Real clutch_nm;
  Real brake;
  Real handbrake;
  Real abs_slip;
  Real tcs_slip;
  Real inverse_mass;
  Real grip;
};

inline ControlLanes gather_controls(const ModelLanes& model, const Pack<const DrivenCar>& cars) {
  const auto control = [&](auto field) {
    return gather(cars, [=](const DrivenCar& car) -> auto& { return car.controls.*field; });
  };
  const Real rack_rad = gather(cars, [](const DrivenCar& car) { return car.state->steer_rad; });
  const Real steer_rad = rack_rad * (front_wheels + model.suspension.ackermann_per_rad * rack_rad) +
                         control(&Controls::toe_rad);
  return {
      .heading = {cos(steer_rad), sin(steer_rad)},
      .attached = control(&Controls::attached),
      .lift_area_m2 = control(&Controls::lift_area_m2),
      .drag_area_m2 = control(&Controls::drag_area_m2),
      .engine_nm = control(&Controls::engine_nm),
      .ratio = control(&Controls::ratio),
      .clutch_nm = control(&Controls::clutch_nm),
      .brake = control(&Controls::brake),
      .handbrake = control(&Controls::handbrake),
      .abs_slip = control(&Controls::abs_slip),
      .tcs_slip = control(&Controls::tcs_slip),
      .inverse_mass = gather(cars, [](const DrivenCar& car) -> auto& { return car.inverse_mass; }),
      .grip = gather(cars, [](const DrivenCar& car) -> auto& { return car.grip; })};
}

}  // namespace CHICANE_ISA
}  // namespace chicane
