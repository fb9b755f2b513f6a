// Drag, downforce, the slipstream, and the buttons that work against the air.
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

constexpr float mps_per_mph = 0.44704F;

float pressure_pa(float speed_mps) {
  return air_density_kgpm3 / 2 * square(speed_mps);
}

float downforce_n(const Rig& rig) {
  return rig.total_load_n() - rig.model().spec().chassis.mass_kg * gravity_mps2;
}

Rig cruising(const CarSpec& car, float speed_mps) {
  Rig rig(flat_pad(), car, {.station_m = 100, .speed_mps = speed_mps});
  rig.run(10, [&] { return rig.cruise(speed_mps); });
  return rig;
}

/// The downforce over what the plain coefficient would give.
float ground_effect(const Rig& rig, float air_n) {
  const CarSpec& car = rig.model().spec();
  return air_n / (pressure_pa(rig.speed_mps()) * (car.front.lift_area_m2 + car.rear.lift_area_m2));
}

/// The ground effect in a turn of 300 m radius that is banked by 24 degrees.
float banked_ground_effect(const CarSpec& car, float speed_mps) {
  constexpr float bank = 0.45F;
  Rig rig(uniform_stadium({.straight_m = 0, .radius_m = 300}, {.bank = -bank}), car,
          {.speed_mps = speed_mps});
  rig.run(15, [&] { return rig.cruise(speed_mps, rig.steer_to(0)); });
  const float turning_mps2 = square(rig.speed_mps()) / (300 - rig.car().place.offset_m);
  const float pressing_mps2 = (gravity_mps2 + bank * turning_mps2) / sqrt(1 + square(bank));
  return ground_effect(rig, rig.total_load_n() - car.chassis.mass_kg * pressing_mps2);
}

/// The drag on the first car, from one step with its wheels off the ground.
float drag_n(Rig rig, Input input = coast) {
  for (CarState& car : rig.world.state.cars) {
    car.body.position_m.z += 1;
  }
  rig.step(input);
  rig.step(input);
  return -rig.acceleration_mps2().x * rig.model().spec().chassis.mass_kg;
}

/// A formula car at 60 m/s, and others placed relative to it.
Rig convoy(std::initializer_list<Placement> others) {
  Rig rig(flat_pad(), builtin_car("formula"), {.station_m = 1000, .speed_mps = 60}, {.seats = 3});
  std::uint32_t seat = 0;
  for (Placement other : others) {
    other.station_m += 1000;
    rig.place(++seat, other);
  }
  rig.step(coast);
  return rig;
}

float wake_behind(std::initializer_list<Placement> others) {
  return convoy(others).car().wake;
}

float recharge_w(Rig rig) {
  rig.car().boost_j = 0;
  rig.step(coast);
  return rig.car().boost_j / tick_s;
}

/// The follower's lead over an equal car, both flat out. It pulls out when it gets close.
Series slingshot(float lane_m, std::string name) {
  Rig rig(flat_pad(), builtin_car("gt"), {.station_m = 100, .offset_m = lane_m, .speed_mps = 75},
          {.seats = 2});
  rig.place(1, {.station_m = 125, .speed_mps = 75});
  Series lead{.name = std::move(name)};
  rig.run(40, [&] {
    const float lead_m = rig.car().place.station_m - rig.car(1).place.station_m;
    lead.points.push_back({rig.time_s(), lead_m});
    lane_m = lane_m == 0 && lead_m > -9 ? 3 : lane_m;
    rig.frame.inputs[1] = pedals(1, 0, rig.steer_to(0, 1));
    return pedals(1, 0, rig.steer_to(lane_m));
  });
  return lead;
}

double highest(const Series& series) {
  double value = series.points.front().y;
  for (const ChartPoint& point : series.points) {
    keep_largest(value, point.y);
  }
  return value;
}

Series sprint(Rig& rig, Input input, std::string name) {
  Series speed{.name = std::move(name)};
  rig.run(12, [&] {
    speed.points.push_back({rig.time_s(), rig.speed_mps()});
    return input;
  });
  return speed;
}

}  // namespace

Report downforce() {
  Report report;
  const CarSpec hyper = builtin_car("hyper");
  CarSpec plain = hyper;
  plain.aero.ground_effect = 1;
  const Rig at_60 = cruising(plain, 60);
  report.near("drag_over_formula",
              drag_n(at_60) / (pressure_pa(at_60.speed_mps()) * plain.aero.drag_area_m2), 1, 0.01);
  report.near("downforce_over_formula", ground_effect(at_60, downforce_n(at_60)), 1, 0.01);
  // The tyres push against the drag from below it, which moves load to the rear.
  const float front_n =
      2 * (at_60.car().wheels.load_n[0] - at_60.model().suspension().rest_load_n[0]) +
      drag_n(at_60) * plain.chassis.cg_height_m / plain.chassis.wheelbase_m;
  report.near("front_share", front_n / downforce_n(at_60),
              plain.front.lift_area_m2 / (plain.front.lift_area_m2 + plain.rear.lift_area_m2),
              0.03);

  const Rig level = cruising(hyper, 60);
  const Rig at_250 = cruising(hyper, 250 * mps_per_mph);
  const Rig at_280 = cruising(hyper, 280 * mps_per_mph);
  const float level_effect = ground_effect(level, downforce_n(level));
  report.between("at_60_mps.ground_effect", level_effect, 1.02, 1.3);
  report.at_least("at_60_mps.banking_adds_ground_effect",
                  banked_ground_effect(hyper, 60) - level_effect, 0.05);
  report.near("at_280_mph.ground_effect", ground_effect(at_280, downforce_n(at_280)), 1.45, 0.01);
  report.at_least("at_250_mph.downforce_kg", downforce_n(at_250) / gravity_mps2, 1250);
  report.at_least("at_250_mph.downforce_over_weight",
                  downforce_n(at_250) / gravity_mps2 / hyper.chassis.mass_kg, 1);

  Rig rig(flat_pad(), hyper, {.station_m = 100});
  rig.run(60, pedals(1));
  report.at_least("top_speed_mps", rig.speed_mps(), 127.4);

  Panel panel{"downforce (kg)",
              {{"with ground effect"}, {"without"}},
              {{"the car's mass", hyper.chassis.mass_kg}}};
  for (int speed_mps = 10; speed_mps <= 120; speed_mps += 10) {
    for (const bool with : {true, false}) {
      const Rig steady = cruising(with ? hyper : plain, static_cast<float>(speed_mps));
      panel.series[with ? 0 : 1].points.push_back(
          {steady.speed_mps(), downforce_n(steady) / gravity_mps2});
    }
  }
  report.chart = {"The hyper car's downforce", "speed (m/s)", {panel}};
  return report;
}

