#include "shared/race/episode.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/physics/endurance/fuel.hpp"

namespace chicane {
namespace {

constexpr std::array marshal_calls{EventKind::reset, EventKind::leave,
                                   EventKind::safety_car_for_seat, EventKind::safety_car_in};

Status check_start(const Venue& venue, const CarStart& car) {
  if (car.model >= venue.models.size()) {
    return fail("a car is of kind {}; expected one of {}", car.model, venue.models.size());
  }
  const Placement& at = car.placement;
  for (const float number : {at.station_m, at.offset_m, at.heading_rad, at.speed_mps}) {
    if (!std::isfinite(number)) {
      return fail("a car's placement has {}; expected finite numbers", number);
    }
  }
  return check_condition(*venue.models[car.model], car.condition());
}

}  // namespace

WorldSettings settings_of(const Episode& episode) {
  const bool has_conditions = std::ranges::any_of(
      episode.cars, [](const CarStart& car) { return car.condition() != CarCondition(); });
  WorldSettings settings = episode.world;
  settings.seats = static_cast<std::uint32_t>(episode.cars.size());
  settings.revision = std::max(lowest_revision(settings),
                               has_conditions ? conditions_revision : base_physics_revision);
  return settings;
}

Status check(const Venue& venue, const Episode& episode) {
  CHICANE_TRY(check_settings(*venue.track, settings_of(episode)));
  if (episode.world.endurance) {
    CHICANE_TRY(check_tanks(venue.models, *episode.world.endurance));
  }
  for (const CarStart& car : episode.cars) {
    CHICANE_TRY(check_start(venue, car));
  }
  return episode.race ? check(*episode.race) : Status();
}

Status check_episode_frame(const Scene& scene, const Frame& frame) {
  for (const Event& event : frame.events) {
    if (std::ranges::count(marshal_calls, event.kind) == 0) {
      return fail(
          "a frame holds a join or a penalty; expected only the marshal's calls in an episode");
    }
  }
  return check_frame(scene, frame);
}

}  // namespace chicane
