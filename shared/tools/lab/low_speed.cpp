// At rest and near it, where slip has no meaning and Coulomb friction takes over.
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

constexpr float tan_15_deg = 0.267949F;

Rig parked(const char* car, float heading_deg, Surface surface = Surface::asphalt) {
  return {slope_road(tan_15_deg, surface),
          builtin_car(car),
          {.station_m = 200, .heading_rad = heading_deg * rad_per_deg}};
}

/// Millimetres moved against time, over a minute after the car has settled.
Series creep(Rig rig, const Solver& solver, std::string name) {
  rig.solver = solver;
  rig.run(3, pedals(0, 1));
  const Position start_m = rig.car().body.position_m;
  Series moved{.name = std::move(name)};
  for (int second = 1; second <= 60; ++second) {
    rig.run(1, pedals(0, 1));
    moved.points.push_back(
        {static_cast<double>(second), 1000 * length(rig.car().body.position_m - start_m)});
  }
  return moved;
}

double moved_in_3_s_m(Rig rig, Input input) {
  const Position start_m = rig.car().body.position_m;
  rig.run(3, input);
  return length(rig.car().body.position_m - start_m);
}

/// The most that one tick's acceleration stands out from both of its neighbours'.
double largest_spike(const Series& signal) {
  double largest = 0;
  for (std::size_t i = 1; i + 1 < signal.points.size(); ++i) {
    const double rise = signal.points[i].y - signal.points[i - 1].y;
    const double fall = signal.points[i].y - signal.points[i + 1].y;
    keep_largest(largest, rise * fall > 0 ? min(abs(rise), abs(fall)) : 0);
  }
  return largest;
}

/// How often a signal turns round and then moves by more than `size`, between two times.
double swings(const Series& signal, double size, double from_s, double to_s) {
  double count = 0;
  double direction = 1;
  double extreme = -std::numeric_limits<double>::infinity();
  for (const ChartPoint& point : signal.points) {
    if (point.x < from_s || point.x > to_s) {
      continue;
    }
    if ((point.y - extreme) * direction > 0) {
      extreme = point.y;
    } else if (abs(point.y - extreme) > size) {
      direction = -direction;
      extreme = point.y;
      ++count;
    }
  }
  return count;
}

}  // namespace

Report standstill() {
  Report report;
  for (const char* car : {"gt", "rally"}) {
    for (const auto& [pose, heading_deg] :
         {std::pair{"nose_up", 0.0F}, {"nose_down", 180.0F}, {"side_on", 90.0F}}) {
      report.at_most(fmt::format("{}.{}.creep_in_60_s_mm", car, pose),
                     creep(parked(car, heading_deg), {}, "").points.back().y, 1);
    }
    report.at_least(fmt::format("{}.unbraked.rolls_in_3_s_m", car),
                    moved_in_3_s_m(parked(car, 0), coast), 8);
    report.at_least(fmt::format("{}.on_ice.slides_in_3_s_m", car),
                    moved_in_3_s_m(parked(car, 0, Surface::ice), pedals(0, 1)), 1);
  }
  const Series once = creep(parked("gt", 0), {.coulomb = false}, "Pacejka alone, 1 iteration");
  const Series four =
      creep(parked("gt", 0), {.iterations = 4, .coulomb = false}, "Pacejka alone, 4 iterations");
  const Series held =
      creep(parked("gt", 0), {.iterations = 2}, "with Coulomb friction, 2 iterations");
  report.at_least("pacejka_alone.1_iteration.creep_in_60_s_mm", once.points.back().y, 100);
  report.at_least("pacejka_alone.4_iterations.creep_in_60_s_mm", four.points.back().y, 100);
  report.at_most("coulomb.2_iterations.creep_in_60_s_mm", held.points.back().y, 1);
  report.chart = {"The gt, braked on a 15 degree slope",
                  "time (s)",
                  {{"creep (mm)", {once, {four.name, four.points, SeriesStyle::dashed}, held}}}};
  return report;
}

Report launch() {
  // A foot takes about this long to press a pedal.
  constexpr float press_s = 0.15F;
  constexpr float brake_at_s = 1.2F;

  Report report;
  double slowest_mps = std::numeric_limits<double>::infinity();
  Panel panel{"forward acceleration (m/s^2)"};
  for (const char* name : car_names) {
    double spike_mps2 = 0;
    double most_swings = 0;
    for (const float effort : {0.25F, 1.0F}) {
      Rig rig(flat_pad(), builtin_car(name), {.station_m = 100});
      Series acceleration{.name = name};
      double stopped_s = 0;
      double top_mps = 0;
      rig.run(6, [&] {
        const float time_s = rig.time_s();
        acceleration.points.push_back({time_s, rig.acceleration_mps2().x});
        keep_largest(top_mps, rig.speed_mps());
        stopped_s = rig.speed_mps() > 1 ? time_s : stopped_s;
        const float throttle = saturate(min(time_s, brake_at_s - time_s) / press_s);
        return pedals(effort * throttle, effort * saturate((time_s - brake_at_s) / press_s))
            .with(Button::manual);
      });
      slowest_mps = min(slowest_mps, top_mps);
      keep_largest(spike_mps2, largest_spike(acceleration));
      keep_largest(most_swings, swings(acceleration, 0.5, 0, brake_at_s - press_s));
      keep_largest(most_swings, swings(acceleration, 0.5, stopped_s, 6));
      if (effort == 1) {
        acceleration.points.resize(acceleration.points.size() * 2 / 3);
        panel.series.push_back(acceleration);
      }
    }
    report.at_most(fmt::format("{}.one_tick_spike_mps2", name), spike_mps2, 0.5);
    // The body may rock back once on its springs, and return.
    report.at_most(fmt::format("{}.swings_over_half_mps2", name), most_swings, 3);
  }
  // A car that never moved would be smooth too.
  report.at_least("slowest_launch_mps", slowest_mps, 0.5);
  report.chart = {"Full throttle from rest, then full brakes", "time (s)", {panel}};
  return report;
}

}  // namespace chicane::lab
