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
  return {{"fuel_rate", as_written(endurance->fuel_rate)},
          {"wear_rate", as_written(endurance->wear_rate)},
          {"stops", endurance->stops},
          {"rain", forecast_json(endurance->forecast)},
          {"pit_lane", lane_json(endurance->pit_lane)},
          {"flags", endurance->flags}};
}

std::string format_endurance(const Endurance& endurance) {
  std::vector<std::string> features;
  if (endurance.fuel_rate > 0) {
    features.push_back(fmt::format("fuel rate {}", endurance.fuel_rate));
  }
  if (endurance.wear_rate > 0) {
    features.push_back(fmt::format("wear rate {}", endurance.wear_rate));
  }
  if (endurance.has_rain()) {
    features.emplace_back("a forecast of rain");
  }
  if (endurance.pit_lane) {
    features.push_back(fmt::format("a pit lane at {} km/h", endurance.pit_lane->limit_kph));
  }
  if (endurance.stops > 0) {
    features.push_back(
        fmt::format("{} mandatory stop{}", endurance.stops, endurance.stops == 1 ? "" : "s"));
  }
  if (endurance.flags) {
    features.emplace_back("flags");
  }
  return features.empty() ? "ballast" : fmt::format("{}", fmt::join(features, ", "));
}

}  // namespace chicane