Report slipstream() {
  Report report;
  const Placement ahead{.station_m = 15, .speed_mps = 60};
  const Rig towed = convoy({ahead});
  const float wake = towed.car().wake;
  report.near("at_15_m.intensity", wake, 1 - 15.0 / 45, 0.002);
  const float distance_m = length(Vec2{20, 7});
  report.near("at_20_m_and_7_aside.intensity", wake_behind({{20, 7, 0, 60}}),
              (1 - distance_m / 45) * 20 / distance_m, 0.002);
  report.near("drag_cut_over_intensity", (1 - drag_n(towed) / drag_n(convoy({}))) / wake, 0.38,
              0.02);
  report.near("recharge_gain_over_intensity",
              (recharge_w(towed) / recharge_w(convoy({})) - 1) / wake, 1.5, 0.002);
  report.near("two_ahead.intensity_over_nearest", wake_behind({ahead, {30, 0, 0, 60}}) / wake, 1,
              1e-4);
  report.exactly("at_46_m.intensity", wake_behind({{46, 0, 0, 60}}), 0);
  report.exactly("outside_cone.intensity", wake_behind({{20, 8.7F, 0, 60}}), 0);
  report.exactly("behind.intensity", wake_behind({{-15, 0, 0, 60}}), 0);
  report.exactly("oncoming.intensity", wake_behind({{20, 0, pi, 60}}), 0);
  report.exactly("parked.intensity", wake_behind({{20, 0, 0, 0}}), 0);

  const Series in_tow = slingshot(0, "from the slipstream");
  const Series in_clean_air = slingshot(30, "in clean air");
  report.at_least("slingshot.best_lead_m", highest(in_tow), builtin_car("gt").chassis.length_m);
  report.at_most("in_clean_air.best_lead_m", highest(in_clean_air), -24);
  report.chart = {"One gt follows another, both flat out",
                  "time (s)",
                  {{"the follower's lead (m)", {in_tow, in_clean_air}}}};
  return report;
}

Report boost() {
  const CarSpec car = builtin_car("formula");
  const Rig start(flat_pad(), car, {.station_m = 100, .speed_mps = 60});
  std::array<Rig, 3> rigs{start, start, start};
  const Series plain = sprint(rigs[0], pedals(1), "neither");
  const Series boosted = sprint(rigs[1], pedals(1).with(Button::boost), "boost");
  const Series opened = sprint(rigs[2], pedals(1).with(Button::drs), "DRS");

  Report report;
  const std::size_t after_5_s = std::size_t{5} * ticks_per_second;
  report.at_least("boost.gain_in_5_s_mps", boosted.points[after_5_s].y - plain.points[after_5_s].y,
                  2);
  report.exactly("boost.left_after_12_s_j", rigs[1].car().boost_j, 0);
  rigs[1].run(2, pedals(1));
  report.near("boost.recharge_w", rigs[1].car().boost_j / 2, car.boost.recharge_w, 0.001);
  Rig spending = start;
  spending.run(2, pedals(1).with(Button::boost));
  report.near("boost.spends_w", (car.boost.capacity_j - spending.car().boost_j) / 2,
              car.boost.power_w, 0.001);

  report.at_least("drs.gain_in_12_s_mps", rigs[2].speed_mps() - rigs[0].speed_mps(), 2);
  report.near("drs.drag_cut", 1 - drag_n(start, coast.with(Button::drs)) / drag_n(start),
              car.aero.drs_drag_cut, 0.03);
  const auto rear_n = [&](Input input) {
    Rig rig = start;
    rig.run(0.4F, input);
    return rig.car().wheels.load_n[2];
  };
  report.at_most("drs.rear_load_over_closed", rear_n(coast.with(Button::drs)) / rear_n(coast),
                 0.95);
  report.exactly("drs.braking.rear_load_over_closed",
                 rear_n(pedals(0, 0.1F).with(Button::drs)) / rear_n(pedals(0, 0.1F)), 1);
  report.chart = {"The formula car, flat out from 60 m/s",
                  "time (s)",
                  {{"speed (m/s)", {plain, boosted, opened}}}};
  return report;
}

}  // namespace chicane::lab
