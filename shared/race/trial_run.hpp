// How a run of a time trial starts and ends. It is a world of its own, with one car, one spawn and
// no events.
#pragma once

#include <cstdint>
#include <utility>

#include "shared/physics/world/spawn.hpp"
#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

/// A run ends at its first crossing of the line after this, which bounds the length of a ghost.
inline constexpr Tick run_respawn_ticks = Tick{30} * 60 * ticks_per_second;

/// A run ends here even if the car never comes back to the line.
inline constexpr Tick max_run_ticks = 2 * run_respawn_ticks;

/// A world at tick 0 with its car at the start of the run-up. The scene must have one seat, one
/// model, no countdown and the track's own grip. A live run takes a random seed; see
/// `time_trial_placement`.
inline Result<World> start_run(Scene scene, std::uint64_t spawn_seed) {
  if (scene.settings.seats != 1 || scene.models.size() != 1 || scene.settings.start_tick != 0) {
    return fail("a time trial must have one seat, one car and no countdown");
  }
  if (scene.settings.grip != 1) {
    return fail("grip is {}; expected 1 in a time trial", scene.settings.grip);
  }
  Result<World> world = make_world(std::move(scene));
  if (world) {
    spawn(*world, 0, 0, time_trial_placement(world->track(), spawn_seed));
  }
  return world;
}

/// Whether the run is over, and the car must be spawned afresh. Ask after `LapTimer::observe`.
inline bool is_run_over(const World& world, const LapTimer& timer) {
  return timer.lap_start_us().value_or(0) >= time_at(run_respawn_ticks) ||
         world.state.tick >= max_run_ticks;
}

}  // namespace chicane
