// The worlds and snapshots of chicane.h.
#include <cmath>

#include "client/capi/boundary.hpp"
#include "client/capi/handles.hpp"

namespace chicane {
namespace {

/// Further from the start line than this, a float is too coarse to place a car with.
constexpr float max_placed_station_m = 100'000;

std::optional<Placement> placement_of(const chicane_placement* placed) {
  if (placed == nullptr) {
    return std::nullopt;
  }
  const auto [station_m, offset_m, heading_rad, speed_mps] = *placed;
  if (!(abs(station_m) <= max_placed_station_m && std::isfinite(offset_m) &&
        abs(heading_rad) <= 2 * pi && std::isfinite(speed_mps))) {
    refuse(
        fail("a placement has station_m {}, offset_m {}, heading_rad {} and speed_mps {}; expected "
             "finite numbers, a station within {} m and a heading within one turn",
             station_m, offset_m, heading_rad, speed_mps, max_placed_station_m));
  }
  return Placement{station_m, offset_m, heading_rad, speed_mps};
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_world_make(const chicane_scene* scene, chicane_world** world) {
  clear_handle(world);
  return enter({{"scene", scene}, {"world", world}},
               [&] { *world = new chicane_world{std::make_shared<LocalWorld>(scene->local)}; });
}

void chicane_world_free(chicane_world* world) {
  delete world;
}

chicane_status chicane_world_reset(chicane_world* world, std::uint64_t seed,
                                   const chicane_placement* placement) {
  return enter({{"world", world}}, [&] { world->local->reset(seed, placement_of(placement)); });
}

chicane_status chicane_world_step(chicane_world* world, const chicane_action* action,
                                  std::uint32_t ticks) {
  return enter({{"world", world}, {"action", action}}, [&] {
    require(check_action(*action));
    require_action_ticks(ticks);
    world->local->hold(input_of(*action), ticks);
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
      const WorldFrame next = world->local->begin_tick();
      step(*next.world, *next.frame);
      world->local->end_tick();
    }
  });
}

chicane_status chicane_world_observe(const chicane_world* world, chicane_observation* observation,
                                     chicane_progress* progress) {
  return enter({{"world", world}}, [&] { world->local->observe(observation, progress); });
}

chicane_status chicane_world_snapshot(const chicane_world* world, chicane_snapshot** snapshot) {
  clear_handle(snapshot);
  return enter({{"world", world}, {"snapshot", snapshot}},
               [&] { *snapshot = new chicane_snapshot{*world->local}; });
}

chicane_status chicane_world_restore(chicane_world* world, const chicane_snapshot* snapshot) {
  return enter({{"world", world}, {"snapshot", snapshot}}, [&] {
    if (!world->local->shares_scene_with(snapshot->local)) {
      refuse(fail("the snapshot is of another scene's world"));
    }
    *world->local = snapshot->local;
  });
}

void chicane_snapshot_free(chicane_snapshot* snapshot) {
  delete snapshot;
}
