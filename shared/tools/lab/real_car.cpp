// Chicane's Dallara AV-21 against a published model of that car, not against a measured car. The
// model's limits are the g-g diagram in TUMRT/sampling_based_3D_local_planning.
#include "shared/formats/content/cars/car_file.hpp"
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

struct Limits {
  float speed_mps;
  float cornering_mps2;
  float braking_mps2;
};

constexpr std::array<Limits, 3> published{
    {{20, 14.4F, 15.8F}, {50, 17.4F, 21.0F}, {80, 22.2F, 30.2F}}};
/// Where the model's drag uses all its power.
constexpr float published_top_kph = 335;

constexpr std::array<std::pair<std::string_view, std::string_view>, 1> car_files{{
#include "embedded/lab_cars.inc"
}};

/// Winds on the steering slowly at a steady speed, until the car will turn no harder.
double cornering_limit_mps2(const CarSpec& car, float speed_mps) {
  Rig rig(flat_pad(), car, {.station_m = 1000, .offset_m = -450, .speed_mps = speed_mps});
  rig.run(5, [&] { return rig.cruise(speed_mps); });
  const float full_rad = car.chassis.wheelbase_m * 25 / square(speed_mps) + 0.03F;
  double most_mps2 = 0;
  constexpr int winding_ticks = 10 * ticks_per_second;
  for (int tick = 0; tick < winding_ticks && abs(rig.body_slip_rad()) < 0.15F; ++tick) {
    const float share = static_cast<float>(tick) / winding_ticks;
    rig.step(rig.cruise(speed_mps, rig.steer_for(share * full_rad)));
    keep_largest(most_mps2,
                 abs(rig.speed_mps() / speed_mps - 1) < 0.03F ? rig.acceleration_mps2().y : 0);
  }
  return most_mps2;
}

double braking_limit_mps2(const CarSpec& car, float speed_mps) {
  Rig rig(flat_pad(), car, {.station_m = 100, .speed_mps = speed_mps + 12});
  while (rig.speed_mps() > speed_mps) {
    rig.step(pedals(0, 1).with(Button::clutch));
  }
  return -rig.acceleration_mps2().x;
}

}  // namespace

Report real_car() {
  const CarSpec car = *parse_car(car_files.front().second);
  Report report;
  Panel panel{"limit (m/s^2)",
              {{"cornering, Chicane"},
               {"braking, Chicane"},
               {"cornering, published model", {}, SeriesStyle::dots},
               {"braking, published model", {}, SeriesStyle::dots}}};
  for (const auto& [speed_mps, cornering_mps2, braking_mps2] : published) {
    const std::array<double, 4> values{cornering_limit_mps2(car, speed_mps),
                                       braking_limit_mps2(car, speed_mps), cornering_mps2,
                                       braking_mps2};
    report.near(fmt::format("at_{}_mps.cornering_mps2", speed_mps), values[0], cornering_mps2, 0.1);
    report.near(fmt::format("at_{}_mps.braking_mps2", speed_mps), values[1], braking_mps2, 0.1);
    for (std::size_t i = 0; i < values.size(); ++i) {
      panel.series[i].points.push_back({speed_mps, values[i]});
    }
  }
  Rig rig(flat_pad(), car, {.station_m = 100});
  rig.run(90, pedals(1));
  report.near("top_speed_kph", 3.6 * rig.speed_mps(), published_top_kph, 0.03);
  report.chart = {
      "The Dallara AV-21 against a published model, not a measured car", "speed (m/s)", {panel}};
  return report;
}

}  // namespace chicane::lab
