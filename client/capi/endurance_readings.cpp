#include "client/capi/endurance_readings.hpp"

#include <algorithm>
#include <array>

#include "shared/bots/sensors/pit_way.hpp"
#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/speed_limit.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/endurance/weather.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

static_assert(CHICANE_PIT_SERVED == static_cast<int>(PitPhase::served) &&
              CHICANE_FLAG_SAFETY_CAR == static_cast<int>(Flag::safety_car));

constexpr std::array<float, CHICANE_FORECASTS> forecast_ahead_s{30, 60, 120, 300, 600, 1200};

void read_fuel_and_tyres(const World& world, const CarState& car, chicane_observation& seen) {
  const CarCondition& condition = world.condition_of(car);
  const float full_kg = tank_kg(world, car);
  seen.fuel = full_kg > 0 ? saturate(condition.fuel_kg / full_kg) : 1;
  seen.fuel_kg = condition.fuel_kg;
  seen.fuel_laps = full_kg > 0 ? min(fuel_laps(world, car), max_sensed_laps) : max_sensed_laps;
  seen.compound = static_cast<float>(condition.compound);
  std::ranges::copy(condition.wear, seen.tyre_wear);
  std::ranges::copy(condition.grip, seen.tyre_grip);
}

void read_weather(const World& world, const CarState& car, std::span<const float> road_ahead_m,
                  chicane_observation& seen) {
  seen.wetness = world.condition_of(car).wetness;
  seen.rain = rain_now(world);
  std::ranges::fill(seen.road_wetness, 0.0F);
  std::ranges::fill(seen.rain_forecast, 0.0F);
  const Endurance* endurance = world.endurance();
  if (endurance == nullptr || !endurance->has_rain()) {
    return;
  }
  for (std::size_t i = 0; i < road_ahead_m.size(); ++i) {
    const float station_m = car.place.station_m + road_ahead_m[i];
    const CrossSection section = section_at(world.track(), station_m);
    seen.road_wetness[i] =
        wetness_at(world, station_m, (section.left.road_m - section.right.road_m) / 2);
  }
  for (std::size_t i = 0; i < forecast_ahead_s.size(); ++i) {
    seen.rain_forecast[i] =
        rain_at(endurance->forecast, forecast_seconds(world) + forecast_ahead_s[i]);
  }
}

void read_pit_lane(const World& world, std::uint32_t seat, std::span<const float> road_ahead_m,
                   chicane_observation& seen) {
  const Track& track = world.track();
  std::ranges::copy(seen.road_x_m, seen.pit_x_m);
  std::ranges::copy(seen.road_y_m, seen.pit_y_m);
  if (!track.pit_lane()) {
    seen.pit_side = 0;
    seen.pit_entry_m = 0;
    seen.pit_line_m = 0;
    seen.pit_box_m = 0;
    seen.pit_exit_m = 0;
    seen.pit_limit_mps = no_speed_limit_mps;
    return;
  }
  const PitLane& lane = *track.pit_lane();
  const Bearings car = take_bearings(track, world.state.cars[seat]);
  seen.pit_side = lane.side;
  seen.pit_entry_m = distance_ahead_m(track, car, lane.entry_m);
  seen.pit_line_m = distance_ahead_m(track, car, lane.wall_from_m);
  // A car that stands a little beyond its box is not a lap away from it.
  const float at_m = pit_station_m(track, car.place.station_m);
  seen.pit_box_m = lane.box_station_m(seat) - at_m + (at_m > lane.exit_m ? track.length_m() : 0);
  seen.pit_exit_m = distance_ahead_m(track, car, lane.exit_m);
  seen.pit_limit_mps = lane.limit_mps;
  for (std::size_t i = 0; i < road_ahead_m.size(); ++i) {
    if (const std::optional<Vec2> way_m = pit_way_ahead_m(track, car, road_ahead_m[i])) {
      seen.pit_x_m[i] = way_m->x;
      seen.pit_y_m[i] = way_m->y;
    }
  }
  if (is_at_pits(track, car.place)) {
    seen.off_track = 0;
  }
}

void read_duties(const Duties& duties, chicane_observation& seen) {
  const auto counted = [](std::uint32_t count) {
    return min(static_cast<float>(count), max_sensed_count);
  };
  seen.stops = counted(duties.stops);
  seen.stops_owed = counted(duties.stops_owed);
  seen.drive_throughs = counted(duties.drive_throughs);
  seen.flag = static_cast<float>(duties.flag);
  seen.laps_left = min(static_cast<float>(duties.laps_left.value_or(UINT32_MAX)), max_sensed_laps);
  seen.time_left_s = duties.time_left_us ? static_cast<float>(to_seconds(*duties.time_left_us))
                                         : max_sensed_time_s;
}

}  // namespace

std::optional<std::uint32_t> laps_short_of(std::uint32_t limit, std::uint32_t laps) {
  return limit == 0 ? std::nullopt : std::optional(limit - std::min(laps, limit));
}

Duties duties_in(const Heat& heat, const World& world, std::uint32_t seat) {
  const RaceSettings& settings = heat.setup().race;
  if (!heat.has_race()) {
    return {.laps_left = laps_short_of(settings.laps, heat.laps_of(seat))};
  }
  const Race& race = heat.race();
  // A predicted world may have a car whose join is not yet confirmed.
  const Standing* confirmed = race.entry_in(seat);
  const Standing entry = confirmed != nullptr ? *confirmed : Standing();
  return {.laps_left = settings.kind == SessionKind::race
                           ? race.laps_left()
                           : laps_short_of(settings.laps, entry.laps),
          .time_left_us = race.time_left(world.state.tick),
          .stops = entry.stops,
          .stops_owed = entry.stops_owed,
          .drive_throughs = entry.drive_throughs,
          .flag = flag_for(world, race, seat)};
}

void read_endurance(const World& world, std::uint32_t seat, const Duties& duties,
                    std::span<const float> road_ahead_m, chicane_observation& seen) {
  const CarState& car = world.state.cars[seat];
  const CarCondition& condition = world.condition_of(car);
  read_fuel_and_tyres(world, car, seen);
  read_weather(world, car, road_ahead_m, seen);
  read_pit_lane(world, seat, road_ahead_m, seen);
  seen.pit_phase = static_cast<float>(condition.pit_phase);
  seen.service_s = static_cast<float>(condition.service_ticks) / ticks_per_second;
  seen.speed_limit_mps = speed_limit_mps(world, car).value_or(no_speed_limit_mps);
  read_duties(duties, seen);
}

}  // namespace chicane
