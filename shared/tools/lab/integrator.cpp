// The integrator's order, and that uneven ground gives a car no energy.
#include <cmath>

#include "shared/physics/world/snapshot.hpp"
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

/// Where the front of the car is after a smooth motion, in steps of 1/15 s.
Position nose_after(const Rig& start, float seconds, std::uint32_t iterations) {
  Rig rig = start;
  rig.solver = {.step_s = 1.0F / 15, .iterations = iterations};
  rig.run(seconds, coast);
  return displaced(rig.car().body.position_m, axes_of(rig.car().body.orientation).forward * 2);
}

Series convergence(Report& report, const std::string& name, const Rig& start, float seconds) {
  const Position exact_m = nose_after(start, seconds, 64);
  Series errors{.name = name};
  for (const std::uint32_t iterations : {1U, 2U, 4U, 8U}) {
    errors.points.push_back(
        {1000.0 / 15 / iterations, length(nose_after(start, seconds, iterations) - exact_m)});
  }
  report.between(name + ".order", std::log2(errors.points.front().y / errors.points.back().y) / 3,
                 1.8, 2.3);
  return errors;
}

/// The share of steps at which a signal turns round by more than its noise. Near 1, it rings at
/// the rate of the solver.
double zigzag_share(const Series& signal, double noise) {
  const std::vector<ChartPoint>& points = signal.points;
  double turns = 0;
  for (std::size_t i = 3; i < points.size(); ++i) {
    const auto change = [&](std::size_t back) {
      return points[i - back].y - points[i - back - 1].y;
    };
    const bool alternates = change(0) * change(1) < 0 && change(1) * change(2) < 0;
    turns += alternates && std::abs(change(1)) > noise ? 1 : 0;
  }
  return turns / static_cast<double>(points.size());
}

/// The largest change of a wheel's load in one of the next ticks, as a share of its load at rest.
double load_jump_percent(Rig& rig) {
  double largest = 0;
  rig.step(coast);
  for (int tick = 0; tick < 60; ++tick) {
    const Quad before_n = rig.car().wheels.load_n;
    rig.step(coast);
    for (std::size_t i = 0; i < 4; ++i) {
      keep_largest(largest, 100 * abs(rig.car().wheels.load_n[i] - before_n[i]) /
                                rig.model().suspension().rest_load_n[i]);
    }
  }
  return largest;
}

void measure_spikes(Report& report) {
  const TrackRef banked = uniform_stadium({}, {.bank = -0.2F});
  double spawned = 0;
  double reset = 0;
  double restored = 0;
  for (const char* name : car_names) {
    for (const float speed_mps : {0.0F, 50.0F}) {
      Rig rig(banked, builtin_car(name), {.station_m = 100, .offset_m = 3, .speed_mps = speed_mps});
      keep_largest(spawned, load_jump_percent(rig));
      const Bytes snapshot = save_snapshot(rig.world.state);
      rig.frame.events = {{.kind = EventKind::reset}};
      keep_largest(reset, load_jump_percent(rig));
      rig.world.state = *load_snapshot(rig.world.scene, snapshot);
      keep_largest(restored, load_jump_percent(rig));
    }
  }
  report.at_most("spawn.load_jump_percent", spawned, 3);
  report.at_most("reset.load_jump_percent", reset, 3);
  report.at_most("restore.load_jump_percent", restored, 3);
}

/// Coasts, and gives the most that the energy ever rose, as a share of what the car brought.
double energy_rise_percent(Rig rig, float seconds, const std::function<float(const Rig&)>& steer) {
  const double brought_j = rig.model().spec().chassis.mass_kg * square(rig.speed_mps()) / 2;
  RiseMeter energy;
  rig.run(seconds, [&] {
    energy.add(rig.energy_j());
    return pedals(0, 0, steer(rig)).with(Button::clutch);
  });
  return 100 * energy.rise() / brought_j;
}

TrackRef kerbed_road() {
  return uniform_stadium({}, {.half_width_m = 6, .kerb_m = 1.2F, .run_off_m = 30});
}

