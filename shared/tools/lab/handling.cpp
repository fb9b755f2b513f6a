// At and beyond the limit of grip, with a driver who only steers into the slide.
#include <algorithm>
#include <utility>

#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

constexpr float pad_radius_m = 14;

float slide_deg(const Rig& rig) {
  return -rig.body_slip_rad() / rad_per_deg;
}

float grip_of(Surface surface) {
  return static_cast<float>(usual_surfaces[static_cast<std::size_t>(surface)].grip) * surface_step;
}

float peak_mu(const CarSpec& car) {
  const TyreSpec& tyre = car.front.tyre;
  return car.tyre_model == TyreModel::budget ? tyre.budget.peak_mu * tyre.budget.side_ratio
                                             : tyre.formula.pdy1;
}

/// Circling to the left at three quarters of the grip, in the gear for that speed.
struct SkidPad {
  Rig rig;
  float speed_mps;
  float wheel_rad;

  SkidPad(const CarSpec& car, Surface surface)
      : rig(flat_pad(surface), car, {}),
        speed_mps(sqrt(0.75F * peak_mu(car) * grip_of(surface) * gravity_mps2 * pad_radius_m)),
        wheel_rad(car.chassis.wheelbase_m / pad_radius_m) {
    rig.place(0, {.station_m = 1000, .speed_mps = speed_mps});
    rig.run(8, [&] { return rig.cruise(speed_mps, rig.steer_for(circling_rad())); });
  }

  /// Call once a tick. It steers by the yaw rate that the circle needs.
  float circling_rad() {
    const float short_radps = rig.speed_mps() / pad_radius_m - rig.yaw_rate_radps();
    wheel_rad += 0.3F * short_radps * tick_s;
    return wheel_rad;
  }
};

struct Slide {
  Series angle_deg;
  double peak_deg = 0;
  double fastest_degps = 0;
  double recovery_s = 0;
};

/// The throttle rises until the tail is 10 degrees out, while the wheel turns a little into
/// the slide, as it does by itself in a real car. A quarter of a second later, as a person would,
/// the driver eases off and steers into the slide.
Slide provoke(const CarSpec& car, Surface surface, std::string name) {
  constexpr float noticed_deg = 10;
  constexpr float reaction_s = 0.25F;
  constexpr float recovered_deg = 5;

  SkidPad pad(car, surface);
  Rig& rig = pad.rig;
  Slide slide{.angle_deg = {.name = std::move(name)}};
  const float start_s = rig.time_s();
  const auto drive = [&](float throttle, float wheel_rad) {
    const float before_deg = slide_deg(rig);
    rig.step(
        pedals(throttle, 0, rig.steer_for(wheel_rad)).with(Button::tcs_off).with(Button::manual));
    slide.angle_deg.points.push_back({rig.time_s() - start_s, slide_deg(rig)});
    keep_largest(slide.peak_deg, abs(slide_deg(rig)));
    keep_largest(slide.fastest_degps, (slide_deg(rig) - before_deg) / tick_s);
  };

  const float cruising = static_cast<float>(rig.frame.inputs[0].throttle) / full_pedal;
  // The driving force rises at the same rate whatever the car's power, and gently on gravel.
  const float full_n = engine_torque_nm(car.engine, rig.car().engine_radps) *
                       overall_ratio(car.gearbox, rig.car().gear) / car.rear.tyre.radius_m;
  const float rise_per_s = 0.4F * square(grip_of(surface)) * grip_of(surface) *
                           car.chassis.mass_kg * gravity_mps2 / full_n;

  const auto trailing_rad = [&] { return pad.wheel_rad + 0.3F * min(rig.body_slip_rad(), 0); };
  float throttle = cruising;
  while (slide_deg(rig) < noticed_deg && rig.time_s() < start_s + 8) {
    throttle += rise_per_s * tick_s;
    drive(throttle, trailing_rad());
  }
  for (const float until_s = rig.time_s() + reaction_s; rig.time_s() < until_s;) {
    drive(throttle, trailing_rad());
  }
  for (const float eased_s = rig.time_s(); rig.time_s() < eased_s + 4;) {
    drive(cruising, pad.wheel_rad / 2 + rig.body_slip_rad());
    slide.recovery_s =
        abs(slide_deg(rig)) < recovered_deg ? slide.recovery_s : rig.time_s() - eased_s;
  }
  return slide;
}

/// Changes the rear tyres only.
CarSpec with_fall_off(CarSpec car, float slide_share, float fall_off) {
  BudgetTyre<float>& tyre = car.rear.tyre.budget;
  tyre.slide_mu = tyre.peak_mu * slide_share;
  tyre.fall_off = fall_off;
  return car;
}

