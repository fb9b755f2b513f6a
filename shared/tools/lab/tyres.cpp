// The two tyre models, on the test rig and on a car.
#include "shared/tools/lab/rig.hpp"
#include "shared/tools/lab/textbook_tyre.hpp"

namespace chicane::lab {
namespace {

/// The gt's tyre with the pull to one side that a measured tyre has.
TyreSpec with_offsets(TyreSpec tyre) {
  MagicFormula<float>& f = tyre.formula;
  f.phx1 = 0.002F;
  f.pvx1 = 0.01F;
  f.phy1 = 0.004F;
  f.pvy1 = 0.04F;
  f.pey3 = 0.3F;
  f.rhx1 = 0.006F;
  f.rhy1 = 0.015F;
  f.rby3 = -0.02F;
  return tyre;
}

double worst_error_percent(const TyreSpec& tyre) {
  double worst = 0;
  for (const float load_n : {1000.0F, 4000.0F, 9000.0F}) {
    for (const float kappa : {-1.0F, -0.3F, -0.08F, 0.0F, 0.02F, 0.12F, 0.6F}) {
      for (const float alpha_rad : {-0.4F, -0.1F, -0.01F, 0.0F, 0.04F, 0.2F}) {
        for (const float gamma_rad : {-0.06F, 0.0F, 0.04F}) {
          const TyrePoint point{load_n, kappa, alpha_rad, gamma_rad};
          const Vec2 force_n = steady_force_n(TyreModel::magic_formula, tyre, point);
          const Vector2<double> expected_n = textbook_force_n(tyre.formula, point);
          keep_largest(worst,
                       100 * length(Vector2<double>{force_n.x, force_n.y} - expected_n) / load_n);
        }
      }
    }
  }
  return worst;
}

/// Forward and side force over the load, against the slip ratio, at a few slip angles.
Chart combined_slip_chart(const std::string& title, TyreModel model, const TyreSpec& tyre) {
  constexpr float load_n = 4000;
  Chart chart{title, "slip ratio", {{"forward force over load"}, {"side force over load"}}};
  for (const float angle_deg : {0.0F, 3.0F, 8.0F, 20.0F}) {
    Series forward{.name = fmt::format("slip angle {} deg", angle_deg)};
    Series side = forward;
    for (int percent = -60; percent <= 60; ++percent) {
      const float kappa = static_cast<float>(percent) / 100;
      const Vec2 force_n = steady_force_n(model, tyre, {load_n, kappa, -angle_deg * rad_per_deg});
      forward.points.push_back({kappa, force_n.x / load_n});
      side.points.push_back({kappa, force_n.y / load_n});
    }
    chart.panels[0].series.push_back(forward);
    chart.panels[1].series.push_back(side);
  }
  return chart;
}

/// The mean deceleration of a stop with ABS, on tyres at this temperature.
float braking_at(const CarSpec& car, float temperature_c) {
  Rig rig(flat_pad(), car, {.station_m = 100, .speed_mps = 25});
  rig.car().wheels.temperature_c.fill(temperature_c);
  rig.run(0.3F, pedals(0, 1));
  const float before_mps = rig.speed_mps();
  rig.run(0.5F, pedals(0, 1));
  return (before_mps - rig.speed_mps()) / 0.5F;
}

/// A rear tyre's temperature through 6 s of wheelspin and a minute's cruise.
Series spin_then_cruise(const CarSpec& car, std::string name) {
  Rig rig(flat_pad(), car, {.station_m = 100});
  Series heat{.name = std::move(name)};
  rig.run(66, [&] {
    heat.points.push_back({rig.time_s(), rig.car().wheels.temperature_c[2]});
    const Input spinning =
        pedals(1, 0, rig.time_s() < 5 ? 1 : 0).with(Button::tcs_off).with(Button::manual);
    return rig.time_s() < 6
               ? spinning
               : rig.cruise(25, clamp_magnitude(rig.steer_to(rig.car().place.offset_m), 0.1F));
  });
  return heat;
}

}  // namespace

Report magic_formula() {
  Report report;
  CarSpec car = builtin_car("gt");
  const TyreSpec tyre = car.front.tyre;
  report.at_most("error_of_load_percent", worst_error_percent(tyre), 0.5);
  report.at_most("with_offsets.error_of_load_percent", worst_error_percent(with_offsets(tyre)),
                 0.5);

  const auto side_mu = [&](const TyrePoint& point) {
    return steady_force_n(TyreModel::magic_formula, tyre, point).y / point.load_n;
  };
  report.between("grip_at_double_load_over_grip",
                 side_mu({8000, 0, -0.2F}) / side_mu({4000, 0, -0.2F}), 0.8, 0.97);
  report.at_least("camber_thrust_at_3_deg_of_load_percent",
                  100 * side_mu({4000, 0, 0, -3 * rad_per_deg}), 1);
  report.at_most("side_grip_left_when_locked_percent",
                 100 * side_mu({4000, -1, -0.1F}) / side_mu({4000, 0, -0.1F}), 25);

  car.front.tyre = with_offsets(car.front.tyre);
  car.rear.tyre = with_offsets(car.rear.tyre);
  Rig running(flat_pad(), car, {.station_m = 100});
  running.run(15, pedals(1));
  report.at_most("with_offsets.drift_in_15_s_m", abs(running.car().place.offset_m), 0.001);
  Rig parked(flat_pad(), car, {.station_m = 100});
  parked.run(15, coast);
  report.at_most("with_offsets.creep_at_rest_mm", 1000 * abs(parked.car().body.position_m.x - 100),
                 0.1);
  report.chart =
      combined_slip_chart("The gt's front tyre at 4,000 N", TyreModel::magic_formula, tyre);
  return report;
}

Report budget_tyre() {
  Report report;
  const CarSpec car = builtin_car("rally");
  const BudgetTyre<float>& curve = car.front.tyre.budget;
  const auto mu = [&](float kappa, float tangent, float load_n = 1000) {
    return steady_force_n(TyreModel::budget, car.front.tyre, {load_n, kappa, -atan(tangent)}) *
           (1 / load_n);
  };
  report.near("mu_at_peak_slip", mu(curve.peak_slip, 0).x, curve.peak_mu, 0.001);
  report.near("mu_sliding", mu(20, 0).x, curve.slide_mu, 0.001);
  report.near("mu_at_8000_n", mu(curve.peak_slip, 0, 8000).x, curve.peak_mu, 0.001);
  report.between("side_axis_over_forward_axis", mu(0, curve.peak_slip).y / curve.peak_mu, 0.5,
                 0.99);
  double reach = 0;
  for (int kappa = 0; kappa <= 20; ++kappa) {
    for (int tangent = 0; tangent <= 20; ++tangent) {
      const Vec2 both =
          mu(0.025F * static_cast<float>(kappa), 0.025F * static_cast<float>(tangent));
      keep_largest(reach, length(Vec2{both.x, both.y / curve.side_ratio}) / curve.peak_mu);
    }
  }
  report.near("farthest_force_over_ellipse", reach, 1, 0.001);

  std::array<Position, 2> ends_m{};
  double creep_mm = 0;
  for (const bool coarse : {false, true}) {
    Rig rig(flat_pad(), car, {.station_m = 100});
    rig.solver.step_s = coarse ? 0.01F : tick_s;
    rig.run(4, pedals(1));
    rig.run(3, pedals(0.3F, 0, 0.06F));
    rig.run(8, pedals(0, 1));
    ends_m[coarse ? 1 : 0] = rig.car().body.position_m;
    rig.run(10, pedals(0, 1));
    creep_mm = 1000 * length(rig.car().body.position_m - ends_m[coarse ? 1 : 0]);
  }
  const double journey_m = length(ends_m[0] - Position{100, 0, 0});
  report.at_most("at_100_hz.path_error_percent", 100 * length(ends_m[1] - ends_m[0]) / journey_m,
                 2);
  report.at_most("at_100_hz.movement_at_rest_mm", creep_mm, 0.1);
  report.chart =
      combined_slip_chart("The rally car's front tyre", TyreModel::budget, car.front.tyre);
  return report;
}

Report temperature() {
  Report report;
  const CarSpec car = builtin_car("gt");
  CarSpec without = car;
  without.front.tyre.heat.grip_loss = without.rear.tyre.heat.grip_loss = 0;
  const TyreHeat<float>& heat = car.rear.tyre.heat;

  const Series warmed = spin_then_cruise(car, "with temperature");
  const Series unchanged = spin_then_cruise(without, "switched off");
  const double hot_c = warmed.points[std::size_t{6} * ticks_per_second].y;
  report.at_least("wheelspin_heats_k", hot_c - heat.start_c, 10);
  report.at_least("cruising_cools_k", hot_c - warmed.points.back().y, 10);
  const float best_mps2 = braking_at(car, heat.best_c);
  report.between("cold.braking_lost_percent",
                 100 * (1 - braking_at(car, heat.best_c - 60) / best_mps2), 3, 30);
  report.between("hot.braking_lost_percent",
                 100 * (1 - braking_at(car, heat.best_c + 60) / best_mps2), 3, 30);
  report.exactly("switched_off.heats_k", unchanged.points.back().y - heat.start_c, 0);
  report.exactly("switched_off.cold.braking_lost_percent",
                 100 * (1 - braking_at(without, 20) / braking_at(without, heat.best_c)), 0);
  report.chart = {"Six seconds of wheelspin, then a cruise",
                  "time (s)",
                  {{"rear left tyre (deg C)", {warmed, unchanged}, {{"best grip", heat.best_c}}}}};
  return report;
}

Report relaxation() {
  Report report;
  Panel forces{.y_label = "front side force over its final value", .limits = {{"63%", 0.632}}};
  for (const float length_m : {0.35F, 0.8F}) {
    CarSpec car = builtin_car("gt");
    // Both front wheels are steered inwards at the moment of the spawn, so the body stays on its
    // line. Nothing else makes a side force.
    car.front.toe_rad = 0.003F;
    car.front.camber_rad = 0;
    car.front.tyre.formula.phy1 = 0;
    car.front.tyre.side_relaxation_m = length_m;
    Rig rig(flat_pad(), without_losses(car), {.station_m = 100, .speed_mps = 10});
    Series force{.name = fmt::format("relaxation length {} m", length_m)};
    rig.run(0.6F, [&] {
      force.points.push_back({rig.car().body.position_m.x - 100, rig.car().wheels.friction.y[1]});
      return coast;
    });
    const double settled = force.points.back().y;
    double reached_m = 0;
    for (std::size_t i = 0; i < force.points.size(); ++i) {
      ChartPoint& point = force.points[i];
      point.y /= settled;
      if (reached_m == 0 && point.y >= 0.632) {
        const ChartPoint& before = force.points[i - 1];
        reached_m = lerp(before.x, point.x, (0.632 - before.y) / (point.y - before.y));
      }
    }
    report.near(fmt::format("length_{}_m.distance_to_63_percent_m", length_m), reached_m, length_m,
                0.1);
    force.points.resize(force.points.size() / 2);
    forces.series.push_back(force);
  }
  report.chart = {"A step in the steering at 10 m/s", "distance rolled (m)", {forces}};
  return report;
}

}  // namespace chicane::lab
