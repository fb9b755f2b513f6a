#include "shared/physics/world/world.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/vehicle/damage.hpp"
#include "shared/physics/world/spawn.hpp"

namespace chicane {
namespace {

Status check_scene(const Scene& scene) {
  if (!scene.track || std::ranges::count(scene.models, nullptr) > 0) {
    return fail("the track or a car is missing");
  }
  if (scene.models.empty() || scene.models.size() > max_models) {
    return fail("there are {} kinds of car; expected 1 to {}", scene.models.size(), max_models);
  }
  CHICANE_TRY(check_settings(*scene.track, scene.settings));
  const std::optional<Endurance>& endurance = scene.settings.endurance;
  return endurance ? check_tanks(scene.models, *endurance) : Status();
}

/// Gives the scene a track with the pit lane of its settings, or with none.
Status lay_pit_lane(Scene& scene) {
  const std::optional<Endurance>& endurance = scene.settings.endurance;
  const std::optional<PitLaneSpec> wanted = endurance ? endurance->pit_lane : std::nullopt;
  const std::optional<PitLane>& laid = scene.track->pit_lane();
  if (wanted == (laid ? std::optional(laid->spec) : std::nullopt)) {
    return {};
  }
  Result<Track> track =
      wanted ? with_pit_lane(*scene.track, *wanted) : without_pit_lane(*scene.track);
  CHICANE_TRY(track);
  scene.track = std::make_shared<const Track>(std::move(*track));
  return {};
}

/// Whether a world with these settings has the feature that an event of this kind needs.
bool takes(const WorldSettings& settings, EventKind kind) {
  const std::optional<Endurance>& endurance = settings.endurance;
  switch (kind) {
    case EventKind::join:
    case EventKind::leave:
    case EventKind::reset:
    case EventKind::penalty:
      return true;
    case EventKind::ballast:
      return endurance.has_value();
    case EventKind::drive_through:
      return endurance && endurance->pit_lane;
    case EventKind::safety_car_out:
    case EventKind::safety_car_in:
    case EventKind::safety_car_for_seat:
      return endurance && endurance->flags;
  }
  return false;
}

Status check_event(const Scene& scene, const Event& event) {
  const std::uint32_t seats = scene.settings.seats;
  if (!takes(scene.settings, event.kind) || event.seat >= seats ||
      event.model >= scene.models.size() || event.slot >= seats) {
    return fail(
        "an event is of an unknown kind, or names a seat, car or grid slot that is not there");
  }
  if (event.seconds != 0 && event.kind != EventKind::penalty) {
    return fail("an event that is no penalty has {} seconds; expected 0", event.seconds);
  }
  if (event.ballast_kg != 0 && event.kind != EventKind::ballast) {
    return fail("an event that is no ballast has {} kg; expected 0", event.ballast_kg);
  }
  return {};
}

}  // namespace

std::uint32_t lowest_revision(const WorldSettings& settings) {
  return settings.grip == 1 && !settings.endurance ? base_physics_revision : conditions_revision;
}

Status check_settings(const Track& track, const WorldSettings& settings) {
  if (!(settings.grip >= min_grip && settings.grip <= max_grip)) {
    return fail("grip is {}; expected {} to {}", settings.grip, min_grip, max_grip);
  }
  if (settings.revision < lowest_revision(settings) ||
      settings.revision > newest_physics_revision) {
    return fail("the physics revision is {}; expected {} to {}", settings.revision,
                lowest_revision(settings), newest_physics_revision);
  }
  if (settings.seats < 1 || settings.seats > max_seats) {
    return fail("there are {} seats; expected 1 to {}", settings.seats, max_seats);
  }
  if (settings.seats > grid_slots(track)) {
    return fail("a grid of {} cars is longer than the track; expected at most {}", settings.seats,
                grid_slots(track));
  }
  if (settings.start_tick > max_countdown_ticks) {
    return fail("the countdown has {} ticks; expected at most {}", settings.start_tick,
                max_countdown_ticks);
  }
  if (settings.damage > DamageMode::full) {
    return fail("the damage setting is unknown; expected off, visual or full");
  }
  return settings.endurance ? check(*settings.endurance) : Status();
}

Hull World::hull_of(const CarState& car) const {
  return impairs(car) ? dented_hull(model_of(car), car.damage) : model_of(car).hull();
}

Result<World> make_world(Scene scene) {
  CHICANE_TRY(check_scene(scene));
  CHICANE_TRY(lay_pit_lane(scene));
  const std::uint32_t seats = scene.settings.seats;
  World world{.scene = std::move(scene)};
  world.state.cars.resize(seats);
  world.state.conditions.resize(seats);
  world.state.revision = world.scene.settings.revision;
  lay_water(world);
  Workspace& workspace = world.workspace;
  workspace.driven.resize(seats);
  workspace.starts_m.resize(seats);
  workspace.track_order.resize(seats);
  std::iota(workspace.track_order.begin(), workspace.track_order.end(), 0);
  workspace.neighbours.resize(seats * (seats - 1) / 2);
  return world;
}

Frame empty_frame(const World& world) {
  return {.inputs = std::vector<Input>(world.scene.settings.seats)};
}

Status check_frame(const Scene& scene, const Frame& frame) {
  const std::uint32_t seats = scene.settings.seats;
  if (frame.inputs.size() != seats) {
    return fail("a frame has {} inputs; expected {}", frame.inputs.size(), seats);
  }
  if (!std::ranges::all_of(frame.inputs, [](const Input& input) { return is_valid(input); })) {
    return fail("an input has steering beyond full lock, or an unknown button or pit request");
  }
  const auto asks_pits = [](const Input& input) { return input.pit != PitRequest(); };
  if (!scene.settings.endurance && std::ranges::any_of(frame.inputs, asks_pits)) {
    return fail("an input has a pit request, but the session is a sprint");
  }
  if (frame.events.size() > max_events_per_frame) {
    return fail("a frame has {} events; expected at most {}", frame.events.size(),
                max_events_per_frame);
  }
  for (const Event& event : frame.events) {
    CHICANE_TRY(check_event(scene, event));
  }
  return {};
}

}  // namespace chicane