/// The largest error in following a lane change at half the grip, and the largest slide.
Vec2 lane_change(const CarSpec& car, Surface surface) {
  constexpr float speed_mps = 20;
  constexpr float shift_m = 3.5F;
  // Half a cosine wave, whose peak acceleration is half of what the tyres can give.
  const float length_m =
      pi * speed_mps * sqrt(shift_m / (peak_mu(car) * grip_of(surface) * gravity_mps2));
  const auto lane_m = [&](float station_m) {
    return shift_m / 2 * (1 - cos(pi * saturate((station_m - 150) / length_m)));
  };

  Rig rig(flat_pad(surface), car, {.station_m = 100, .speed_mps = speed_mps});
  Vec2 worst{};
  rig.run(14, [&] {
    const TrackPoint& place = rig.car().place;
    worst = {max(worst.x, abs(place.offset_m - lane_m(place.station_m))),
             max(worst.y, abs(slide_deg(rig)))};
    return rig.cruise(speed_mps, rig.steer_to(lane_m(place.station_m + 0.9F * speed_mps)));
  });
  rig.run(25, [&] { return pedals(0, 1, rig.speed_mps() > 3 ? rig.steer_to(shift_m) : 0); });
  return {max(worst.x, abs(rig.car().place.offset_m - shift_m)) + rig.speed_mps(), worst.y};
}

float deceleration_mps2(Surface surface, Input input) {
  Rig rig(flat_pad(surface), without_losses(builtin_car("gt")),
          {.station_m = 100, .speed_mps = 25});
  rig.run(0.4F, input);
  const float before_mps = rig.speed_mps();
  rig.run(0.5F, input);
  return (before_mps - rig.speed_mps()) / 0.5F;
}

struct Drift {
  Series angle_deg;
  Series speed_mps;
  double least_deg = 180;
  double most_deg = 0;
  double mean_steer_deg = 0;
  double mean_speed_mps = 0;
};

/// Turns in under a fixed throttle, in second gear, and steers to hold a slide of 38 degrees. The
/// figures are for the 10 s after the first 3.
Drift hold_drift(const CarSpec& car, float throttle, bool tcs, const std::string& name) {
  constexpr float wanted_deg = 38;
  constexpr float most_inward_rad = 0.25F;

  Rig rig(flat_pad(), car, {.station_m = 1000, .speed_mps = 14});
  rig.car().gear = 2;
  Drift drift{{.name = name}, {.name = name}};
  float last_deg = 0;
  rig.run(13, [&] {
    const float angle_deg = slide_deg(rig);
    const float rate_degps = (angle_deg - std::exchange(last_deg, angle_deg)) / tick_s;
    drift.angle_deg.points.push_back({rig.time_s(), angle_deg});
    drift.speed_mps.points.push_back({rig.time_s(), rig.speed_mps()});
    if (rig.time_s() >= 3) {
      drift.least_deg = min(drift.least_deg, angle_deg);
      keep_largest(drift.most_deg, angle_deg);
      drift.mean_steer_deg += rig.car().steer_rad / rad_per_deg * tick_s / 10;
      drift.mean_speed_mps += rig.speed_mps() * tick_s / 10;
    }
    const float wheel_deg = 8 - angle_deg + 0.6F * (wanted_deg - angle_deg) - 0.15F * rate_degps;
    return pedals(throttle, 0, rig.steer_for(min(wheel_deg * rad_per_deg, most_inward_rad)))
        .with(Button::tcs_off, !tcs)
        .with(Button::manual);
  });
  return drift;
}

/// The rear axle's share of the driving force, with the rest of the car's resistance taken away.
double rear_torque_share(const CarSpec& car) {
  Rig rig(flat_pad(), without_losses(car), {.station_m = 100, .speed_mps = 25});
  rig.run(1, pedals(0.5F));
  const float spin_up_radps2 = rig.acceleration_mps2().x / car.rear.tyre.radius_m;
  const auto torque_nm = [&](std::size_t wheel, const AxleSpec& axle) {
    const Wheels<Quad>& wheels = rig.car().wheels;
    return wheels.friction.x[wheel] * wheels.load_n[wheel] * axle.tyre.radius_m +
           axle.wheel_inertia_kgm2 * spin_up_radps2;
  };
  return torque_nm(2, car.rear) / (torque_nm(0, car.front) + torque_nm(2, car.rear));
}

}  // namespace

