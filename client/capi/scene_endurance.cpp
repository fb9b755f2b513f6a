#include "client/capi/scene_endurance.hpp"

#include <cmath>

#include <fmt/format.h>

#include "client/capi/boundary.hpp"
#include "shared/race/endurance_options.hpp"

namespace chicane {
namespace {

constexpr double default_episode_s = 600;

std::optional<bool> switch_of(std::string_view name, std::int32_t value) {
  if (value < CHICANE_OFF || value > CHICANE_ON) {
    refuse(fail("`{}` is {}; expected 0, CHICANE_ON or CHICANE_OFF", name, value));
  }
  return value == 0 ? std::nullopt : std::optional(value == CHICANE_ON);
}

Forecast forecast_of(const chicane_scene_options& options) {
  if (options.rain == nullptr && options.rain_count > 0) {
    refuse(fail("`rain` is NULL, but its count is {}", options.rain_count));
  }
  if (options.rain_count > max_forecast_points) {
    refuse(
        fail("`rain` has {} points; expected at most {}", options.rain_count, max_forecast_points));
  }
  if (options.rain_count > 0 && options.random_rain != 0) {
    refuse(fail("`rain` and `random_rain` are both set; expected only one"));
  }
  Forecast forecast;
  for (const chicane_rain_point& point : std::span(options.rain, options.rain_count)) {
    forecast.room[forecast.count++] = {point.at_s, point.rain};
  }
  return forecast;
}

std::uint32_t episode_s_of(const chicane_scene_options& options, const LocalScene& scene) {
  constexpr Tick longest_s = max_duration_ticks / ticks_per_second;
  if (!(options.episode_s >= 0 && options.episode_s <= longest_s)) {
    refuse(fail("`episode_s` is {}; expected 0 to {}", options.episode_s, longest_s));
  }
  const double limit_s =
      options.episode_s == 0 && scene.laps == 0 ? default_episode_s : options.episode_s;
  return expected_length_s(
      *scene.venue.track,
      {.laps = scene.laps,
       .duration_ticks = static_cast<Tick>(std::ceil(limit_s)) * ticks_per_second});
}

std::string rain_trait_of(const LocalScene& scene, const Forecast& forecast) {
  if (scene.showers_s) {
    return fmt::format("random over {} s", *scene.showers_s);
  }
  std::string points;
  for (const auto& [at_s, rain] : forecast.points()) {
    points += fmt::format("{}:{} ", at_s, rain);
  }
  return points;
}

}  // namespace

void add_endurance(const chicane_scene_options& options, LocalScene& scene) {
  EnduranceOptions asked{.fuel_rate = options.fuel_rate,
                         .wear_rate = options.wear_rate,
                         .stops = options.stops,
                         .forecast = forecast_of(options),
                         .random_rain = options.random_rain != 0,
                         .pit_lane = switch_of("pit_lane", options.pit_lane),
                         .flags = switch_of("flags", options.flags)};
  if (!scene.race_rules) {
    if (asked.flags.value_or(false)) {
      refuse(fail("`flags` is on without `race_rules`, whose marshal shows them; expected both"));
    }
    asked.flags = false;
  }
  const std::uint32_t episode_s = episode_s_of(options, scene);
  if (asked.random_rain) {
    scene.showers_s = episode_s;
  }
  scene.endurance = require(plan_endurance(scene.venue, asked, scene.seats(), {0, episode_s}));

  WorldSettings settings{.seats = scene.seats(), .endurance = scene.endurance};
  settings.revision = lowest_revision(settings);
  // Worlds share lanes in a batch only if they share this track.
  scene.venue.track =
      require(make_world({scene.venue.track, scene.venue.models, settings})).scene.track;
}

std::vector<SceneTrait> endurance_traits_of(const LocalScene& scene) {
  const Endurance endurance = scene.endurance.value_or(Endurance());
  const PitLaneSpec lane = endurance.pit_lane.value_or(PitLaneSpec());
  return {{"fuel_rate", fmt::to_string(endurance.fuel_rate)},
          {"wear_rate", fmt::to_string(endurance.wear_rate)},
          {"stops", fmt::to_string(endurance.stops)},
          {"rain", rain_trait_of(scene, endurance.forecast)},
          {"pit_lane",
           fmt::format("{} {} {} {}", lane.on_left, lane.entry_m, lane.exit_m, lane.limit_kph)},
          {"flags", fmt::to_string(endurance.flags)},
          {"tank_kg", fmt::to_string(fmt::join(endurance.tanks_kg, " "))}};
}

}  // namespace chicane
