// Slicks against wets, and the line that dries. The band of the crossover follows Pirelli's, which
// is from 110% of the dry time for intermediates to 118% for full wets.
#include <algorithm>

#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/endurance/weather.hpp"
#include "shared/tools/lab/experiments.hpp"
#include "shared/tools/lab/rig.hpp"
#include "shared/tools/lab/stint.hpp"

namespace chicane::lab {
namespace {

constexpr std::array wetnesses{0.0F, 0.3F, 0.6F, 1.0F};

/// Lap times over the wetness.
struct WetLaps {
  Series planned;
  Series raced;
};

Result<WetLaps> wet_laps(const TestDay& day, Compound compound) {
  WetLaps laps{{fmt::format("{}, with a plan for each grip", name_of(compound))},
               {fmt::format("{}, as raced", name_of(compound)), {}, SeriesStyle::dots}};
  for (const float wetness : wetnesses) {
    const Result<double> planned_s = day.planned_lap_s({.compound = compound}, wetness);
    CHICANE_TRY(planned_s);
    laps.planned.points.push_back({wetness, *planned_s});
    const auto raced = day.stint({.forecast = steady_rain(wetness)}, {.compound = compound},
                                 [](const StintLap& /*lap*/) { return true; });
    CHICANE_TRY(raced);
    laps.raced.points.push_back({wetness, raced->front().time_s});
  }
  return laps;
}

/// Where the wets first get ahead, with the time as a percentage of the slicks' in the dry.
ChartPoint crossing_of(const std::vector<ChartPoint>& slicks, const std::vector<ChartPoint>& wets) {
  for (std::size_t i = 1; i < slicks.size(); ++i) {
    const double behind_s = wets[i - 1].y - slicks[i - 1].y;
    const double ahead_s = slicks[i].y - wets[i].y;
    if (behind_s > 0 && ahead_s >= 0) {
      const double share = behind_s / (behind_s + ahead_s);
      return {lerp(wets[i - 1].x, wets[i].x, share),
              100 * lerp(wets[i - 1].y, wets[i].y, share) / slicks.front().y};
    }
  }
  return {NAN, NAN};
}

/// Means over the lap.
struct RoadWetness {
  double line = 0;      // Under the wheels of a car on the racing line.
  double off_line = 0;  // A metre inside the edge of the road that is farther from that line.
};

RoadWetness survey(const World& world, const DrivingPlan& plan) {
  constexpr int places = 200;

  const float half_track_m = world.scene.models.front()->spec().rear.track_m / 2;
  RoadWetness mean;
  for (int place = 0; place < places; ++place) {
    const float station_m = world.track().length_m() * static_cast<float>(place) / places;
    const CrossSection section = section_at(world.track(), station_m);
    const float line_m = plan.at(station_m, 0).offset_m;
    const bool keeps_left = 2 * line_m > section.left.road_m - section.right.road_m;
    const float far_m = keeps_left ? 1 - section.right.road_m : section.left.road_m - 1;
    for (const float side_m : {-half_track_m, half_track_m}) {
      mean.line += wetness_at(world, station_m, line_m + side_m) / (2 * places);
    }
    mean.off_line += wetness_at(world, station_m, far_m) / places;
  }
  return mean;
}

}  // namespace

Result<Report> crossover(const TrackRef& circuit) {
  const TestDay day(circuit);
  const Result<WetLaps> slicks = wet_laps(day, Compound::medium);
  CHICANE_TRY(slicks);
  const Result<WetLaps> wets = wet_laps(day, Compound::wet);
  CHICANE_TRY(wets);
  const auto wear_in_a_lap = [&](Compound compound) -> Result<float> {
    const auto laps = day.stint({.wear_rate = 1}, {.compound = compound},
                                [](const StintLap& /*lap*/) { return true; });
    CHICANE_TRY(laps);
    return std::ranges::max(laps->front().after.wear);
  };
  const Result<float> wet_wear = wear_in_a_lap(Compound::wet);
  CHICANE_TRY(wet_wear);
  const Result<float> soft_wear = wear_in_a_lap(Compound::soft);
  CHICANE_TRY(soft_wear);

  const double dry_s = slicks->planned.points.front().y;
  const ChartPoint planned = crossing_of(slicks->planned.points, wets->planned.points);
  const ChartPoint raced = crossing_of(slicks->raced.points, wets->raced.points);
  Report report;
  report.between("crossover_percent", planned.y, 108, 118);
  report.between("raced_crossover_percent", raced.y, 108, 118);
  report.between("crossover_wetness", planned.x, 0.3, 0.6);
  report.between("wets_in_the_dry_percent", 100 * wets->planned.points.front().y / dry_s, 105, 115);
  report.at_least("soaked.slicks_over_wets_percent",
                  100 * slicks->planned.points.back().y / wets->planned.points.back().y, 110);
  report.at_least("dry.wear_of_wets_over_softs", *wet_wear / *soft_wear, 1.5);
  report.chart = {fmt::format("Slicks and wets on the formula car: {}", circuit->spec().name),
                  "wetness",
                  {{"lap time (s)",
                    {slicks->planned, wets->planned, slicks->raced, wets->raced},
                    {{"108% of the dry time", 1.08 * dry_s}, {"118%", 1.18 * dry_s}}}}};
  return report;
}

Result<Report> drying_line(const TrackRef& circuit) {
  constexpr std::uint32_t rain_ends_s = 30;
  constexpr Tick surveyed_ticks = Tick{10} * ticks_per_second;
  constexpr Tick last_tick = Tick{420} * ticks_per_second;
  // The road gets a pass every 7 s or so, as it does from a dozen cars on a lap of 90 s.
  constexpr float spacing_m = 450;

  const TestDay day(circuit);
  const float length_m = circuit->length_m();
  const auto cars = static_cast<std::uint32_t>(clamp(length_m / spacing_m, 1, max_seats));
  Result<World> made = day.world(
      {.forecast = {.room = {{{rain_ends_s, 1}, {rain_ends_s + 1, 0}}}, .count = 2}}, cars);
  CHICANE_TRY(made);
  World& world = *made;
  std::vector<Driver> drivers;
  for (std::uint32_t seat = 0; seat < cars; ++seat) {
    spawn(world, seat, 0, {length_m * static_cast<float>(seat) / static_cast<float>(cars)});
    drivers.emplace_back(day.plan(), seat, 0);
  }
  Frame frame = empty_frame(world);
  Panel panel{"wetness", {{"on the line"}, {"off the line"}, {"no cars", {}, SeriesStyle::dashed}}};
  RoadWetness in_rain;
  RoadWetness now;
  while (world.state.tick <= last_tick) {
    if (world.state.tick % surveyed_ticks == 0) {
      const float time_s = forecast_seconds(world);
      now = survey(world, *day.plan());
      in_rain = time_s <= rain_ends_s ? now : in_rain;
      panel.series[0].points.push_back({time_s, now.line});
      panel.series[1].points.push_back({time_s, now.off_line});
      panel.series[2].points.push_back({time_s, verge_wetness(world)});
    }
    for (std::uint32_t seat = 0; seat < cars && world.state.tick % ticks_per_decision == 0;
         ++seat) {
      frame.inputs[seat] = drivers[seat].drive(world);
    }
    step(world, frame);
  }

  const double undriven = 1 - (forecast_seconds(world) - rain_ends_s) / drying_s;
  Report report;
  report.near("in_the_rain.line_wetness", in_rain.line, 1, 0.001);
  report.near("no_cars_wetness", verge_wetness(world), undriven, 0.01);
  report.near("off_line_wetness", now.off_line, undriven, 0.1);
  report.between("line_wetness", now.line, 0.05, 0.6 * undriven);
  report.chart = {fmt::format("{} cars dry a line: {}", cars, circuit->spec().name),
                  "time (s); the rain stops at 30",
                  {panel}};
  return report;
}

}  // namespace chicane::lab
