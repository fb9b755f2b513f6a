// What a pass through the pit lane costs. The band is that of Formula 1's races from 2014 to 2019,
// as TUMFTM/race-simulation has them.
#include <algorithm>

#include "shared/physics/track/pit_lane.hpp"
#include "shared/tools/lab/experiments.hpp"
#include "shared/tools/lab/stint.hpp"

namespace chicane::lab {
namespace {

constexpr std::uint32_t seats = 24;
constexpr float mark_m = 5;
constexpr Tick longest_run_ticks = Tick{3600} * ticks_per_second;

struct Mark {
  float station_m;  // As the lane counts them.
  double time_s;    // From the first mark.
  float speed_mps;
};

/// A mark every few metres of the lap that has the lane in its middle.
Result<std::vector<Mark>> pass_the_pits(const TestDay& day, World world,
                                        const std::optional<PitRequest>& request) {
  const Track& track = world.track();
  const PitLane& lane = *track.pit_lane();
  const float first_m = (lane.entry_m + lane.exit_m - track.length_m()) / 2;
  float station_m = first_m - track.length_m() / 4;
  spawn(world, 0, 0, {.station_m = station_m});
  const CarState& car = world.state.cars.front();
  Driver driver(day.plan(), 0, 0);
  if (request) {
    driver.call_in(*request);
  }
  Frame frame = empty_frame(world);
  std::vector<Mark> marks;
  Tick first_tick = 0;
  while (world.state.tick < longest_run_ticks) {
    if (world.state.tick % ticks_per_decision == 0) {
      frame.inputs.front() = driver.drive(world);
    }
    const float before_m = car.place.station_m;
    step(world, frame);
    station_m += station_gap_m(track, before_m, car.place.station_m);
    const float next_m = first_m + mark_m * static_cast<float>(marks.size());
    if (next_m > first_m + track.length_m()) {
      return marks;
    }
    if (station_m >= next_m) {
      first_tick = marks.empty() ? world.state.tick : first_tick;
      marks.push_back({next_m, static_cast<double>(world.state.tick - first_tick) * tick_s,
                       length(car.body.velocity_mps)});
    }
  }
  return fail("the built-in driver cannot finish its laps of this track in the formula car");
}

double time_between_s(const std::vector<Mark>& marks, float from_m, float to_m) {
  const auto at = [&](float station_m) {
    return std::ranges::lower_bound(marks, station_m, {}, &Mark::station_m)->time_s;
  };
  return at(to_m) - at(from_m);
}

}  // namespace

Result<Report> pit_loss(const TrackRef& circuit) {
  // Of the plot, before the entry and after the exit.
  constexpr float margin_m = 400;

  const TestDay day(circuit);
  const Result<World> world = day.world({.pit_lane = true}, seats);
  CHICANE_TRY(world);
  const PitLane& lane = *world->track().pit_lane();
  std::vector<std::vector<Mark>> runs;
  Panel speeds{"speed (km/h)"};
  Panel losses{"time lost (s)"};
  for (const auto& [name, request] : {std::pair("on the road", std::optional<PitRequest>()),
                                      {"through the lane", PitRequest()},
                                      {"with the shortest stop", PitRequest{.stop = true}}}) {
    const Result<std::vector<Mark>> marks = pass_the_pits(day, *world, request);
    CHICANE_TRY(marks);
    runs.push_back(*marks);
    speeds.series.push_back({name});
    losses.series.push_back({name});
    for (std::size_t i = 0; i < marks->size(); ++i) {
      const auto& [station_m, time_s, speed_mps] = (*marks)[i];
      if (station_m > lane.entry_m - margin_m && station_m < lane.exit_m + margin_m) {
        speeds.series.back().points.push_back({station_m, speed_mps / mps_per_kph});
        losses.series.back().points.push_back({station_m, time_s - runs.front()[i].time_s});
      }
    }
  }

  const auto lost_s = [&](std::size_t run) {
    return runs[run].back().time_s - runs.front().back().time_s;
  };
  const double limited_s = (lane.wall_to_m - lane.wall_from_m) / lane.limit_mps;
  const double beside_s = time_between_s(runs[0], lane.wall_from_m, lane.wall_to_m);
  Report report;
  report.between("loss_s", lost_s(1), 14, 25);
  // No driver could lose less than this. The rest is braking and pulling away.
  report.between("loss_to_the_limit_alone_s", limited_s - beside_s, 0.6 * lost_s(1), lost_s(1));
  report.near("time_between_the_lines_s", time_between_s(runs[1], lane.wall_from_m, lane.wall_to_m),
              limited_s, 0.03);
  report.between("a_stop_adds_s", lost_s(2) - lost_s(1), 1.9, 7);
  report.chart = {fmt::format("The formula car in the pit lane: {}", circuit->spec().name),
                  "station (m)",
                  {speeds, losses}};
  return report;
}

}  // namespace chicane::lab
