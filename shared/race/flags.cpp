#include "shared/race/flags.hpp"

#include <algorithm>
#include <array>

#include "shared/physics/math/float_environment.hpp"
#include "shared/race/pit_rules.hpp"

namespace chicane {
namespace {

/// Slower than a racing car takes a hairpin, by half.
constexpr float hazard_below_mps = 4;
/// The field has this long to get off the grid.
constexpr Tick getaway_ticks = Tick{5} * ticks_per_second;

// Enough to stop a road car from 200 km/h, and to be well past the hazard.
constexpr float yellow_before_m = 250;
constexpr float yellow_after_m = 20;

/// A blue flag is shown for a car this close behind, at that car's speed.
constexpr float blue_within_s = 1.5F;

bool has_flags(const World& world) {
  return world.endurance() != nullptr && world.endurance()->flags;
}

bool is_on_circuit(const World& world, const CarState& car) {
  return car.is(CarFlag::present) && !is_in_pits(world.track(), car);
}

bool holds(const YellowStretch& stretch, float station_m) {
  return stretch.from_m <= stretch.to_m ? station_m >= stretch.from_m && station_m <= stretch.to_m
                                        : station_m >= stretch.from_m || station_m <= stretch.to_m;
}

bool is_under_yellow(const World& world, const CarState& car) {
  return std::ranges::any_of(world.state.cars, [&](const CarState& other) {
    const std::optional<YellowStretch> stretch = yellow_stretch(world, other);
    return &other != &car && stretch && holds(*stretch, car.place.station_m);
  });
}

/// The seat's entry, if it is still racing.
const Standing* racer_in(const Race& race, std::size_t seat) {
  const Standing* entry = race.entry_in(static_cast<std::uint32_t>(seat));
  return entry != nullptr && entry->status == RaceStatus::racing ? entry : nullptr;
}

bool is_being_lapped(const World& world, const Race& race, const CarState& car) {
  const Track& track = world.track();
  return std::ranges::any_of(world.state.cars, [&](const CarState& chaser) {
    const float behind_m = station_gap_m(track, chaser.place.station_m, car.place.station_m);
    if (behind_m <= 0 || !is_on_circuit(world, chaser) ||
        behind_m > length(chaser.body.velocity_mps) * blue_within_s) {
      return false;
    }
    const Standing* own = racer_in(race, world.seat_of(car));
    const Standing* other = racer_in(race, world.seat_of(chaser));
    // The entries' distances are up to a second old, which is far less than half a lap.
    return own != nullptr && other != nullptr &&
           other->distance_m - own->distance_m > track.length_m() / 2 - behind_m;
  });
}

}  // namespace

std::string_view name_of(Flag flag) {
  constexpr std::array<std::string_view, 4> names{"none", "blue", "yellow", "safety_car"};
  return names[static_cast<std::size_t>(flag)];
}

Flag flag_for(const World& world, const Race& race, std::uint32_t seat) {
  const Flag flag = flag_for(world, seat);
  const CarState& car = world.state.cars[seat];
  if (flag != Flag::none || !has_flags(world) || race.settings().kind != SessionKind::race) {
    return flag;
  }
  const FloatEnvironment environment;
  return is_on_circuit(world, car) && is_being_lapped(world, race, car) ? Flag::blue : Flag::none;
}

Flag flag_for(const World& world, std::uint32_t seat) {
  const CarState& car = world.state.cars[seat];
  if (!has_flags(world) || !car.is(CarFlag::present)) {
    return Flag::none;
  }
  if (world.state.safety_car_tick != 0) {
    return Flag::safety_car;
  }
  const FloatEnvironment environment;
  return is_on_circuit(world, car) && is_under_yellow(world, car) ? Flag::yellow : Flag::none;
}

bool is_hazard(const World& world, const CarState& car) {
  const Vec3& velocity_mps = car.body.velocity_mps;
  const bool is_disabled =
      dot(velocity_mps, velocity_mps) < square(hazard_below_mps) || car.damage.has_lost_wheel();
  return is_disabled && has_flags(world) && is_on_circuit(world, car) &&
         world.state.tick >= world.scene.settings.start_tick + getaway_ticks;
}

std::optional<YellowStretch> yellow_stretch(const World& world, const CarState& car) {
  if (!is_hazard(world, car)) {
    return std::nullopt;
  }
  const float lap_m = world.track().length_m();
  const float from_m = car.place.station_m - min(yellow_before_m, lap_m / 3);
  const float to_m = car.place.station_m + min(yellow_after_m, lap_m / 3);
  return YellowStretch{from_m < 0 ? from_m + lap_m : from_m, to_m < lap_m ? to_m : to_m - lap_m};
}

}  // namespace chicane
