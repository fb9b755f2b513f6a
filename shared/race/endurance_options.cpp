#include "shared/race/endurance_options.hpp"

#include <algorithm>

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/speed_limit.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/endurance/weather.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {

std::uint32_t expected_length_s(const Track& track, const RaceSettings& race) {
  constexpr float usual_speed_mps = 45;
  const auto by_laps_s =
      static_cast<Tick>(static_cast<float>(race.laps) * track.length_m() / usual_speed_mps);
  const Tick by_time_s = race.duration_ticks / ticks_per_second;
  const bool has_both = race.laps > 0 && race.duration_ticks > 0;
  const Tick length_s = has_both ? std::min(by_laps_s, by_time_s) : by_laps_s + by_time_s;
  return static_cast<std::uint32_t>(std::min(length_s, max_duration_ticks / ticks_per_second));
}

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
