#include <cmath>
#include <functional>

#include <doctest/doctest.h>

#include "shared/formats/replay/episode_text.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/formats/results/results.hpp"
#include "shared/race/trial_run.hpp"
#include "tests/replay/episodes.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

Verdict verified_episode(const Bytes& file) {
  Verdict verdict = verify(memory_source(file), {});
  REQUIRE_MESSAGE(verdict.verified(), verdict.reason.value_or(Error{}).message);
  return verdict;
}

std::string refusal_of(const Bytes& file) {
  return verify(memory_source(file), {}).reason.value_or(Error{"none"}).message;
}

/// The file under another header and other versions, and truly signed.
Bytes with_header(const Bytes& file, const ReplayVersions& versions,
                  const std::function<void(ReplayHeader&)>& change) {
  std::vector<PlainRecord> records = unseal(file);
  ReplayHeader header = must(decode_header(records.front().bytes));
  change(header);
  records.front().bytes = encode_header(header);
  Sealer sealer(versions);
  for (const PlainRecord& record : records) {
    sealer.add(record.kind, record.bytes);
  }
  sealer.finish(numbered_key(1));
  return sealer.take();
}

TEST_CASE("an episode verifies, seeks, and gives the laps that were timed in it") {
  EpisodeRecorder recorder = start_recording(slippery_episode());
  drive_for(recorder, 22);
  const Heat heat = recorder.heat();
  const Verdict verdict = verified_episode(std::move(recorder).finish());
  CHECK(verdict.simulation->final_hash == heat.hash());
  CHECK(episode_changes(*verdict.replay) ==
        std::vector<std::string>{"no race rules", "grip 0.8", "50 kg of ballast on Ada",
                                 "Ada starts at -5 m, at 8.0 m/s"});

  const Results results = must(replay_results(*verdict.replay));
  REQUIRE(results.classification.size() == 2);
  for (const auto& [driver, standing] : results.classification) {
    CHECK(standing.laps == 1);
    CHECK(standing.last_lap == heat.timer(driver.name == "Ada" ? 0 : 1).last_lap());
  }

  Player player(*verdict.replay);
  must(player.seek(heat.tick()));
  CHECK(player.hash() == heat.hash());
  CHECK(player.world().state.conditions[0].ballast_kg == 50);
}

TEST_CASE("an episode under the rules is a race, with a grid in the order of the track") {
  Episode episode = slippery_episode();
  std::swap(episode.cars[0], episode.cars[1]);
  episode.race = {.laps = 1};
  EpisodeRecorder recorder = start_recording(episode);
  drive_for(recorder, 22);
  const std::vector<Standing> standings = recorder.heat().standings();
  const Verdict verdict = verified_episode(std::move(recorder).finish());
  CHECK(verdict.simulation->finished);
  CHECK(verdict.simulation->standings == standings);
  const Results results = must(replay_results(*verdict.replay));
  CHECK(results.classification.at(0).driver.name == "Ben");
  CHECK(results.classification.at(0).standing.slot == 0);
  CHECK(results.classification.at(1).standing.slot == 1);
}

TEST_CASE("the results of an episode with no lap have its contacts, resets and retirements") {
  EpisodeRecorder recorder = start_recording(
      {.cars = {{.placement = {.station_m = 10, .speed_mps = 8}}, {.placement = {16}}}});
  drive_for(recorder, 1);
  Frame frame = empty_frame(recorder.heat().world());
  frame.events = {{EventKind::reset, 0}, {EventKind::leave, 1}};
  must(recorder.record(frame));
  const Verdict verdict = verified_episode(std::move(recorder).finish());
  const SessionLog log = must(replay_results(*verdict.replay)).log;
  CHECK(log.laps.empty());
  CHECK(log.contacts.at(0).other == 1);
  CHECK(log.incidents.at(0).kind == IncidentKind::reset);
  CHECK(log.incidents.at(1).kind == IncidentKind::retirement);
}

TEST_CASE("an episode of no ticks verifies, and lists its cars") {
  const Verdict verdict = verified_episode(record_episode(slippery_episode(), 0));
  CHECK(must(replay_results(*verdict.replay)).classification.size() == 2);
}

TEST_CASE("the header of the largest episode is within its limit") {
  Episode episode{.race = RaceSettings{.laps = 1}, .world = {.grip = 0.5F}};
  for (std::uint32_t seat = 0; seat < max_seats; ++seat) {
    episode.cars.push_back(
        {static_cast<std::uint8_t>(seat % 3), {1, 2, 3, 4}, seat % 2 == 0 ? 0.0F : 5.0F});
  }
  CHECK(encode_header({.episode = episode}).size() <= 4096);
}

