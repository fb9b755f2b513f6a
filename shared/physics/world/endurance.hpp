// What a world of physics revision 2 may have beyond a sprint: fuel, tyres that wear, rain, a pit
// lane and flags. It travels beside the track and the cars, and changes neither's id.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "shared/base/result.hpp"
#include "shared/physics/track/pit_lane_spec.hpp"
#include "shared/physics/vehicle/pit_request.hpp"

namespace chicane {

inline constexpr std::uint32_t max_models = 16;

/// Of fuel and of wear, as a multiple of the real rate.
inline constexpr float max_use_rate = 100;
inline constexpr float max_tank_kg = 1000;
inline constexpr std::uint32_t max_mandatory_stops = 100;
inline constexpr std::uint32_t max_forecast_points = 48;
inline constexpr std::uint32_t min_safety_car_kph = 30;
inline constexpr std::uint32_t max_safety_car_kph = 160;

/// Each number is a multiple of what the tyre of the car's own file has.
struct CompoundSpec {
  float dry_grip = 1;
  float wet_grip = 1;  // On a road of wetness 1.
  float wear = 0;      // For the same work. A medium has 1.

  bool operator==(const CompoundSpec&) const = default;
};

struct RainPoint {
  std::uint32_t at_s = 0;  // From the session's start.
  float rain = 0;          // From 0 to 1, the heaviest.

  bool operator==(const RainPoint&) const = default;
};

/// The rain changes evenly from each point to the next, and holds before the first and after the
/// last. Its size is fixed, so that copying a world's settings allocates nothing.
struct Forecast {
  std::array<RainPoint, max_forecast_points> room{};
  std::uint32_t count = 0;

  std::span<const RainPoint> points() const { return std::span(room).first(count); }
  bool operator==(const Forecast&) const = default;
};

struct Endurance {
  float fuel_rate = 0;  // At 0 the cars carry no fuel, and need none.
  float wear_rate = 0;
  std::array<float, max_models> tanks_kg{};                     // For each of the world's models.
  std::array<CompoundSpec, compound_names.size()> compounds{};  // In the order of `Compound`.
  Forecast forecast;
  std::optional<PitLaneSpec> pit_lane;
  std::uint32_t safety_car_kph = 100;  // The limit while the virtual safety car is out.
  // Only the rules heed these.
  std::uint32_t stops = 0;  // That each car must make in a race.
  bool flags = false;       // Blue and yellow ones, and the virtual safety car.

  bool has_rain() const { return forecast.count > 0; }
  /// Whether a car has a choice of compounds.
  bool has_compounds() const { return wear_rate > 0 || has_rain(); }
  const CompoundSpec& spec_of(Compound compound) const {
    return compounds[static_cast<std::size_t>(compound)];
  }
  bool operator==(const Endurance&) const = default;
};

/// Whether numbers from outside are in range. Building a world checks that its pit lane fits.
Status check(const Endurance& endurance);

}  // namespace chicane
