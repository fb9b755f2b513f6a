#include "shared/physics/vehicle/car_check.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "shared/physics/math/functions.hpp"
#include "shared/physics/vehicle/car_fields.hpp"

namespace chicane {
namespace {

// The body is stepped explicitly, so its fastest vibration and its fastest decay must be slow
// beside the 240 Hz clock.
constexpr float max_vibration_radps = 110;
constexpr float max_decay_per_s = 300;

/// Keeps the first problem that it is shown.
class Checker {
 public:
  void require(bool holds, const std::string& key, const std::string& cause) {
    if (!holds && !problem_) {
      problem_ = CarProblem{key, cause};
    }
  }

  void within(const std::string& key, float value, float low, float high,
              std::string_view why = "") {
    if (!(value >= low && value <= high)) {
      require(false, key,
              fmt::format("is {}; expected {:.7g} to {:.7g}{}{}", value, low, high,
                          why.empty() ? "" : ", ", why));
    }
  }

  const std::optional<CarProblem>& problem() const { return problem_; }

 private:
  std::optional<CarProblem> problem_;
};

void check_chassis(Checker& check, const CarSpec& spec) {
  const ChassisSpec& chassis = spec.chassis;
  check.within("chassis.cg_to_front_axle_m", chassis.cg_to_front_axle_m, 0.2F * chassis.wheelbase_m,
               0.8F * chassis.wheelbase_m, "well between the axles");
  check.within("chassis.wheelbase_m", chassis.wheelbase_m, 1, chassis.length_m,
               "within the body's length");
  check.within("chassis.cg_height_m", chassis.cg_height_m, chassis.ride_height_m + 0.05F,
               chassis.height_m - 0.05F, "between the floor and the roof");
  const auto inertia = [&](const std::string& key, float value, float span_m) {
    const float mass_kgm2 = chassis.mass_kg * square(span_m);
    check.within("chassis." + key, value, square(0.15F) * mass_kgm2, square(0.6F) * mass_kgm2,
                 "for this mass and size");
  };
  inertia("roll_inertia_kgm2", chassis.roll_inertia_kgm2, chassis.width_m);
  inertia("pitch_inertia_kgm2", chassis.pitch_inertia_kgm2, chassis.length_m);
  inertia("yaw_inertia_kgm2", chassis.yaw_inertia_kgm2, chassis.length_m);
}

void check_tyre(Checker& check, const std::string& table, TyreModel model, const TyreSpec& tyre) {
  if (model == TyreModel::budget) {
    check.within(table + ".budget.slide_mu", tyre.budget.slide_mu, 0.05F, tyre.budget.peak_mu,
                 "no more than peak_mu");
    return;
  }
  check.require(abs(tyre.formula.pky1) >= 2, table + ".pac2002.pky1",
                fmt::format("is {}; expected 2 to 500, of either sign", tyre.formula.pky1));
}

void check_axle(Checker& check, const std::string& table, const CarSpec& spec, const AxleSpec& axle,
                float arm_m) {
  const ChassisSpec& chassis = spec.chassis;
  check.within(table + ".track_m", axle.track_m, 0.8F, chassis.width_m, "within the body's width");
  check.within(table + ".bump_travel_m", axle.bump_travel_m, 0.01F, chassis.ride_height_m,
               "within the ride height");

  // The mass that one wheel has to move when it rises with its partner, or against it.
  const float heave_kg = 1 / (2 / chassis.mass_kg + 2 * square(arm_m) / chassis.pitch_inertia_kgm2);
  const float roll_kg = chassis.roll_inertia_kgm2 / square(axle.track_m);
  const float least_kg = min(heave_kg, roll_kg);
  const float stiffest_n_per_m = least_kg * square(max_vibration_radps);
  const float rest_load_n = chassis.mass_kg * gravity_mps2 * (1 - arm_m / chassis.wheelbase_m) / 2;
  constexpr float max_droop_m = 0.5F;
  constexpr std::string_view why = "for this mass and inertia";
  check.within(table + ".spring_n_per_m", axle.spring_n_per_m, rest_load_n / max_droop_m,
               stiffest_n_per_m, why);
  check.within(table + ".bump_stop_n_per_m", axle.bump_stop_n_per_m, 0,
               stiffest_n_per_m - axle.spring_n_per_m, why);
  check.within(table + ".anti_roll_n_per_m", axle.anti_roll_n_per_m, 0,
               roll_kg * square(max_vibration_radps) / 4, why);
  check.within(table + ".bump_ns_per_m", axle.bump_ns_per_m, 100, least_kg * max_decay_per_s, why);
  check.within(table + ".rebound_ns_per_m", axle.rebound_ns_per_m, 100, least_kg * max_decay_per_s,
               why);
  check_tyre(check, table + ".tyre", spec.tyre_model, axle.tyre);
}

void check_drivetrain(Checker& check, const CarSpec& spec) {
  const EngineSpec& engine = spec.engine;
  const std::size_t points = engine.curve_rpm.size();
  check.require(points >= 2 && points <= max_torque_points, "engine.curve_rpm",
                fmt::format("has {} values; expected 2 to {}", points, max_torque_points));
  const auto too_close = [](float rpm, float next_rpm) { return next_rpm < rpm + 1; };
  check.require(std::ranges::adjacent_find(engine.curve_rpm, too_close) == engine.curve_rpm.end(),
                "engine.curve_rpm", "does not rise; expected each value at least 1 above the last");
  check.require(
      engine.curve_nm.size() == points, "engine.curve_nm",
      fmt::format("has {} values; expected {}, as in curve_rpm", engine.curve_nm.size(), points));
  check.within("engine.launch_rpm", engine.launch_rpm, engine.idle_rpm + 300, engine.limit_rpm,
               "from 300 above idle_rpm to limit_rpm");

  const GearboxSpec& gearbox = spec.gearbox;
  check.require(!gearbox.ratios.empty() && gearbox.ratios.size() <= max_gears, "gearbox.ratios",
                fmt::format("has {} values; expected 1 to {}", gearbox.ratios.size(), max_gears));
  check.require(
      std::ranges::adjacent_find(gearbox.ratios, std::less_equal{}) == gearbox.ratios.end(),
      "gearbox.ratios", "does not fall; expected each value below the last");
  if (gearbox.rear_share == 0 || gearbox.rear_share == 1) {
    constexpr std::string_view why = "as only one axle is driven";
    check.within("gearbox.centre_diff_preload_nm", gearbox.centre_diff_preload_nm, 0, 0, why);
    check.within("gearbox.centre_diff_lock", gearbox.centre_diff_lock, 0, 0, why);
  }
}

}  // namespace

std::optional<CarProblem> find_problem(const CarSpec& spec) {
  Checker check;
  check.require(spec.tyre_model == TyreModel::magic_formula || spec.tyre_model == TyreModel::budget,
                "tyre_model", "is unknown; expected magic-formula or budget");
  for_each_field(spec, [&](const std::string& table, const Field& field, const auto& value) {
    for (const float number : numbers_of(value)) {
      check.within(fmt::format("{}.{}", table, field.key), number, field.low, field.high);
    }
  });
  check_chassis(check, spec);
  const float front_m = spec.chassis.cg_to_front_axle_m;
  check_axle(check, "front", spec, spec.front, front_m);
  check_axle(check, "rear", spec, spec.rear, spec.chassis.wheelbase_m - front_m);
  check_drivetrain(check, spec);
  if (spec.tank_kg != 0) {
    check.within("fuel.tank_kg", spec.tank_kg, 1, spec.chassis.mass_kg,
                 "no more than the car's own mass");
  }
  return check.problem();
}

}  // namespace chicane
