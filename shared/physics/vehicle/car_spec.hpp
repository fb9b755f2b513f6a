// The canonical car: every number that is simulated. car_fields.hpp has the range of each.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "shared/physics/vehicle/tyre_spec.hpp"

namespace chicane {

inline constexpr float gravity_mps2 = 9.81F;
inline constexpr float air_density_kgpm3 = 1.225F;
inline constexpr std::size_t max_gears = 10;
inline constexpr std::size_t max_torque_points = 16;

/// The body is a box, centred between the axles. Heights are above the ground, at rest.
struct ChassisSpec {
  float mass_kg = 0;
  float wheelbase_m = 0;
  float cg_to_front_axle_m = 0;
  float cg_height_m = 0;
  float ride_height_m = 0;  // Of the floor.
  float length_m = 0;
  float width_m = 0;
  float height_m = 0;
  float roll_inertia_kgm2 = 0;
  float pitch_inertia_kgm2 = 0;
  float yaw_inertia_kgm2 = 0;
  float crush_force_n = 0;  // A dent is as deep as the energy of the blow over this force.
};

/// Rates are for each wheel, and measured at the wheel.
struct AxleSpec {
  float track_m = 0;
  float spring_n_per_m = 0;
  float bump_ns_per_m = 0;
  float rebound_ns_per_m = 0;
  float damper_knee_mps = 0;
  float fast_damping = 0;       // The share of the dampers' rates that is left beyond the knee.
  float anti_roll_n_per_m = 0;  // For each metre of difference between the two wheels.
  float bump_travel_m = 0;      // From rest to the bump stop.
  float bump_stop_n_per_m = 0;
  float camber_rad = 0;  // Negative leans the top inwards.
  float toe_rad = 0;     // Positive points the front inwards.
  float wheel_inertia_kgm2 = 0;
  float lift_area_m2 = 0;  // C_L A of the downforce on this axle.
  float diff_preload_nm = 0;
  float diff_lock = 0;  // Locking torque, as a share of the torque through the differential.
  TyreSpec tyre;
};

struct SteeringSpec {
  float lock_rad = 0;    // At the wheels.
  float rate_radps = 0;  // The fastest that the wheels can turn.
  float ackermann = 0;   // 0 keeps the wheels parallel; 1 aims both at the turn's centre.
};

struct EngineSpec {
  std::vector<float> curve_rpm;  // Rising. The torque is level before the first and after the last.
  std::vector<float> curve_nm;
  float idle_rpm = 0;
  float launch_rpm = 0;  // Where the automatic clutch is fully closed.
  float limit_rpm = 0;
  float inertia_kgm2 = 0;
  float braking_nm = 0;  // Off the throttle, at the rev limit.
};

struct GearboxSpec {
  std::vector<float> ratios;  // From first to top, falling.
  float reverse_ratio = 0;
  float final_drive = 0;
  float shift_s = 0;
  float rear_share = 0;  // Of the drive torque: 0 is front-wheel drive, and 1 rear.
  float centre_diff_preload_nm = 0;
  float centre_diff_lock = 0;
};

struct BrakeSpec {
  float torque_nm = 0;  // Of all four wheels together.
  float front_share = 0;
  float handbrake_nm = 0;  // Of both rear wheels together.
};

/// The slip ratios that the assists hold the wheels to. 0 means that the car has no such assist.
struct AssistSpec {
  float abs_slip = 0;
  float tcs_slip = 0;
};

struct AeroSpec {
  float drag_area_m2 = 0;     // C_D A.
  float ground_effect = 1;    // Multiplies downforce once the car has sunk by `ground_effect_m`.
  float ground_effect_m = 0;  // From rest.
  float drs_drag_cut = 0;     // The share of drag that an open wing sheds.
  float drs_lift_cut = 0;     // The share of rear downforce that it sheds.
};

struct BoostSpec {
  float power_w = 0;
  float capacity_j = 0;
  float recharge_w = 0;
};

struct CarSpec {
  std::string name;  // Not simulated.
  TyreModel tyre_model = TyreModel::magic_formula;
  ChassisSpec chassis;
  AxleSpec front;
  AxleSpec rear;
  SteeringSpec steering;
  EngineSpec engine;
  GearboxSpec gearbox;
  BrakeSpec brakes;
  AssistSpec assists;
  AeroSpec aero;
  BoostSpec boost;
  /// What the car's file asks for, or 0. It is no part of the id, and is not simulated: a world
  /// takes its tanks from `Endurance`.
  float tank_kg = 0;
};

}  // namespace chicane
