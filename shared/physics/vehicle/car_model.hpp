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

// Each of these records is Quads in a model, and lanes once the cars of a vector are joined.

template <class T>
struct TyreRates {
  MagicFormula<T> formula;
  BudgetTyre<T> budget;
  TyreHeat<T> heat;
  T forward_relaxation_m;
  T side_relaxation_m;
  T mirror;        // 1 on the side that the coefficients describe, -1 on the other.
  T slip_sign;     // -1 if the coefficients count the slip angle the other way from ISO.
  T uses_ellipse;  // 1 without combined-slip coefficients, else 0.
  T radius_m;
  T rolling_resistance;
};

template <class T>
struct SuspensionRates {
  Vector3<T> contact_m;  // Where the tyre meets the ground at rest, from the centre of mass.
  T rest_load_n;
  T spring_n_per_m;
  T bump_ns_per_m;
  T rebound_ns_per_m;
  T damper_knee_mps;
  T fast_damping;
  T anti_roll_n_per_m;
  T bump_travel_m;
  T bump_stop_n_per_m;
  T camber_rad;         // Positive leans the top to the right, as in ISO 8855.
  T ackermann_per_rad;  // How much faster than the rack a wheel turns, as the rack turns left.
  T toe_rad;            // Positive to the left.
};

template <class T>
struct Driveline {
  T wheel_inertia_kgm2;
  T share;  // Of the drive torque.
  T diff_preload_nm;
  T diff_lock;
  T brake_nm;
  T handbrake_nm;
  // The rest are the same at every wheel.
  T centre_diff_preload_nm;
  T centre_diff_lock;
  T engine_mobility;  // The inverse of its inertia.
  T launch_radps;
  T limit_radps;
};

/// The same at every wheel.
template <class T>
struct BodyRates {
  Vector3<T> inertia_kgm2;
  Vector3<T> inverse_inertia;
  /// The least mass that a level force at a tyre has to move, when all four push together.
  /// Ballast only adds to it.
  T tyre_mass_kg;
  T ride_height_m;
  T ground_effect_gain;   // The share of downforce that is added once the car has fully sunk.
  T ground_effect_per_m;  // How fully it has, for each metre of the four springs' compression.
};

struct DriveRates : Driveline<Quad> {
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
  const TyreRates<Quad>& tyres() const { return tyres_; }
  const SuspensionRates<Quad>& suspension() const { return suspension_; }
  const DriveRates& drive() const { return drive_; }
  const BodyRates<Quad>& body() const { return body_; }
  const Hull& hull() const { return hull_; }
  const Quad& lift_area_m2() const { return lift_area_m2_; }
  const Vec3& inertia_kgm2() const { return inertia_kgm2_; }
  const Vec3& inverse_inertia() const { return inverse_inertia_; }

 private:
  CarModel() = default;

  CarSpec spec_;
  TyreRates<Quad> tyres_{};
  SuspensionRates<Quad> suspension_{};
  DriveRates drive_{};
  BodyRates<Quad> body_{};
  Hull hull_{};
  Quad lift_area_m2_{};
  Vec3 inertia_kgm2_{};
  Vec3 inverse_inertia_{};
};

TyreRates<Quad> tyre_rates(const TyreSpec& front, const TyreSpec& rear);

/// The engine's torque at full throttle, before the rev limiter.
float engine_torque_nm(const EngineSpec& engine, float speed_radps);

/// Turns of the engine for each turn of the wheels: negative in reverse (-1), and 0 in neutral (0).
float overall_ratio(const GearboxSpec& gearbox, std::int32_t gear);

}  // namespace chicane