TEST_CASE("an episode takes the lowest physics revision that has its features") {
  const auto versions = [](float grip, float ballast_kg) {
    const Episode episode{.cars = {{0, {-0.0F, -0.0F, -0.0F, -0.0F}, ballast_kg}, {0, {20}, -0.0F}},
                          .world = {.revision = 2, .grip = grip}};
    const ReplayVersions found = verified_episode(record_episode(episode, 1)).replay->versions;
    return std::pair(found.format, found.physics);
  };
  CHECK(versions(1, 0) == std::pair(2U, 1U));
  CHECK(versions(0.9F, 0) == std::pair(2U, 2U));
  CHECK(versions(1, 10) == std::pair(2U, 2U));
}

TEST_CASE("an episode that is out of range is refused by name, at its start and in a file") {
  const Bytes file = record_episode(slippery_episode(), 1);
  const std::vector<std::pair<const char*, void (*)(Episode&)>> faults{
      {"grip is 0;", [](Episode& episode) { episode.world.grip = 0; }},
      {"grip is nan", [](Episode& episode) { episode.world.grip = NAN; }},
      {"ballast_kg is -1", [](Episode& episode) { episode.cars[1].ballast_kg = -1; }},
      {"ballast_kg is 9000", [](Episode& episode) { episode.cars[1].ballast_kg = 9000; }},
      {"placement has inf",
       [](Episode& episode) { episode.cars[0].placement.speed_mps = INFINITY; }},
      {"of kind 1", [](Episode& episode) { episode.cars[0].model = 1; }},
      {"0 laps", [](Episode& episode) { episode.race = RaceSettings(); }}};
  for (const auto& fault : faults) {
    Episode episode = slippery_episode();
    fault.second(episode);
    const Result<Heat> heat = Heat::start_episode(ring_venue(), episode, Hashing::off);
    REQUIRE(!heat);
    CHECK(heat.error().message == Contains(fault.first));
    const auto change = [&](ReplayHeader& header) { header.episode = episode; };
    CHECK(refusal_of(with_header(file, {2, 2}, change)) == Contains(fault.first));
  }
}

TEST_CASE("a car far outside the lap or the barriers is brought in, and its episode verifies") {
  verified_episode(record_episode({.cars = {{0, {3e38F, -3e38F, 3e38F, -3e38F}}}}, 11));
}

TEST_CASE("nobody joins an episode, and the refusal leaves its recording whole") {
  EpisodeRecorder recorder = start_recording(slippery_episode());
  Frame frame = empty_frame(recorder.heat().world());
  frame.events = {{EventKind::join}};
  CHECK(!recorder.record(frame));
  drive_for(recorder, 1);
  CHECK(verified_episode(std::move(recorder).finish()).simulation->ticks == ticks_per_second);
}

TEST_CASE("an episode cannot hide what it changed, or claim to be live") {
  const Bytes file = record_episode(slippery_episode(), 1);
  const auto same = [](ReplayHeader& /*header*/) {};
  verified_episode(with_header(file, {2, 2}, same));
  CHECK(refusal_of(with_header(file, {1, 2}, same)) == Contains("format version 1; expected 2"));
  CHECK(refusal_of(with_header(file, {2, 1}, same)) == Contains("physics revision 1; expected 2"));
  CHECK(refusal_of(with_header(file, {2, 2}, [](auto& header) {
          header.episode->world.grip = 1;
        })) == Contains("the simulation differs"));
  CHECK(refusal_of(with_header(file, {2, 2}, [](auto& header) {
          header.episode->cars[0].ballast_kg = 0;
        })) == Contains("the simulation differs"));
  CHECK(refusal_of(with_header(file, {2, 2}, [](auto& header) { header.live = true; })) ==
        Contains("malformed"));
}

TEST_CASE("no ghost can be an episode, or be of another grip or revision") {
  Ghost ghost = record_run({}).ghosts.at(0);
  const Bytes file = seal_ghost(ghost, {numbered_key(1)});
  const auto add_episode = [](ReplayHeader& header) { header.episode = Episode{.cars = {{}}}; };
  CHECK(refusal_of(with_header(file, {2, 1}, add_episode)) == Contains("malformed"));
  ghost.scene.settings = {.revision = 2, .grip = 1.5F};
  CHECK(refusal_of(seal_ghost(ghost, {numbered_key(1)})) ==
        Contains("physics revision 2; expected 1"));
  CHECK(!start_run(ghost.scene, 0));
}

}  // namespace
}  // namespace chicane::test
