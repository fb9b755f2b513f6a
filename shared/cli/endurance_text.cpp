#include "shared/cli/endurance_text.hpp"

#include <vector>

#include <fmt/format.h>

namespace chicane {
namespace {

Json forecast_json(const Forecast& forecast) {
  Json points = Json::array();
  for (const auto& [at_s, rain] : forecast.points()) {
    points.push_back({at_s, as_written(rain)});
  }
  return points.empty() ? Json() : points;
}

Json lane_json(const std::optional<PitLaneSpec>& lane) {
  if (!lane) {
    return {};
  }
  return {{"side", lane->on_left ? "left" : "right"},
          {"entry_m", lane->entry_m},
          {"exit_m", lane->exit_m},
          {"limit_kph", lane->limit_kph}};
}

EnduranceOptions options_of(const Endurance& endurance) {
  return {.fuel_rate = endurance.fuel_rate,
          .wear_rate = endurance.wear_rate,
          .stops = endurance.stops,
          .forecast = endurance.forecast,
          .pit_lane = endurance.pit_lane.has_value(),
          .flags = endurance.flags,
          .ballast = true};  // Any such world takes it.
}

}  // namespace

double as_written(float value) {
  return Json::parse(fmt::format("{}", value));
}

Json endurance_json(const EnduranceOptions& options) {
  if (options.is_sprint()) {
    return {};
  }
  return {{"fuel_rate", as_written(options.fuel_rate)},
          {"wear_rate", as_written(options.wear_rate)},
          {"stops", options.stops},
          {"rain", options.random_rain ? Json("random") : forecast_json(options.forecast)},
          {"pit_lane", options.has_pit_lane()},
          {"flags", options.has_flags()},
          {"ballast", options.ballast}};
}

Json endurance_json(const std::optional<Endurance>& endurance) {
  if (!endurance) {
    return {};
  }
  Json json = endurance_json(options_of(*endurance));
  json["pit_lane"] = lane_json(endurance->pit_lane);
  json.erase("ballast");
  return json;
}

std::string format_endurance(const EnduranceOptions& options) {
  std::vector<std::string> features;
  if (options.fuel_rate > 0) {
    features.push_back(fmt::format("fuel rate {}", options.fuel_rate));
  }
  if (options.wear_rate > 0) {
    features.push_back(fmt::format("wear rate {}", options.wear_rate));
  }
  if (options.random_rain || options.forecast.count > 0) {
    features.emplace_back(options.random_rain ? "random rain" : "a forecast of rain");
  }
  if (options.has_pit_lane()) {
    features.emplace_back("a pit lane");
  }
  if (options.stops > 0) {
    features.push_back(
        fmt::format("{} mandatory stop{}", options.stops, options.stops == 1 ? "" : "s"));
  }
  if (options.has_flags()) {
    features.emplace_back("flags");
  }
  if (options.ballast) {
    features.emplace_back("ballast");
  }
  return fmt::format("{}", fmt::join(features, ", "));
}

std::string format_endurance(const Endurance& endurance) {
  // The settings do not say whether a car had ballast, unless nothing else explains them.
  EnduranceOptions options = options_of(endurance);
  options.ballast = false;
  return options.is_sprint() ? "ballast" : format_endurance(options);
}

}  // namespace chicane
