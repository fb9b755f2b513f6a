#include "client/capi/episode_start.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "shared/base/random.hpp"
#include "shared/physics/endurance/weather.hpp"

namespace chicane {
namespace {

/// Between cars that start in a line, if the lap has room for it.
constexpr float rolling_gap_m = 20;

/// Further from the start line than this, a float is too coarse to place a car with.
constexpr float max_placed_station_m = 100'000;

Status check_placements(const LocalScene& scene, std::span<const Placement> placements) {
  if (placements.size() > 1 && placements.size() != scene.learners) {
    return fail("there are {} placements; expected none, one, or one for each of {} learners",
                placements.size(), scene.learners);
  }
  for (const auto [station_m, offset_m, heading_rad, speed_mps] : placements) {
    if (!(abs(station_m) <= max_placed_station_m && std::isfinite(offset_m) &&
          abs(heading_rad) <= 2 * pi && std::isfinite(speed_mps))) {
      return fail(
          "a placement has station_m {}, offset_m {}, heading_rad {} and speed_mps {}; expected "
          "finite numbers, a station within {} m and a heading within one turn",
          station_m, offset_m, heading_rad, speed_mps, max_placed_station_m);
    }
  }
  return {};
}

void place_on_grid(const LocalScene& scene, std::uint64_t seed, std::span<CarStart> cars) {
  const Track& track = *scene.venue.track;
  if (cars.size() == 1 && !scene.race_rules) {
    cars.front().placement = time_trial_placement(track, seed);
    return;
  }
  for (std::uint32_t seat = 0; seat < cars.size(); ++seat) {
    cars[seat].placement = grid_placement(track, scene.seats() - 1 - seat);
  }
}

/// The first cars take the placements, and the others line up ahead of the foremost.
void line_up(const Track& track, std::span<const Placement> placements, std::span<CarStart> cars) {
  const float gap_m = min(rolling_gap_m, track.length_m() / static_cast<float>(cars.size()));
  const Placement foremost = std::ranges::max(placements, {}, &Placement::station_m);
  for (std::size_t seat = 0; seat < cars.size(); ++seat) {
    if (seat < placements.size()) {
      cars[seat].placement = placements[seat];
    } else {
      const auto gaps = static_cast<float>(seat + 1 - placements.size());
      cars[seat].placement = {.station_m = foremost.station_m + gap_m * gaps,
                              .speed_mps = foremost.speed_mps};
    }
  }
}

void shuffle_places(std::uint64_t seed, std::span<CarStart> cars) {
  // The seed itself draws the opponents' pace.
  Random random(~seed);
  for (auto left = static_cast<std::uint32_t>(cars.size()); left > 1; --left) {
    std::swap(cars[left - 1].placement, cars[random.below(left)].placement);
  }
}

/// By their boxes, as if they pointed along the road.
Status check_apart(const Venue& venue, std::span<const CarStart> cars) {
  for (std::size_t second = 1; second < cars.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const Placement& a = cars[first].placement;
      const Placement& b = cars[second].placement;
      const ChassisSpec& a_size = venue.models[cars[first].model]->spec().chassis;
      const ChassisSpec& b_size = venue.models[cars[second].model]->spec().chassis;
      const float gap_m = std::remainder(a.station_m - b.station_m, venue.track->length_m());
      if (abs(gap_m) < (a_size.length_m + b_size.length_m) / 2 &&
          abs(a.offset_m - b.offset_m) < (a_size.width_m + b_size.width_m) / 2) {
        return fail("cars {} and {} overlap at station_m {}; expected room for each", first, second,
                    a.station_m);
      }
    }
  }
  return {};
}

/// The rules count from the start line, so a car just beyond it would be nearly a lap behind.
Status check_one_side_of_line(const Track& track, std::span<const CarStart> cars) {
  const auto [last, first] =
      std::ranges::minmax(cars, {}, [](const CarStart& car) { return car.placement.station_m; });
  if (std::floor(last.placement.station_m / track.length_m()) !=
      std::floor(first.placement.station_m / track.length_m())) {
    return fail(
        "a race's cars reach from station_m {} to {}; expected all on one side of the start line",
        last.placement.station_m, first.placement.station_m);
  }
  return {};
}

}  // namespace

Result<Episode> plan_episode(const LocalScene& scene, const EpisodeStart& start) {
  CHICANE_TRY(check_placements(scene, start.placements));
  const Track& track = *scene.venue.track;
  Episode episode{.cars = std::vector<CarStart>(scene.seats())};
  episode.world.damage = scene.damage;
  episode.world.grip = start.grip;
  episode.world.endurance = scene.endurance;
  if (scene.showers_s && episode.world.endurance) {
    episode.world.endurance->forecast = draw_showers(start.seed, *scene.showers_s);
  }
  for (std::uint32_t seat = 0; seat < scene.seats(); ++seat) {
    episode.cars[seat].model = scene.model_in(seat);
    episode.cars[seat].ballast_kg = seat < start.ballast_kg.size() ? start.ballast_kg[seat] : 0;
  }
  if (start.placements.empty()) {
    place_on_grid(scene, start.seed, episode.cars);
  } else {
    line_up(track, start.placements, episode.cars);
  }
  if (start.placements.size() > 1) {
    CHICANE_TRY(check_apart(scene.venue, episode.cars));
  } else if (start.shuffle) {
    shuffle_places(start.seed, std::span(episode.cars).first(scene.learners));
  }
  if (scene.race_rules) {
    CHICANE_TRY(check_one_side_of_line(track, episode.cars));
    episode.race = RaceSettings{.laps = scene.laps == 0 ? max_race_laps : scene.laps};
    episode.world.start_tick = start.placements.empty() ? race_countdown_ticks : 0;
  }
  CHICANE_TRY(check(scene.venue, episode));
  return episode;
}

}  // namespace chicane
