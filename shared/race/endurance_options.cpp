#include "shared/race/endurance_options.hpp"

namespace chicane {

Result<std::optional<Endurance>> plan_endurance(const Venue& venue, const EnduranceOptions& options,
                                                std::uint32_t /*seats*/,
                                                const WeatherDraw& /*weather*/) {
  if (options.is_sprint()) {
    return std::optional<Endurance>();
  }
  Endurance endurance{.fuel_rate = options.fuel_rate,
                      .wear_rate = options.wear_rate,
                      .forecast = options.forecast,
                      .stops = options.stops,
                      .flags = options.has_flags()};

  for (std::size_t model = 0; model < venue.models.size(); ++model) {
    endurance.tanks_kg.at(model) = venue.models[model]->spec().tank_kg;
  }

  if (options.has_pit_lane()) {
    endurance.pit_lane = venue.track->spec().placed_pit_lane;
  }

  CHICANE_TRY(check(endurance));
  return std::optional(endurance);
}

}  // namespace chicane
