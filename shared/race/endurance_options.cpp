#include "shared/race/endurance_options.hpp"

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/speed_limit.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/endurance/weather.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {

Result<std::optional<Endurance>> plan_endurance(const Venue& venue, const EnduranceOptions& options,
                                                std::uint32_t seats, const WeatherDraw& weather) {
  if (options.is_sprint()) {
    return std::optional<Endurance>();
  }
  Endurance endurance{.fuel_rate = options.fuel_rate,
                      .wear_rate = options.wear_rate,
                      .compounds = usual_compounds,
                      .forecast = options.random_rain
                                      ? draw_showers(weather.seed, weather.session_s)
                                      : options.forecast,
                      .stops = options.stops,
                      .flags = options.has_flags()};

  if (venue.models.size() > max_models) {
    return fail("there are {} kinds of car; expected 1 to {}", venue.models.size(), max_models);
  }
  for (std::size_t model = 0; model < venue.models.size(); ++model) {
    endurance.tanks_kg[model] = usual_tank_kg(venue.models[model]->spec());
  }

  if (options.has_pit_lane()) {
    const Result<PitLaneSpec> lane = choose_pit_lane(*venue.track, seats);
    CHICANE_TRY(lane);
    endurance.pit_lane = *lane;
  }
  if (endurance.flags) {
    endurance.safety_car_kph = choose_safety_car_kph(*venue.track, venue.models);
  }

  CHICANE_TRY(check(endurance));
  return std::optional(endurance);
}

}  // namespace chicane
