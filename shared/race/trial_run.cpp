#include "shared/race/trial_run.hpp"

#include "shared/physics/world/spawn.hpp"

namespace chicane {

Result<World> start_run(Scene scene, std::uint64_t spawn_seed) {
  if (scene.settings.seats != 1 || scene.models.size() != 1 || scene.settings.start_tick != 0) {
    return fail("a time trial must have one seat, one car and no countdown");
  }
  Result<World> world = make_world(std::move(scene));
  if (world) {
    spawn(*world, 0, 0, time_trial_placement(world->track(), spawn_seed));
  }
  return world;
}

bool is_run_over(const World& world, const LapTimer& timer) {
  return timer.lap_start_us().value_or(0) >= time_at(run_respawn_ticks) ||
         world.state.tick >= max_run_ticks;
}

}  // namespace chicane
