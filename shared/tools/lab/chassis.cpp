// Weight transfer and the brakes.
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

/// The load that each axle has moved to its right wheel.
Vec2 side_transfer_n(const Rig& rig) {
  const Quad& load_n = rig.car().wheels.load_n;
  return {(load_n[1] - load_n[0]) / 2, (load_n[3] - load_n[2]) / 2};
}

Rig cornering(const CarSpec& car, float wheel_rad) {
  Rig rig(flat_pad(), car, {.station_m = 1000, .speed_mps = 20});
  rig.run(8, [&] { return rig.cruise(20, rig.steer_for(wheel_rad)); });
  return rig;
}

float front_share_of_roll(const CarSpec& car) {
  const Vec2 transfer_n = side_transfer_n(cornering(car, 0.06F));
  return transfer_n.x / (transfer_n.x + transfer_n.y);
}

/// How tightly the car is turning 0.7 s after turning in.
float turn_in_per_m(float brake) {
  Rig rig(flat_pad(), builtin_car("gt"), {.station_m = 1000, .speed_mps = 30});
  rig.run(0.7F, pedals(0, brake, rig.steer_for(0.035F)).with(Button::clutch));
  return rig.yaw_rate_radps() / rig.speed_mps();
}

struct Stop {
  Series wheel_mps;
  double distance_m = 0;
  double deepest_slip = 0;
  double turned_deg = 0;
};

Stop stop_from_100_kph(bool with_abs, float steer) {
  Rig rig(flat_pad(), builtin_car("gt"), {.station_m = 1000, .speed_mps = 100 / 3.6F});
  Stop stop{.wheel_mps = {.name = with_abs ? "with ABS" : "without"}};
  while (rig.speed_mps() > 0.1F && rig.time_s() < 10) {
    rig.step(pedals(0, 1, rig.time_s() > 0.3F ? steer : 0).with(Button::abs_off, !with_abs));
    const float wheel_mps = rig.car().wheels.spin_radps[0] * rig.model().tyres().radius_m[0];
    stop.wheel_mps.points.push_back({rig.time_s(), wheel_mps});
    stop.distance_m += rig.speed_mps() * tick_s;
    if (rig.speed_mps() > 5) {
      keep_largest(stop.deepest_slip, 1 - wheel_mps / rig.speed_mps());
      const Vec3& velocity_mps = rig.car().body.velocity_mps;
      stop.turned_deg = abs(atan2(velocity_mps.y, velocity_mps.x)) / rad_per_deg;
    }
  }
  return stop;
}

}  // namespace

Report weight_transfer() {
  const CarSpec car = without_losses(builtin_car("gt"));
  const ChassisSpec& chassis = car.chassis;
  const float tipping_kgm = chassis.mass_kg * chassis.cg_height_m;
  const float track_m = (car.front.track_m + car.rear.track_m) / 2;
  Series lengthwise{.name = "to the front, braking", .style = SeriesStyle::dots};
  Series sideways{.name = "to the outside, cornering", .style = SeriesStyle::dots};
  double length_error = 0;
  double side_error = 0;
  for (const float effort : {0.2F, 0.4F, 0.6F, 0.8F, 1.0F}) {
    Rig braking(flat_pad(), car, {.station_m = 100, .speed_mps = 50});
    braking.run(2, pedals(0, 0.55F * effort).with(Button::clutch));
    const float forward_n =
        2 * (braking.car().wheels.load_n[0] - braking.model().suspension().rest_load_n[0]);
    const float slowing_mps2 = -braking.acceleration_mps2().x;
    lengthwise.points.push_back({slowing_mps2, forward_n});
    keep_largest(length_error,
                 abs(forward_n / (tipping_kgm * slowing_mps2 / chassis.wheelbase_m) - 1));

    const Rig turning = cornering(car, 0.09F * effort);
    const Vec2 outward_n = side_transfer_n(turning);
    sideways.points.push_back({turning.acceleration_mps2().y, outward_n.x + outward_n.y});
    keep_largest(side_error, abs((outward_n.x + outward_n.y) /
                                     (tipping_kgm * turning.acceleration_mps2().y / track_m) -
                                 1));
  }

  CarSpec stiffer = car;
  stiffer.front.anti_roll_n_per_m *= 2;
  Report report;
  report.at_most("lengthwise_error_percent", 100 * length_error, 3);
  report.at_most("sideways_error_percent", 100 * side_error, 3);
  report.at_least("braking_loads_front_n", lengthwise.points.back().y, 1000);
  report.at_least("doubled_front_bar.gain_in_share_percent",
                  100 * (front_share_of_roll(stiffer) - front_share_of_roll(car)), 5);
  report.at_least("trail_braking.curvature_over_coasting", turn_in_per_m(0.2F) / turn_in_per_m(0),
                  1.05);
  const auto formula = [&](const char* name, float base_m) {
    return Series{name, {{0, 0}, {13, 13 * tipping_kgm / base_m}}, SeriesStyle::dashed};
  };
  report.chart = {"Weight transfer in the gt",
                  "acceleration (m/s^2)",
                  {{"load moved (N)",
                    {lengthwise, sideways, formula("m a h / wheelbase", chassis.wheelbase_m),
                     formula("m a h / track", track_m)}}}};
  return report;
}

Report anti_lock() {
  const Stop with = stop_from_100_kph(true, 0);
  const Stop without = stop_from_100_kph(false, 0);
  Report report;
  report.between("abs_on.stop_m", with.distance_m, 22, 35);
  report.at_most("abs_on.deepest_slip", with.deepest_slip, 0.2);
  report.at_least("abs_off.deepest_slip", without.deepest_slip, 0.99);
  report.at_least("abs_off.longer_stop_percent", 100 * (without.distance_m / with.distance_m - 1),
                  5);
  report.at_least("abs_on.steered_turn_deg", stop_from_100_kph(true, 0.3F).turned_deg, 20);
  report.at_most("abs_off.steered_turn_deg", stop_from_100_kph(false, 0.3F).turned_deg, 3);
  report.chart = {"The gt stops from 100 km/h",
                  "time (s)",
                  {{"front tread's speed (m/s)", {with.wheel_mps, without.wheel_mps}}}};
  return report;
}

}  // namespace chicane::lab
