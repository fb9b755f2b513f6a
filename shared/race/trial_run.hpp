// How a run of a time trial starts and ends. It is a world of its own, with one car, one spawn and
// no events.
#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

/// A run ends at its first crossing of the line after this, which bounds the length of a ghost.
inline constexpr Tick run_respawn_ticks = Tick{30} * 60 * ticks_per_second;

/// A run ends here even if the car never comes back to the line.
inline constexpr Tick max_run_ticks = 2 * run_respawn_ticks;

/// A world at tick 0 with its car at the start of the run-up. The scene must have one seat, one
/// model and no countdown. A live run takes a random seed; see `time_trial_placement`.
Result<World> start_run(Scene scene, std::uint64_t spawn_seed);

/// Whether the run is over, and the car must be spawned afresh. Ask after `LapTimer::observe`.
bool is_run_over(const World& world, const LapTimer& timer);

}  // namespace chicane
