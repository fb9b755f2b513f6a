// The rain, and what it does to a road that no car drives on. The rates are our own design.
#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// Rain closes the gap to its steady wetness with this time constant.
inline constexpr float wetting_s = 45;
/// The air alone dries a road of wetness 1 in this long, at an even rate.
inline constexpr float drying_s = 1200;

/// How wet a rain makes the road in the end. Neither the air nor cars dry it below that.
constexpr float steady_wetness(float rain) {
  return rain;
}

/// How wet a road that no car drives on is after so long in a steady rain, which may be 0.
float wetness_after(float wetness, float rain, float seconds);

/// From 0 to 1. The seconds count from the end of the countdown.
float rain_at(const Forecast& forecast, float seconds);

/// The world's time as its forecast counts it. It is 0 throughout the countdown.
float forecast_seconds(const World& world);

/// 0 in a world without a forecast.
float rain_now(const World& world);

/// A forecast for a session of about this length, with at least one shower in it.
Forecast draw_showers(std::uint64_t seed, std::uint32_t session_s);

}  // namespace chicane