/// The front left wheel's load while it runs along the top of a kerb.
Series rumble(float speed_mps) {
  const CarSpec car = builtin_car("gt");
  const float offset_m = 6.6F - car.front.track_m / 2;
  Rig rig(kerbed_road(), car, {.station_m = 20, .offset_m = offset_m, .speed_mps = speed_mps});
  const auto driver = [&] { return rig.cruise(speed_mps, rig.steer_to(offset_m)); };
  rig.run(1, driver);
  Series load{.name = fmt::format("{} m/s", speed_mps)};
  const double start_m = rig.car().body.position_m.x;
  while (rig.car().body.position_m.x < start_m + 8) {
    rig.step(driver());
    load.points.push_back({rig.car().body.position_m.x - start_m, rig.car().wheels.load_n[0]});
  }
  return load;
}

double variation_percent(const Series& signal) {
  double sum = 0;
  double squares = 0;
  for (const ChartPoint& point : signal.points) {
    sum += point.y;
    squares += square(point.y);
  }
  return 100 * sqrt(squares * static_cast<double>(signal.points.size()) / square(sum) - 1);
}

}  // namespace

Report heun() {
  Report report;
  Rig flight(flat_pad(), builtin_car("gt"), {.station_m = 100, .speed_mps = 30});
  flight.car().body.position_m.z += 100;
  flight.car().body.spin_radps = {1.5F, 0.4F, 0.3F};

  // With one rate in each damper and no grip, the bounce is a smooth motion.
  CarSpec soft = builtin_car("rally");
  for (AxleSpec* axle : {&soft.front, &soft.rear}) {
    axle->bump_ns_per_m = axle->rebound_ns_per_m = 800;
    axle->fast_damping = 1;
  }
  Rig bounce(flat_pad(Surface::ice), without_losses(soft), {.station_m = 100, .speed_mps = 10});
  bounce.car().body.position_m.z -= 0.05;
  report.chart = {"Error against the length of an iteration",
                  "iteration (ms)",
                  {{.y_label = "error in the nose's place (m)",
                    .series = {convergence(report, "tumbling", flight, 1),
                               convergence(report, "bouncing", bounce, 0.6F)},
                    .log_y = true}},
                  true};

  Rig whole(flat_pad(), builtin_car("gt"), {.station_m = 100, .speed_mps = 3});
  Rig parts = whole;
  whole.solver = {.step_s = 4 * tick_s, .iterations = 4};
  whole.run(2, pedals(0.3F, 0, 0.2F));
  Series spin;
  parts.run(2, [&] {
    spin.points.push_back({parts.time_s(), parts.car().wheels.spin_radps[0]});
    return pedals(0.3F, 0, 0.2F);
  });
  report.exactly("four_iterations_from_four_steps_m",
                 length(whole.car().body.position_m - parts.car().body.position_m), 0);
  report.at_most("wheel_spin_at_3_mps.zigzag_share", zigzag_share(spin, 1e-4), 0.01);
  return report;
}

Report rough_15hz() {
  const TrackRef rough = uniform_stadium({}, {.roughness_m = 0.06F, .surface = Surface::gravel});
  Report report;
  std::array<Panel, 2> panels{{{"front left compression (m)"}, {"front left spin (rad/s)"}}};
  std::array<float, 2> speeds_mps{};
  for (const bool coarse : {true, false}) {
    Rig rig(rough, builtin_car("rally"), {.station_m = 20, .speed_mps = 20});
    // Four of these are one step of 1/15 s, bit for bit, and show what happens inside it.
    rig.solver.step_s = coarse ? 1.0F / 60 : tick_s;
    Series compression{.name = coarse ? "15 Hz, 4 iterations" : "240 Hz"};
    Series spin = compression;
    rig.run(6, [&] {
      compression.points.push_back({rig.time_s(), rig.car().wheels.compression_m[0]});
      spin.points.push_back({rig.time_s(), rig.car().wheels.spin_radps[0]});
      return coast;
    });
    speeds_mps[coarse ? 0 : 1] = rig.speed_mps();
    panels[0].series.push_back(compression);
    panels[1].series.push_back(spin);
  }
  for (const float speed_mps : {5.0F, 15.0F, 30.0F}) {
    Rig rig(rough, builtin_car("rally"), {.station_m = 20, .speed_mps = speed_mps});
    rig.solver = {.step_s = 1.0F / 15, .iterations = 4};
    report.at_most(fmt::format("from_{}_mps.energy_rise_percent", speed_mps),
                   energy_rise_percent(rig, 10, [](const Rig& now) { return now.steer_to(0); }),
                   0.1);
  }
  report.at_most("damper.zigzag_share", zigzag_share(panels[0].series[0], 1e-4), 0.02);
  report.at_most("wheel_spin.zigzag_share", zigzag_share(panels[1].series[0], 1e-2), 0.02);
  report.near("speed_over_that_at_240_hz", speeds_mps[0] / speeds_mps[1], 1, 0.03);
  report.chart = {"The rally car coasts over rough gravel", "time (s)", {panels[0], panels[1]}};
  return report;
}

