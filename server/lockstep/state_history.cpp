#include "server/lockstep/state_history.hpp"

#include "shared/physics/world/snapshot.hpp"

namespace chicane {

void StateHistory::record(const WorldState& before, const Frame& frame) {
  Stretch& stretch = stretches_[place_of(before.tick)];
  if (before.tick % stretch_ticks == 0) {
    stretch.start = before;
  }
  stretch.frames[before.tick % stretch_ticks] = frame;
  end_ = before.tick + 1;
}

std::optional<WorldState> StateHistory::first_unlike(const Scene& scene, Tick agreed,
                                                     std::span<const std::uint64_t> hashes) const {
  const WorldState& start = stretches_[place_of(agreed)].start;
  if (agreed >= end_ || start.cars.empty() || start.tick != agreed - agreed % stretch_ticks) {
    return std::nullopt;
  }
  World world = *make_world(scene);
  world.state = start;
  for (Tick tick = start.tick; tick < end_ && tick < agreed + hashes.size(); ++tick) {
    step(world, stretches_[place_of(tick)].frames[tick % stretch_ticks]);
    if (tick >= agreed && state_hash(world.state) != hashes[tick - agreed]) {
      return std::move(world.state);
    }
  }
  return std::nullopt;
}

}  // namespace chicane
