#include "shared/physics/world/endurance.hpp"

#include <string_view>

namespace chicane {
namespace {

constexpr float least_compound_grip = 0.05F;
constexpr float most_compound_grip = 2;
constexpr float most_compound_wear = 100;

Status check_range(std::string_view name, float value, float low, float high) {
  if (value >= low && value <= high) {
    return {};
  }
  return fail("{} is {}; expected {} to {}", name, value, low, high);
}

Status check_compound(const CompoundSpec& compound) {
  for (const float grip : {compound.dry_grip, compound.wet_grip}) {
    CHICANE_TRY(check_range("a compound's grip", grip, least_compound_grip, most_compound_grip));
  }
  return check_range("a compound's wear", compound.wear, 0, most_compound_wear);
}

Status check_forecast(const Forecast& forecast) {
  if (forecast.count > max_forecast_points) {
    return fail("the forecast has {} points; expected at most {}", forecast.count,
                max_forecast_points);
  }
  const RainPoint* before = nullptr;
  for (const RainPoint& point : forecast.points()) {
    CHICANE_TRY(check_range("the rain", point.rain, 0, 1));
    if (before != nullptr && point.at_s <= before->at_s) {
      return fail("the forecast has {} s after {} s; expected its times to rise", point.at_s,
                  before->at_s);
    }
    before = &point;
  }
  return {};
}

}  // namespace

Status check(const Endurance& endurance) {
  CHICANE_TRY(check_range("fuel_rate", endurance.fuel_rate, 0, max_use_rate));
  CHICANE_TRY(check_range("wear_rate", endurance.wear_rate, 0, max_use_rate));
  for (const float tank_kg : endurance.tanks_kg) {
    CHICANE_TRY(check_range("tank_kg", tank_kg, 0, max_tank_kg));
  }
  for (const CompoundSpec& compound : endurance.compounds) {
    CHICANE_TRY(check_compound(compound));
  }
  if (endurance.safety_car_kph < min_safety_car_kph ||
      endurance.safety_car_kph > max_safety_car_kph) {
    return fail("the safety car's limit is {} km/h; expected {} to {}", endurance.safety_car_kph,
                min_safety_car_kph, max_safety_car_kph);
  }
  if (endurance.stops > max_mandatory_stops) {
    return fail("stops is {}; expected at most {}", endurance.stops, max_mandatory_stops);
  }
  if (endurance.stops > 0 && !endurance.pit_lane) {
    return fail("stops is {}, but there is no pit lane", endurance.stops);
  }
  return check_forecast(endurance.forecast);
}

}  // namespace chicane
