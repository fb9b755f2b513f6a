#include "shared/physics/endurance/weather.hpp"

#include <algorithm>

#include "shared/base/random.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/math/functions.hpp"

namespace chicane {
namespace {

constexpr std::uint32_t points_per_shower = 4;
constexpr std::uint32_t most_showers = max_forecast_points / points_per_shower;
constexpr std::uint32_t shower_every_s = 2700;
/// Any shorter, and a shower's points could share a second.
constexpr std::uint32_t shortest_spell_s = 100;
constexpr std::uint32_t lightest_percent = 30;
/// One session in so many starts in the rain.
constexpr std::uint32_t wet_start_odds = 5;

/// Adds a shower that lies inside a spell of time. One that is under way has no build-up.
void add_shower(Random& random, std::uint32_t from_s, std::uint32_t spell_s, bool is_under_way,
                Forecast& forecast) {
  const auto percent_between = [&](std::uint32_t low, std::uint32_t high) {
    return low + random.below(high - low + 1);
  };
  std::uint32_t at_s = from_s;
  const auto add_after = [&](std::uint32_t low, std::uint32_t high, float rain) {
    at_s += spell_s / 100 * percent_between(low, high);
    forecast.room[forecast.count++] = {at_s, rain};
  };
  const float rain = static_cast<float>(percent_between(lightest_percent, 100)) / 100;
  if (!is_under_way) {
    add_after(10, 45, 0);
    add_after(3, 8, rain);
  }
  add_after(12, 30, rain);
  add_after(3, 8, 0);
}

}  // namespace

float wetness_after(float wetness, float rain, float seconds) {
  const float steady = steady_wetness(rain);
  if (wetness < steady) {
    return lerp(steady, wetness, exp(-seconds / wetting_s));
  }
  return max(wetness - seconds / drying_s, steady);
}

float rain_at(const Forecast& forecast, float seconds) {
  const std::span<const RainPoint> points = forecast.points();
  if (points.empty()) {
    return 0;
  }
  const auto time_of = [](const RainPoint& point) { return static_cast<float>(point.at_s); };
  const auto next = std::ranges::upper_bound(points, seconds, {}, time_of);
  if (next == points.begin() || next == points.end()) {
    return next == points.begin() ? points.front().rain : points.back().rain;
  }
  const RainPoint& last = *std::prev(next);
  const float share = (seconds - time_of(last)) / (time_of(*next) - time_of(last));
  return saturate(lerp(last.rain, next->rain, share));
}

float forecast_seconds(const World& world) {
  const Tick start_tick = world.scene.settings.start_tick;
  return static_cast<float>(std::max(world.state.tick, start_tick) - start_tick) / ticks_per_second;
}

float rain_now(const World& world) {
  const Endurance* endurance = world.endurance();
  return endurance != nullptr ? rain_at(endurance->forecast, forecast_seconds(world)) : 0;
}

Forecast draw_showers(std::uint64_t seed, std::uint32_t session_s) {
  const FloatEnvironment environment;
  const std::uint32_t showers = std::clamp(session_s / shower_every_s, 1U, most_showers);
  const std::uint32_t spell_s = std::max(session_s / showers, shortest_spell_s);
  Random random(seed);
  const bool starts_wet = random.below(wet_start_odds) == 0;
  Forecast forecast;
  for (std::uint32_t shower = 0; shower < showers; ++shower) {
    add_shower(random, shower * spell_s, spell_s, starts_wet && shower == 0, forecast);
  }
  return forecast;
}

}  // namespace chicane
