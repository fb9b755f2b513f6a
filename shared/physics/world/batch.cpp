#include "shared/physics/world/batch.hpp"

#include <algorithm>
#include <tuple>

#include "shared/base/assert.hpp"
#include "shared/physics/world/step.hpp"

namespace chicane {
namespace {

/// What worlds must have in common to share lanes. It orders by address, which no result shows.
auto kind_of_world(const WorldFrame& entry) {
  const World& world = *entry.world;
  return std::tie(world.scene.track, world.scene.models, world.simd_path);
}

/// How many of the leading worlds are of one kind, and fit in `max_seats`. So few stay in the
/// processor's cache from one stage of the tick to the next.
std::size_t count_alike(std::span<const WorldFrame> worlds) {
  std::size_t count = 0;
  std::size_t seats = 0;
  for (const WorldFrame& entry : worlds) {
    seats += entry.world->state.cars.size();
    if (seats > max_seats || kind_of_world(entry) != kind_of_world(worlds.front())) {
      break;
    }
    ++count;
  }
  return count;
}

}  // namespace

void Batch::step(std::span<const WorldFrame> worlds, const Solver& solver) {
  if (worlds.size() == 1) {
    // Grouping would add 4% to the tick of a lone car.
    chicane::step(*worlds.front().world, *worlds.front().frame, solver);
    return;
  }
  sorted_.assign(worlds.begin(), worlds.end());
  if (!std::ranges::is_sorted(sorted_, {}, kind_of_world)) {
    std::ranges::sort(sorted_, {}, kind_of_world);
  }
  for (std::span<const WorldFrame> rest = sorted_; !rest.empty();) {
    const std::size_t count = count_alike(rest);
    CHICANE_ASSERT(count > 0);
    step_alike(rest.first(count), driven_, solver);
    rest = rest.subspan(count);
  }
}

}  // namespace chicane