Report breakaway() {
  Report report;
  report.chart = {"Too much throttle on a skid pad, then easing off", "time (s)"};
  for (const Surface surface : {Surface::asphalt, Surface::gravel}) {
    const std::string_view on = surface_names[static_cast<std::size_t>(surface)];
    Panel panel{fmt::format("slide on {} (deg)", on)};
    for (const char* name : car_names) {
      const Slide slide = provoke(builtin_car(name), surface, name);
      report.between(fmt::format("{}.{}.peak_slide_deg", name, on), slide.peak_deg, 10, 40);
      report.at_most(fmt::format("{}.{}.fastest_growth_degps", name, on), slide.fastest_degps, 60);
      report.at_most(fmt::format("{}.{}.recovery_s", name, on), slide.recovery_s, 2.5);
      panel.series.push_back(slide.angle_deg);
    }
    report.chart.panels.push_back(panel);
  }

  const CarSpec rally = builtin_car("rally");
  const Slide tuned = provoke(rally, Surface::gravel, "rally");
  const Slide steep = provoke(with_fall_off(rally, 0.5F, 5), Surface::gravel, "fall-off too steep");
  const Slide flat = provoke(with_fall_off(rally, 1, 0), Surface::gravel, "fall-off too flat");
  report.at_least("too_steep.growth_over_tuned", steep.fastest_degps / tuned.fastest_degps, 1.3);
  report.at_most("too_flat.growth_over_tuned", flat.fastest_degps / tuned.fastest_degps, 0.95);
  // The rest of a spin would dwarf the other two.
  Series spin = steep.angle_deg;
  spin.points.erase(
      std::ranges::find_if(spin.points, [](ChartPoint point) { return point.y > 50; }),
      spin.points.end());
  report.chart.panels.push_back({"rally on gravel (deg)", {tuned.angle_deg, spin, flat.angle_deg}});
  return report;
}

Report surfaces() {
  Report report;
  const Input locked = pedals(0, 1).with(Button::abs_off).with(Button::clutch);
  const float on_asphalt_mps2 = deceleration_mps2(Surface::asphalt, locked);
  Panel speeds{"speed (m/s)"};
  for (std::size_t index = 0; index < surface_count; ++index) {
    const auto surface = static_cast<Surface>(index);
    const std::string_view name = surface_names[index];
    if (surface != Surface::asphalt) {
      report.near(fmt::format("{}.grip_over_asphalt", name),
                  deceleration_mps2(surface, locked) / on_asphalt_mps2, grip_of(surface), 0.06);
    }
    const float drag = static_cast<float>(usual_surfaces[index].drag) * surface_step;
    report.between(fmt::format("{}.rolling_drag_g", name),
                   deceleration_mps2(surface, coast) / gravity_mps2, 0.9 * drag, drag + 0.001);

    Vec2 worst{};
    for (const char* car : car_names) {
      const Vec2 errors = lane_change(builtin_car(car), surface);
      worst = {max(errors.x, worst.x), max(errors.y, worst.y)};
    }
    report.at_most(fmt::format("{}.lane_change.worst_error_m", name), worst.x, 1);
    report.at_most(fmt::format("{}.lane_change.worst_slide_deg", name), worst.y, 6);

    Rig rig(flat_pad(surface), builtin_car("gt"), {.station_m = 100, .speed_mps = 25});
    Series speed{.name = std::string(name)};
    rig.run(5, [&] {
      speed.points.push_back({rig.time_s(), rig.speed_mps()});
      return pedals(0, 1);
    });
    speeds.series.push_back(speed);
  }
  report.chart = {"The gt brakes on each surface", "time (s)", {speeds}};
  return report;
}

Report drift() {
  constexpr float throttle = 0.65F;
  const CarSpec car = builtin_car("drift");
  CarSpec rear_drive = car;
  rear_drive.gearbox.rear_share = 1;
  const Drift sliding = hold_drift(car, throttle, false, "TCS off");
  const Drift gripped = hold_drift(car, throttle, true, "TCS on");
  const Drift flat_out = hold_drift(car, 1, false, "full throttle, 80% rear");
  const Drift all_rear = hold_drift(rear_drive, 1, false, "full throttle, all rear");

  Report report;
  report.near("rear_torque_share", rear_torque_share(car), 0.8, 0.01);
  report.at_least("tcs_off.least_slide_deg", sliding.least_deg, 20);
  report.at_most("tcs_off.most_slide_deg", sliding.most_deg, 45);
  report.at_least("tcs_off.counter_steer_deg", -sliding.mean_steer_deg, 5);
  report.at_most("tcs_on.most_slide_deg", gripped.most_deg, 8);
  report.at_least("full_throttle.headway_over_all_rear",
                  flat_out.mean_speed_mps / all_rear.mean_speed_mps, 1.05);
  report.chart = {"The drift car in second gear", "time (s)", {{"slide (deg)"}, {"speed (m/s)"}}};
  for (const Drift* run : {&sliding, &gripped, &flat_out, &all_rear}) {
    report.chart.panels[0].series.push_back(run->angle_deg);
    report.chart.panels[1].series.push_back(run->speed_mps);
  }
  return report;
}

}  // namespace chicane::lab
