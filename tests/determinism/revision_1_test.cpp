// tests/golden/revision-1 was recorded before revision 2 existed. Its page says what it holds.
#include <fstream>
#include <string>

#include <doctest/doctest.h>

#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/resimulate.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/physics/world/state_fields.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"

namespace chicane::test {
namespace {

struct PinnedRun {
  std::string name;
  std::string final_hash;
  std::string moving_start_hash;

  Replay open() const {
    return must(open_replay_file(source_file("tests/golden/revision-1") / name));
  }
};

std::vector<PinnedRun> pinned_runs() {
  std::ifstream lines(source_file("tests/golden/revision-1/hashes.txt"));
  std::vector<PinnedRun> runs;
  for (PinnedRun run; lines >> run.name >> run.final_hash >> run.moving_start_hash;) {
    runs.push_back(run);
  }
  REQUIRE(runs.size() == 50);
  return runs;
}

/// After a second at full throttle, of cars that start from -6 to 60 m/s, all over the road.
std::uint64_t hash_of_moving_starts(const Scene& scene) {
  World world = must(make_world(scene));
  Frame frame = empty_frame(world);
  for (std::uint32_t seat = 0; seat < scene.settings.seats; ++seat) {
    const auto k = static_cast<float>(seat);
    const auto model = static_cast<std::uint32_t>(seat % scene.models.size());
    spawn(world, seat, model, {25 * k, k - 6, 0.125F * k - 0.5F, 6 * k - 6});
    frame.inputs[seat].throttle = full_pedal;
  }
  std::uint64_t hash = state_hash(world.state);
  while (world.state.tick < ticks_per_second) {
    step(world, frame);
    hash = state_hash(world.state, hash);
  }
  return hash;
}

TEST_CASE("runs and moving starts of revision 1 keep their hashes, on each SIMD path") {
  for (const PinnedRun& run : pinned_runs()) {
    CAPTURE(run.name);
    const Replay replay = run.open();
    for (const SimdPath path : available_simd_paths()) {
      const Resimulation result = resimulate(replay, {}, path);
      CHECK_FALSE(result.fault);
      CHECK(format_hash(result.final_hash) == run.final_hash);
    }
    CHECK(format_hash(hash_of_moving_starts(replay.scene)) == run.moving_start_hash);
  }
}

TEST_CASE("revision 2 with neutral values moves every car as revision 1 does") {
  for (const PinnedRun& run : pinned_runs()) {
    CAPTURE(run.name);
    const Replay replay = run.open();
    Scene scene = replay.scene;
    scene.settings.revision = 2;
    World later = must(make_world(scene));
    Player player(replay);
    while (!player.at_end()) {
      must(player.step());
      step(later, player.frame());
    }
    CHECK(state_bytes<CarState>(later.state.cars) ==
          state_bytes<CarState>(player.world().state.cars));
  }
}

}  // namespace
}  // namespace chicane::test
