#include "shared/race/safety_car_watch.hpp"

#include <algorithm>

#include "shared/race/flags.hpp"

namespace chicane {
namespace {

constexpr float up_to_speed_mps = 8;

bool is_near_road(const Track& track, const TrackPoint& place) {
  const CrossSection section = section_at(track, place.station_m);
  return place.offset_m < section.left.road_m + near_road_m &&
         -place.offset_m < section.right.road_m + near_road_m;
}

bool is_racing(const Race& race, std::size_t seat) {
  return race.status_of(static_cast<std::uint32_t>(seat)) == RaceStatus::racing;
}

/// Whether anybody is left to protect it from.
bool has_traffic(const World& world, const Race& race) {
  return std::ranges::any_of(world.state.cars, [&](const CarState& car) {
    return is_racing(race, world.seat_of(car)) && !is_hazard(world, car);
  });
}

}  // namespace

std::optional<Event> SafetyCarWatch::observe(const World& world, const Race& race) {
  std::optional<Event> call;
  bool is_needed = false;
  for (const CarState& car : world.state.cars) {
    const std::size_t seat = world.seat_of(car);
    Tick& stranded_ticks = stranded_ticks_[seat];
    if (!car.is(CarFlag::present) ||
        dot(car.body.velocity_mps, car.body.velocity_mps) > square(up_to_speed_mps)) {
      stranded_ticks = 0;
    } else if (is_hazard(world, car) && is_near_road(world.track(), car.place)) {
      is_needed = ++stranded_ticks < stranded_limit_ticks || is_needed;
      if (stranded_ticks == stranded_call_ticks && has_traffic(world, race)) {
        call = {.kind = EventKind::safety_car_for_seat, .seat = static_cast<std::uint8_t>(seat)};
      }
    }
  }
  if (race.safety_car() == SafetyCar::off) {
    return race.phase() == RacePhase::racing ? call : std::nullopt;
  }
  const bool is_over = race.safety_car() == SafetyCar::marshal && !is_needed &&
                       world.state.tick >= world.state.safety_car_tick + least_safety_car_ticks;
  return is_over ? std::optional(Event{.kind = EventKind::safety_car_in}) : std::nullopt;
}

void SafetyCarWatch::restart() {
  std::ranges::fill(stranded_ticks_, 0);
}

}  // namespace chicane
