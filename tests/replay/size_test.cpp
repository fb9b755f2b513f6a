// The built-in driver on the built-in circuit, against limits on the size of its recordings.
// docs/measurements.md has the measured sizes.
#include <doctest/doctest.h>

#include "shared/bots/driver/driver.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

using test::must;

TEST_CASE("a minute of 24 cars takes no more than its share of 15 MB an hour") {
  constexpr std::uint8_t cars = 24;
  std::vector<std::string> warnings;
  Scene scene = test::ring_scene(cars);
  scene.track = must(load_track("circuit", {}, warnings));
  World world = must(make_world(scene));
  const test::ScratchFolder folder;
  ReplayWriter writer =
      must(ReplayWriter::create(folder / "a.replay", scene, {.laps = 1}, {test::numbered_key(9)}));

  const auto plan = plan_driving(*scene.track, *scene.models.front());
  std::vector<Driver> drivers;
  Frame frame = empty_frame(world);
  for (std::uint8_t seat = 0; seat < cars; ++seat) {
    drivers.emplace_back(plan, seat, seat);
    writer.introduce({.name = "Bot"});
    frame.events.push_back({.kind = EventKind::join, .seat = seat, .slot = seat});
  }
  for (std::uint64_t hash = 0; world.state.tick < Tick{60} * ticks_per_second;) {
    for (std::size_t seat = 0; seat < cars && world.state.tick % ticks_per_decision == 0; ++seat) {
      frame.inputs[seat] = drivers[seat].drive(world);
    }
    step(world, frame);
    hash = state_hash(world.state, hash);
    must(writer.record(world, frame, hash));
    frame.events.clear();
  }
  must(writer.finish());

  const Replay replay = must(open_replay_file(folder / "a.replay"));
  CHECK((replay.source.size - replay.content.stored_bytes) * 60 <= 15'000'000);
}

}  // namespace
}  // namespace chicane
