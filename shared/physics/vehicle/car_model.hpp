// A car that has been checked, with what the step needs worked out for each wheel.
#pragma once

#include <array>
#include <cstdint>

#include "shared/base/result.hpp"
#include "shared/physics/math/quad.hpp"
#include "shared/physics/math/vector.hpp"
#include "shared/physics/vehicle/car_spec.hpp"

namespace chicane {

inline constexpr float radps_per_rpm = 2 * pi / 60;

inline constexpr Quad front_wheels{1, 1, 0, 0};
inline constexpr Quad leftward{1, -1, 1, -1};

struct TyreRates {
  MagicFormula<Quad> formula;
  BudgetTyre<Quad> budget;
  TyreHeat<Quad> heat;
  Quad forward_relaxation_m;
  Quad side_relaxation_m;
  Quad mirror;        // 1 on the side that the coefficients describe, -1 on the other.
  Quad slip_sign;     // -1 if the coefficients count the slip angle the other way from ISO.
  Quad uses_ellipse;  // 1 without combined-slip coefficients, else 0.
  Quad radius_m;
  Quad rolling_resistance;
};

struct SuspensionRates {
  Vector3<Quad> contact_m;  // Where the tyre meets the ground at rest, from the centre of mass.
  Quad rest_load_n;
  Quad spring_n_per_m;
  Quad bump_ns_per_m;
  Quad rebound_ns_per_m;
  Quad damper_knee_mps;
  Quad fast_damping;
  Quad anti_roll_n_per_m;
  Quad bump_travel_m;
  Quad bump_stop_n_per_m;
  Quad camber_rad;         // Positive leans the top to the right, as in ISO 8855.
  Quad ackermann_per_rad;  // How much faster than the rack a wheel turns, as the rack turns left.
  Quad toe_rad;            // Positive to the left.
};

struct DriveRates {
  Quad wheel_inertia_kgm2;
  Quad share;  // Of the drive torque.
  Quad diff_preload_nm;
  Quad diff_lock;
  Quad brake_nm;
  Quad handbrake_nm;
  float clutch_nm;
  float radius_m;  // The mean of the driven wheels.
  /// The speed of the driven wheels at which the next gear pulls harder, for each gear but the top.
  std::array<float, max_gears> shift_up_radps;
};

/// The body's box, from the centre of mass.
struct Hull {
  Vec3 low_m;
  Vec3 high_m;
  float radius_m;  // To the farthest corner.
};

class CarModel {
 public:
  /// Checks a spec with `find_problem`. An error names the key and its range.
  static Result<CarModel> build(CarSpec spec);

  const CarSpec& spec() const { return spec_; }
  const TyreRates& tyres() const { return tyres_; }
  const SuspensionRates& suspension() const { return suspension_; }
  const DriveRates& drive() const { return drive_; }
  const Hull& hull() const { return hull_; }
  const Quad& lift_area_m2() const { return lift_area_m2_; }
  /// The least mass that a level force at a tyre has to move, when all four push together.
  /// Ballast only adds to it.
  float tyre_mass_kg() const { return tyre_mass_kg_; }
  const Vec3& inertia_kgm2() const { return inertia_kgm2_; }
  const Vec3& inverse_inertia() const { return inverse_inertia_; }

 private:
  CarModel() = default;

  CarSpec spec_;
  TyreRates tyres_{};
  SuspensionRates suspension_{};
  DriveRates drive_{};
  Hull hull_{};
  Quad lift_area_m2_{};
  float tyre_mass_kg_ = 0;
  Vec3 inertia_kgm2_{};
  Vec3 inverse_inertia_{};
};

TyreRates tyre_rates(const TyreSpec& front, const TyreSpec& rear);

/// The engine's torque at full throttle, before the rev limiter.
float engine_torque_nm(const EngineSpec& engine, float speed_radps);

/// Turns of the engine for each turn of the wheels: negative in reverse (-1), and 0 in neutral (0).
float overall_ratio(const GearboxSpec& gearbox, std::int32_t gear);

}  // namespace chicane