Report landing() {
  Report report;
  Rig fall(flat_pad(), builtin_car("gt"), {.station_m = 100});
  fall.car().body.position_m.z += 5;
  fall.run(0.5F, coast);
  report.near("fall_mps2", -fall.car().body.velocity_mps.z / 0.5, gravity_mps2, 0.002);

  Panel loads{"load on the tyres over the weight"};
  for (const char* name : car_names) {
    Rig rig(flat_pad(), without_losses(builtin_car(name)), {.station_m = 100, .speed_mps = 25});
    rig.car().body.position_m.z += 1;
    rig.car().wheels.spin_radps = {};
    do {
      rig.step(coast);
    } while (rig.airborne());
    const float landed_s = rig.time_s();
    double settled_s = 0;
    Series load{.name = name};
    rig.run(2, [&] {
      const float share = rig.total_load_n() / (rig.model().spec().chassis.mass_kg * gravity_mps2);
      const bool grips =
          abs(rig.car().wheels.slip.x[0]) < 0.02F && abs(rig.car().wheels.slip.x[3]) < 0.02F;
      settled_s = grips && abs(share - 1) < 0.05F ? settled_s : rig.time_s() - landed_s;
      load.points.push_back({rig.time_s() - landed_s, share});
      return coast;
    });
    report.at_most(fmt::format("{}.settles_s", name), settled_s, 1);
    loads.series.push_back(load);
  }
  measure_spikes(report);
  report.chart = {
      "Landing from 1 m at 25 m/s, with the wheels stopped", "time since landing (s)", {loads}};
  return report;
}

Report kerbs() {
  const TrackRef banking = stadium({.radius_m = 200}, [](float distance_m) {
    return RoadSection{.bank = -0.4F * saturate(2 - abs(distance_m - 220) / 60)};
  });
  const auto straight = [](const Rig& rig) { return rig.steer_to(0); };
  const auto weaving = [](const Rig& rig) {
    return rig.steer_to(5.5F + 2 * sin(2 * rig.time_s()));
  };
  std::array<double, 3> rises{};
  for (const char* name : car_names) {
    const CarSpec car = without_losses(builtin_car(name));
    for (const float speed_mps : {15.0F, 40.0F, 70.0F}) {
      keep_largest(rises[0], energy_rise_percent({kerbed_road(), car, {20, 4, 0.08F, speed_mps}}, 5,
                                                 weaving));
      keep_largest(rises[1],
                   energy_rise_percent({banking, car, {90, 0, 0, speed_mps}}, 6, straight));
      keep_largest(rises[2],
                   energy_rise_percent({jump_road(), car, {150, 0, 0, speed_mps}}, 6, straight));
    }
  }
  Report report;
  report.at_most("kerb.energy_rise_percent", rises[0], 0.1);
  report.at_most("banking.energy_rise_percent", rises[1], 0.1);
  report.at_most("jump.energy_rise_percent", rises[2], 0.1);

  double faintest_percent = 100;
  for (int speed_mps = 3; speed_mps <= 127; speed_mps += 4) {
    faintest_percent =
        min(faintest_percent, variation_percent(rumble(static_cast<float>(speed_mps))));
  }
  report.at_least("faintest_rumble_of_load_percent", faintest_percent, 5);
  report.chart = {"Along a rumble strip",
                  "distance (m)",
                  {{"front left load (N)", {rumble(5), rumble(20), rumble(60)}}}};
  return report;
}

}  // namespace chicane::lab
