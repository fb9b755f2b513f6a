// Cars against barriers, the ground and each other.
#include <bit>

#include "shared/base/random.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/tools/lab/rig.hpp"
#include "shared/tools/lab/wall_search.hpp"

namespace chicane::lab {
namespace {

constexpr float wall_m = 20;

TrackRef walled_road() {
  return uniform_stadium({}, {.half_width_m = wall_m});
}

/// Aims the first car at the left barrier, from just short of it.
void aim_at_wall(Rig& rig, float speed_mps, float angle_rad, float gap_m) {
  const float reach_m = 2.5F * sin(angle_rad) + 1.05F * abs(cos(angle_rad));
  rig.place(0, {300, wall_m - reach_m - gap_m, angle_rad, speed_mps});
}

/// Aims both cars at one point, which the second reaches from this direction.
void aim_together(Rig& rig, float speed_mps, float angle_rad, float distance_m) {
  rig.place(0, {1000 - distance_m, 0, 0, speed_mps});
  rig.place(
      1, {1000 - distance_m * cos(angle_rad), -distance_m * sin(angle_rad), angle_rad, speed_mps});
}

Vec3 between_m(const Rig& rig) {
  return displacement(rig.car().body.position_m, rig.car(1).body.position_m);
}

/// How near the middles of two cars came, along the straight path within each tick.
float closest_approach_m(Rig& rig) {
  float closest_m = length(between_m(rig));
  for (int tick = 0; tick < 40; ++tick) {
    const Vec3 from_m = between_m(rig);
    rig.step(coast);
    const Vec3 moved_m = between_m(rig) - from_m;
    const float share = saturate(-dot(from_m, moved_m) / max(dot(moved_m, moved_m), 1e-9F));
    closest_m = min(closest_m, length(from_m + moved_m * share));
  }
  return closest_m;
}

Vec3 momentum_ns(const Rig& rig) {
  return (rig.car().body.velocity_mps + rig.car(1).body.velocity_mps) *
         rig.model().spec().chassis.mass_kg;
}

Series pile_up(Report& report) {
  constexpr std::uint32_t cars = 24;
  const TrackRef narrow = uniform_stadium({}, {.half_width_m = 5});
  Rig rig(narrow, builtin_car("gt"), {.station_m = 400, .heading_rad = 1.3F}, {.seats = cars});
  for (std::uint32_t seat = 1; seat < cars; ++seat) {
    rig.place(seat, {390 - 4.0F * static_cast<float>(seat), seat % 2 == 0 ? 2.0F : -2.0F, 0,
                     30 + static_cast<float>(seat)});
  }
  const double brought_j = rig.energy_j();
  RiseMeter rise;
  Series energy{.name = "24 cars"};
  rig.run(15, [&] {
    rise.add(rig.energy_j());
    energy.points.push_back({rig.time_s(), rig.energy_j() / 1e6});
    rig.frame.inputs.assign(cars, pedals(0, rig.time_s() > 1 ? 1 : 0).with(Button::clutch));
    return rig.frame.inputs.front();
  });
  double fastest_mps = 0;
  double damaged = 0;
  for (std::uint32_t seat = 0; seat < cars; ++seat) {
    keep_largest(fastest_mps, rig.speed_mps(seat));
    damaged += rig.car(seat).damaged;
  }
  report.at_least("pile_up.damaged_cars", damaged, 20);
  report.at_most("pile_up.energy_rise_percent", 100 * rise.rise() / brought_j, 0.01);
  report.at_most("pile_up.fastest_after_15_s_mps", fastest_mps, 0.02);
  return energy;
}

Rig after_wall(const char* car, float speed_mps, float angle_deg, DamageMode mode) {
  Rig rig(walled_road(), builtin_car(car), {}, {.damage = mode});
  aim_at_wall(rig, speed_mps, angle_deg * rad_per_deg, 0.05F);
  rig.run(1, coast);
  rig.run(9, pedals(0, 1));
  return rig;
}

/// The same car with the same damage, running at 60 m/s.
Rig back_on_road(Rig rig) {
  const CarState wreck = rig.car();
  rig.place(0, {.station_m = 100, .speed_mps = 60});
  rig.car().damage = wreck.damage;
  rig.car().damaged = wreck.damaged;
  rig.run(1, coast);
  return rig;
}

float front_load_n(const Rig& rig) {
  return rig.car().wheels.load_n[0] + rig.car().wheels.load_n[1];
}

double parts_lost(const Rig& rig) {
  return std::popcount(rig.car().damage.lost_parts);
}

}  // namespace

Report tunnelling() {
  Report report;
  report.chart = {"Two cars aimed at one point",
                  "angle between their paths (deg)",
                  {{"nearest that their middles came (m)"}}};
  const CarSpec car = builtin_car("hyper");
  Rig wall(walled_road(), car, {}, {.damage = DamageMode::off});
  Rig pair(flat_pad(), car, {}, {.seats = 2, .damage = DamageMode::off});
  for (const float speed_mps : {127.4F, 160.0F}) {
    double past_barrier_m = -wall_m;
    double below_ground_m = -1;
    double nearest_m = 100;
    double misses = 0;
    Series nearest{.name = fmt::format("{} m/s each", speed_mps)};
    for (int angle_deg = 5; angle_deg <= 180; angle_deg += 5) {
      const float angle_rad = static_cast<float>(angle_deg) * rad_per_deg;
      nearest.points.push_back({static_cast<double>(angle_deg), 100});
      for (int eighth = 0; eighth < 8; ++eighth) {
        const float phase_m = speed_mps * tick_s * static_cast<float>(eighth) / 8;
        // At 180 degrees the car would run along the wall.
        const float wall_rad = min(angle_rad, 177 * rad_per_deg);
        aim_at_wall(wall, speed_mps, wall_rad, phase_m * sin(wall_rad));
        bool hit = false;
        wall.run(0.2F, [&] {
          keep_largest(past_barrier_m, wall.car().place.offset_m - wall_m);
          hit = hit || wall.car().is(CarFlag::hit_barrier);
          return coast;
        });

        wall.place(0, {.station_m = 300});
        BodyState& body = wall.car().body;
        body.position_m.z += 3 + phase_m;
        body.orientation =
            rotation_about(normalised(Vec3{1, static_cast<float>(eighth), 0}), angle_rad);
        body.velocity_mps = Vec3{cos(angle_rad), 0, -sin(angle_rad)} * speed_mps;
        wall.run(0.3F, [&] {
          keep_largest(below_ground_m, -body.position_m.z);
          return coast;
        });

        aim_together(pair, speed_mps, angle_rad, 2.5F + 1.1F / sin(angle_rad / 2) + phase_m);
        nearest.points.back().y = min(nearest.points.back().y, closest_approach_m(pair));
        const bool deflected =
            abs(pair.car().body.velocity_mps.y) > 0.1F || pair.speed_mps() < speed_mps / 2;
        misses += hit && deflected ? 0 : 1;
      }
      nearest_m = min(nearest_m, nearest.points.back().y);
    }
    report.exactly(fmt::format("at_{}_mps.shots_that_hit_nothing", speed_mps), misses, 0);
    report.at_least(fmt::format("at_{}_mps.middle_from_barrier_m", speed_mps), -past_barrier_m,
                    0.8);
    report.at_least(fmt::format("at_{}_mps.middle_above_ground_m", speed_mps), -below_ground_m,
                    0.2);
    report.at_least(fmt::format("at_{}_mps.middles_apart_m", speed_mps), nearest_m,
                    0.9 * car.chassis.width_m);
    report.chart.panels[0].series.push_back(nearest);
  }
  report.chart.panels[0].limits = {{"a car's width", car.chassis.width_m}};
  return report;
}

Report impact() {
  const CarSpec car = without_losses(builtin_car("gt"));
  Random random(3);
  Rig wall(walled_road(), car, {});
  Rig pair(flat_pad(), car, {}, {.seats = 2});
  double energy_rise = 0;
  double momentum_error = 0;
  double contacts = 0;
  const auto watch_energy = [&](Rig& rig) {
    const double brought_j = rig.energy_j();
    rig.run(0.5F, [&] {
      keep_largest(energy_rise, rig.energy_j() / brought_j - 1);
      return coast;
    });
  };
  for (int trial = 0; trial < 200; ++trial) {
    const float speed_mps = random.between(5, 100);
    aim_at_wall(wall, speed_mps, random.between(0.05F, 3), random.between(0, 0.5F));
    wall.car().body.spin_radps.z = random.between(-3, 3);
    watch_energy(wall);

    const float angle_rad = random.between(0.4F, pi);
    aim_together(pair, speed_mps, angle_rad, 2.5F + 1.1F / sin(angle_rad / 2));
    pair.car().body.position_m.y -= random.between(0, 1);
    Rig flying = pair;
    watch_energy(pair);
    // In the air, nothing but the other car pushes sideways.
    flying.car(0).body.position_m.z += 20;
    flying.car(1).body.position_m.z += 20;
    const Vec3 before_ns = momentum_ns(flying);
    flying.run(1, coast);
    keep_largest(momentum_error,
                 length(plan(momentum_ns(flying) - before_ns)) / (car.chassis.mass_kg * speed_mps));
    contacts += length(flying.car().body.spin_radps) > 0 ? 1 : 0;
  }
  Report report;
  report.at_most("energy_gain_percent", 100 * energy_rise, 0.001);
  report.at_least("car_to_car.contacts", contacts, 190);
  report.at_most("car_to_car.momentum_error_percent", 100 * momentum_error, 0.001);
  report.chart = {"A pile-up, with the brakes on after a second",
                  "time (s)",
                  {{"energy (MJ)", {pile_up(report)}}}};

  Rig rolled(flat_pad(), builtin_car("gt"), {.station_m = 100, .speed_mps = 10});
  rolled.car().body.velocity_mps.z = 5;
  rolled.car().body.spin_radps.x = 3.5F;
  rolled.run(8, coast);
  report.at_most("rolled.up_axis_z", axes_of(rolled.car().body.orientation).up.z, -0.99);
  report.near("rolled.height_m", rolled.car().body.position_m.z,
              car.chassis.height_m - car.chassis.cg_height_m, 0.02);
  report.at_most("rolled.speed_mps", rolled.speed_mps(), 0.02);
  search_walls(report);
  return report;
}

Report damage() {
  Report report;
  Series depth{.name = "gt, head-on", .style = SeriesStyle::dots};
  for (int speed_mps = 2; speed_mps <= 30; speed_mps += 2) {
    const Rig rig = after_wall("gt", static_cast<float>(speed_mps), 90, DamageMode::full);
    depth.points.push_back({rig.model().spec().chassis.mass_kg / 2000.0 * square(speed_mps),
                            rig.car().damage.front_m});
  }
  report.chart = {"A dent against the energy of the blow",
                  "kinetic energy (kJ)",
                  {{"depth of the dent (m)", {depth}}}};
  report.exactly("at_2_mps.dent_m", depth.points.front().y, 0);
  report.near("dent_at_28_mps_over_that_at_14", depth.points[13].y / depth.points[6].y, 4, 0.06);

  const Rig full = after_wall("formula", 30, 90, DamageMode::full);
  const Rig visual = after_wall("formula", 30, 90, DamageMode::visual);
  const Rig off = after_wall("formula", 30, 90, DamageMode::off);
  const float whole_n = front_load_n(back_on_road(off));
  report.exactly("at_30_mps.front_wings_lost", full.car().damage.has_lost(Part::front_wing) ? 1 : 0,
                 1);
  report.at_least("at_30_mps.front_load_lost_at_60_mps_n",
                  whole_n - front_load_n(back_on_road(full)), 1000);
  report.at_least("at_30_mps.shorter_body_m",
                  off.world.hull_of(off.car()).high_m.x - full.world.hull_of(full.car()).high_m.x,
                  0.3);
  report.exactly("at_30_mps.debris_less_parts_lost",
                 full.world.state.debris_count() - parts_lost(full), 0);
  const Debris& piece = full.world.state.debris.front();
  report.at_most("debris.height_and_speed_at_rest",
                 abs(piece.position_m.z) + length(piece.velocity_mps), 0.001);
  report.exactly("off.parts_lost", parts_lost(off), 0);
  report.at_least("visual.parts_lost", parts_lost(visual), 1);
  report.exactly("visual.front_load_lost_n", whole_n - front_load_n(back_on_road(visual)), 0);

  const Rig bent = after_wall("gt", 30, 45, DamageMode::full);
  report.at_least("corner_blow.pulls_aside_in_1_s_m", abs(back_on_road(bent).car().place.offset_m),
                  0.1);
  const Rig wrecked = after_wall("gt", 70, 50, DamageMode::full);
  report.exactly("hard_corner_blow.wheels_lost_at_corner",
                 wrecked.car().damage.has_lost(Part::front_left_wheel) ? 1 : 0, 1);
  report.exactly("hard_corner_blow.load_on_lost_wheel_n",
                 back_on_road(wrecked).car().wheels.load_n[0], 0);

  WorldState repaired = full.world.state;
  repaired.cars[0].damage.front_m = 0;
  const std::uint64_t hash = state_hash(full.world.state);
  report.exactly("hashes_changed_by_a_dent", state_hash(repaired) != hash ? 1 : 0, 1);
  report.exactly(
      "hashes_changed_by_a_snapshot",
      state_hash(*load_snapshot(full.world.scene, save_snapshot(full.world.state))) != hash ? 1 : 0,
      0);
  return report;
}

}  // namespace chicane::lab
