#include "server/config/endurance_keys.hpp"

#include <cmath>
#include <ranges>

namespace chicane {
namespace {

using RainPair = std::array<double, 2>;

constexpr std::array<std::string_view, 2> rain_words{"none", "random"};

Result<Forecast> forecast_of(std::span<const RainPair> pairs) {
  if (pairs.size() > max_forecast_points) {
    return fail("has {} points; expected at most {}", pairs.size(), max_forecast_points);
  }
  Forecast forecast;
  for (const auto& [at_s, rain] : pairs) {
    if (at_s < 0 || at_s > max_session_s || at_s != std::floor(at_s)) {
      return fail("has the time {}; expected whole seconds from 0 to {}", at_s, max_session_s);
    }
    if (rain < 0 || rain > 1) {
      return fail("has the rain {} at {} s; expected 0 to 1", rain, at_s);
    }
    if (forecast.count > 0 && at_s <= forecast.points().back().at_s) {
      return fail("has {} s after {} s; expected the times to rise", at_s,
                  forecast.points().back().at_s);
    }
    forecast.room[forecast.count++] = {static_cast<std::uint32_t>(at_s), static_cast<float>(rain)};
  }
  return forecast;
}

void read_rain(const TomlTable& table, EnduranceOptions& options) {
  options.forecast = {};
  options.random_rain =
      table.has_text("rain") && rain_words[table.choice("rain", rain_words)] == "random";
  if (table.has_text("rain")) {
    return;
  }
  const Result<Forecast> forecast = forecast_of(
      table.pairs("rain", R"("none", "random", or a list of [seconds, rain] such as [[0, 0.5]])"));
  if (forecast) {
    options.forecast = *forecast;
  } else {
    table.refuse("rain", forecast.error().message);
  }
}

void read_rate(const TomlTable& table, std::string_view key, float& rate) {
  rate = static_cast<float>(table.number(key, 0, max_use_rate, rate));
}

void read_switch(const TomlTable& table, std::string_view key, std::optional<bool>& field) {
  if (table.has(key)) {
    field = table.boolean(key);
  }
}

}  // namespace

void read_endurance(const ConfigKeys& keys, RoomConfig& room) {
  const TomlTable& table = keys.table;
  EnduranceOptions& options = room.endurance;
  read_rate(table, "fuel_rate", options.fuel_rate);
  read_rate(table, "wear_rate", options.wear_rate);
  options.stops =
      static_cast<std::uint32_t>(table.integer("stops", 0, max_mandatory_stops, options.stops));
  if (table.has("rain")) {
    read_rain(table, options);
  }
  read_switch(table, "pit_lane", options.pit_lane);
  read_switch(table, "flags", options.flags);
}

Status parse_rain(std::string_view text, EnduranceOptions& options) {
  options.random_rain = text == "random";
  options.forecast = {};
  if (std::ranges::count(rain_words, text) > 0) {
    return {};
  }
  std::vector<RainPair> pairs;
  for (const auto part : std::views::split(text, ',')) {
    const std::string_view point(part.begin(), part.end());
    const std::size_t colon = point.find(':');
    const std::optional<double> at_s = parse_number(trimmed(point.substr(0, colon)));
    const std::optional<double> rain = parse_number(trimmed(point.substr(colon + 1)));
    if (colon == std::string_view::npos || !at_s || !rain) {
      return fail(
          "--rain has {}; expected none, random, or SECONDS:RAIN points such as 0:0,600:0.8",
          excerpt(point));
    }
    pairs.push_back({*at_s, *rain});
  }
  const Result<Forecast> forecast = forecast_of(pairs);
  if (!forecast) {
    return fail("--rain {}", forecast.error().message);
  }
  options.forecast = *forecast;
  return {};
}

}  // namespace chicane
