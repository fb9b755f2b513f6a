// What fuel and the age of tyres cost a lap. The bands are those of Formula 1's races from 2014 to
// 2019, as TUMFTM/race-simulation fits them.
#include <algorithm>

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/tools/lab/experiments.hpp"
#include "shared/tools/lab/stint.hpp"

namespace chicane::lab {
namespace {

constexpr std::array dry_compounds{Compound::soft, Compound::medium, Compound::hard};

/// The tyres take this many laps to settle at their temperature, so no slope counts those.
constexpr std::size_t warm_up_laps = 3;

float worst_wear(const CarCondition& condition) {
  return std::ranges::max(condition.wear);
}

struct Ageing {
  double new_lap_s = 0;
  double life_laps = 0;  // Up to the cliff.
  double cost_s = 0;     // Of each of those laps.
  double raced_cost_s = 0;
  double cliff_cost_s = 0;  // What a worn-out set loses beyond that.
  Series times;
  Series wear;
};

Result<Ageing> age(const TestDay& day, Compound compound) {
  const auto laps = day.stint({.wear_rate = 1}, {.compound = compound},
                              [](const StintLap& lap) { return worst_wear(lap.before) >= 1; });
  CHICANE_TRY(laps);
  Ageing ageing{.times = {std::string(name_of(compound))}, .wear = {ageing.times.name}};
  std::vector<ChartPoint> sound;
  for (const StintLap& lap : *laps) {
    const bool is_warm = ageing.times.points.size() >= warm_up_laps;
    const auto age_laps = static_cast<double>(ageing.times.points.size());
    ageing.times.points.push_back({age_laps, lap.time_s});
    ageing.wear.points.push_back({age_laps, worst_wear(lap.before)});
    if (is_warm && worst_wear(lap.after) <= cliff_wear) {
      sound.push_back({age_laps, lap.time_s});
    }
  }
  if (sound.size() < 2) {
    return fail("a lap of this track is too long for {} tyres", name_of(compound));
  }
  const std::size_t oldest = warm_up_laps + sound.size();
  const Result<double> new_s = day.planned_lap_s(laps->front().before);
  CHICANE_TRY(new_s);
  const Result<double> old_s = day.planned_lap_s((*laps)[oldest].before);
  CHICANE_TRY(old_s);
  ageing.new_lap_s = *new_s;
  ageing.life_laps = static_cast<double>(oldest);
  ageing.cost_s = (*old_s - *new_s) / ageing.life_laps;
  ageing.raced_cost_s = slope_of(sound);
  ageing.cliff_cost_s = laps->back().time_s - sound.back().y;
  return ageing;
}

}  // namespace

Result<Report> fuel(const TrackRef& circuit) {
  // So that a few laps cover the whole tank.
  constexpr float rate = 3;

  const TestDay day(circuit);
  const auto laps = day.stint({.fuel_rate = rate}, {}, [](const StintLap& lap) {
    return lap.after.fuel_kg < 1.1F * (lap.before.fuel_kg - lap.after.fuel_kg);
  });
  CHICANE_TRY(laps);
  if (laps->size() < warm_up_laps + 2) {
    return fail("a lap of this track is too long for the formula car's tank");
  }
  Series raced{"as raced", {}, SeriesStyle::dots};
  for (const StintLap& lap : std::span(*laps).subspan(warm_up_laps)) {
    raced.points.push_back({(lap.before.fuel_kg + lap.after.fuel_kg) / 2, lap.time_s});
  }
  World fresh = *day.world({.fuel_rate = 1});
  apply_event(fresh, {EventKind::join});
  const CarState& car = fresh.state.cars.front();
  Series planned{"with a plan for each mass"};
  for (const float share : {0.01F, 0.5F, 1.0F}) {
    const float fuel_kg = share * tank_kg(fresh, car);
    const Result<double> lap_s = day.planned_lap_s({.fuel_kg = fuel_kg});
    CHICANE_TRY(lap_s);
    planned.points.push_back({fuel_kg, *lap_s});
  }

  const double lap_s = planned.points.front().y;
  const double scale = lap_scale(lap_s);
  const double lap_kg = (laps->front().before.fuel_kg - laps->back().after.fuel_kg) / rate /
                        static_cast<double>(laps->size());
  Report report;
  report.at_least("lap_s", lap_s, 0);
  report.between("cost_s_per_kg", slope_of(planned.points), 0.012 * scale, 0.045 * scale);
  report.between("raced_cost_s_per_kg", slope_of(raced.points), 0.012 * scale, 0.045 * scale);
  // Formula 1's hybrids may burn 100 kg/h. This engine has less power, and is less efficient.
  report.between("use_kg_per_h", lap_kg / lap_s * 3600, 60, 135);
  report.near("first_estimate_laps", fuel_laps(fresh, car), tank_kg(fresh, car) / lap_kg, 0.2);
  report.chart = {fmt::format("What fuel costs the formula car: {}", circuit->spec().name),
                  "fuel (kg)",
                  {{"lap time (s)", {planned, raced}}}};
  return report;
}

Result<Report> tyre_wear(const TrackRef& circuit) {
  const TestDay day(circuit);
  Report report;
  Panel times{"lap time (s)"};
  Panel wear{"wear of the worst tyre", {}, {{"the cliff", cliff_wear}}};
  std::optional<Ageing> softer;
  for (const Compound compound : dry_compounds) {
    const Result<Ageing> ageing = age(day, compound);
    CHICANE_TRY(ageing);
    const auto named = [&](std::string_view figure) {
      return fmt::format("{}.{}", name_of(compound), figure);
    };
    // A longer lap both wears more and has more to lose.
    const double scale = lap_scale(ageing->new_lap_s);
    const double low_s = 0.01 * square(scale);
    const double high_s = 0.11 * square(scale);
    report.between(named("cost_s_per_lap"), ageing->cost_s, low_s,
                   softer ? min(softer->cost_s, high_s) : high_s);
    report.between(named("raced_cost_s_per_lap"), ageing->raced_cost_s, low_s,
                   softer ? min(softer->raced_cost_s, high_s) : high_s);
    report.at_least(named("life_laps"), ageing->life_laps,
                    softer ? 1.2 * softer->life_laps : 10 / scale);
    report.at_least(named("worn_out_cost_s"), ageing->cliff_cost_s, scale);
    if (softer) {
      report.between(named("behind_softer_s"), ageing->new_lap_s - softer->new_lap_s, 0.3 * scale,
                     1.2 * scale);
    }
    times.series.push_back(ageing->times);
    wear.series.push_back(ageing->wear);
    softer = *ageing;
  }
  report.chart = {fmt::format("The formula car's tyres as they age: {}", circuit->spec().name),
                  "age (laps)",
                  {times, wear}};
  return report;
}

}  // namespace chicane::lab
