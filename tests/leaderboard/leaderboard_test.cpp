#include <doctest/doctest.h>

#include "shared/formats/replay/replay_file.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/trial_run.hpp"
#include "tests/leaderboard/board_host.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

/// The inputs of the standard lap, played after a wait at the spawn, with a button held.
Ghost replayed_after(Tick wait_ticks, Button button) {
  World original = must(start_run(ring_scene(), 7));
  World world = original;
  LapTimer timer(world.track(), world.state.cars[0]);
  GhostRecorder recorder(Identity{});
  recorder.start(ring_scene(), 7);
  Frame driven = empty_frame(world);
  std::uint64_t hash = 0;
  do {
    Frame frame = empty_frame(world);
    if (world.state.tick >= wait_ticks) {
      if (original.state.tick % 4 == 0) {
        driven.inputs[0] = Pilot().drive(original, 0);
      }
      step(original, driven);
      frame.inputs[0] = driven.inputs[0].with(button);
    }
    step(world, frame);
    hash = state_hash(world.state, hash);
    recorder.record(frame, hash);
    REQUIRE(world.state.tick < 60 * ticks_per_second);
  } while (!timer.observe(world.track(), world.state.cars[0], world.state.tick));
  return recorder.cut(*timer.last_lap());
}

TEST_CASE("live and uploaded laps are listed apart, and their ghosts come back after a restart") {
  const TestDatabase database;
  const Ghost live = lap_by("Ada", 1, 1);
  const Bytes upload = signed_as(lap_by("Ben", 2, 2, 12), "Ben", 2);
  std::string live_id;
  {
    BoardHost host(board_settings(database));
    const BoardAnswer created = host.post(upload);
    CHECK(created.status == 201);
    CHECK(created.json()["rank"] == 1);
    CHECK(host.post(upload).status == 200);
    host.board->submit({live, host.signer},
                       [&](const Result<SafeLap>& safe) { live_id = format_hex(safe->id); });
  }
  CHECK(std::filesystem::is_empty(database.folder / "spool"));
  BoardHost host(board_settings(database));
  nlohmann::json entries = host.page().json()["entries"];
  REQUIRE(entries.size() == 2);
  CHECK(entries[0]["provenance"] == "witnessed");
  CHECK(entries[0]["ghost_id"] == live_id);
  CHECK(entries[0]["lap_s"] == to_seconds(live.claim.lap_us));
  CHECK(entries[1]["provenance"] == "offline");
  CHECK(entries[1]["rank"] == 1);
  CHECK(host.get("/api/v1/ghosts/" + entries[1].value("ghost_id", "")).body == upload);
  CHECK(host.page({{"provenance", "offline"}}).json()["entries"][0]["name"] == "Ben");
  CHECK(host.get("/api/v1/boards").json()["boards"][0]["entries"] == 2);

  std::promise<std::int64_t> removed;
  host.board->remove_driver("ben", [&](const auto& laps) { removed.set_value(laps->count); });
  CHECK(removed.get_future().get() == 1);
  CHECK(host.get("/api/v1/ghosts/" + entries[1].value("ghost_id", "")).status == 404);
}

TEST_CASE("a bad query is answered with what was expected") {
  const TestDatabase database(false);
  BoardHost host(board_settings(database));
  CHECK(host.page({{"track", "ring"}}).refusal() == Contains("400 track is \"ring\""));
  CHECK(host.page({{"bot", "yes"}}).refusal() == Contains("expected true or false"));
  CHECK(host.page({{"name", std::string("a\0", 2)}}).status == 400);
  CHECK(host.page({{"limit", "100000"}}).status == 400);
  CHECK(host.page({{"damage", "off"}}).refusal() == Contains("404 there is no such board"));
  CHECK(host.get("/api/v1/ghosts/' OR 1").status == 404);
}

TEST_CASE("an upload that breaks a rule is refused with the reason, and leaves nothing") {
  const TestDatabase database(false);
  BoardSettings settings = board_settings(database);
  settings.uploads.max_duration_s = 50;
  BoardHost host(settings);
  const std::vector<Ghost> run = record_run({.laps = 5, .max_ticks = 100'000}).ghosts;
  CHECK(host.post({}).status == 400);
  CHECK(host.post(signed_as(run[4], "Ada", 1)).refusal() == Contains("413 it lasts"));
  CHECK(host.post(seal_ghost(run[0], {numbered_key(9)})).refusal() == Contains("403 it lacks"));

  Ghost flattered = run[0];
  flattered.claim.lap_us -= 1;
  CHECK(host.post(signed_as(flattered, "Ada", 1)).refusal() == Contains("422 it claims a lap"));
  Run elsewhere;
  elsewhere.scene.settings.tcs_allowed = false;
  CHECK(host.post(signed_as(record_run(elsewhere).ghosts[0], "Ada", 1)).refusal() ==
        Contains("422 this server does not host"));
  CHECK(database.run("SELECT id FROM laps UNION ALL SELECT 1 FROM names").empty());

  // Saying that it is live counts for nothing from a key that is no server's.
  CHECK(host.post(seal_ghost(run[0], {numbered_key(1), true})).json()["provenance"] == "offline");
  CHECK(host.post(signed_as(lap_by("", 2, 2), "aDa", 2)).refusal() ==
        Contains("409 the name 'aDa', or one that looks like it, belongs to another key"));
}

TEST_CASE("another driver's inputs are refused, also when cut short, padded or disguised") {
  const TestDatabase database;
  BoardHost host(board_settings(database));
  const std::vector<Ghost> run = record_run({.laps = 2}).ghosts;
  REQUIRE(host.post(signed_as(run[1], "Ada", 1)).status == 201);
  for (const Ghost& copy : {run[1], run[0], replayed_after(0, Button::boost),
                            replayed_after(1, Button::drs), replayed_after(777, Button::drs)}) {
    const std::string refusal = host.post(signed_as(copy, "Eve", 5)).refusal();
    CHECK(refusal == Contains("409 it is a copy"));
    CHECK(refusal == Contains("by 'Ada', who has another key"));
    CHECK(refusal == Contains("--seed"));
  }
  CHECK(host.post(signed_as(run[0], "Ada", 1)).status == 201);
  CHECK(host.post(signed_as(lap_by("", 5, 8), "Eve", 5)).status == 201);
}

TEST_CASE("a witnessed lap is never refused as a copy") {
  const TestDatabase database(false);
  BoardHost host(board_settings(database));
  REQUIRE(host.post(signed_as(lap_by("", 1, 1), "Ada", 1)).status == 201);
  CHECK(host.submit(lap_by("Ben", 2, 1)));
  host.await_entries(2);
  const Replay kept = must(open_replay(memory_source(seal_ghost(lap_by("Cy", 3, 1), host.signer))));
  CHECK(host.post(must(countersign(kept, numbered_key(3)))).status == 201);
}

TEST_CASE("a removed lap stays removed, under any name or key, and the next best takes its place") {
  const TestDatabase database;
  BoardHost host(board_settings(database));
  const Ghost best = lap_by("Ada", 1, 1, 12);
  const std::string next_id = host.post(signed_as(lap_by("", 1, 2), "Ada", 1)).json()["ghost_id"];
  const std::string id = host.post(signed_as(best, "Ada", 1)).json()["ghost_id"];
  std::promise<RemovedLaps> removed;
  host.board->remove_lap(id, [&](const auto& laps) { removed.set_value(*laps); });
  CHECK(removed.get_future().get().driver == numbered_key(1).public_key());
  CHECK(host.page().json()["entries"].at(0)["ghost_id"] == next_id);
  CHECK(host.get("/api/v1/ghosts/" + id).status == 404);

  CHECK(host.post(signed_as(best, "Ada", 1)).refusal() ==
        Contains("409 an admin removed this lap (ghost " + id));
  CHECK(host.post(signed_as(best, "Ada 2", 1)).refusal() ==
        Contains("a lap that an admin removed"));
  CHECK(host.post(signed_as(best, "Eve", 5)).refusal() == Contains("a lap that an admin removed"));
  CHECK(host.page().json()["total"] == 1);
}

TEST_CASE("an address has a rate of uploads, and a number of bytes a day") {
  const TestDatabase database(false);
  const Bytes first = signed_as(lap_by("", 1, 1), "Ada", 1);
  const Bytes second = signed_as(lap_by("", 2, 2), "Ben", 2);
  BoardSettings settings = board_settings(database);
  settings.uploads.burst = 3;
  settings.uploads.bytes_per_day = std::ssize(first) * 3 / 2;
  BoardHost host(settings);
  host.request_interval = {};
  CHECK(host.post(first).status == 201);
  CHECK(host.post(second).refusal() == Contains("429 an address may upload"));
  CHECK(host.post(first).status == 200);
  CHECK(host.post(first).status == 429);
  const HttpRequest other{
      .method = "POST", .path = "/api/v1/ghosts", .body = second, .address = {.ip = {1}}};
  CHECK(host.send(other).get().status == 201);
}

TEST_CASE("uploads that pile up are turned away, and hold up neither reads nor live laps") {
  const TestDatabase database(false);
  BoardHost host(board_settings(database));
  HttpRequest upload{.method = "POST", .path = "/api/v1/ghosts"};
  std::promise<void> release;
  // This reply keeps the thread of the uploads busy.
  host.router.match(upload, {})
      .route->handler(upload, [authenticator = release.get_future().share()](const HttpResponse&) {
        authenticator.wait();
      });
  for (int i = 0; i < 100; ++i) {
    host.send(upload);
  }
  CHECK(host.post({}).refusal() == Contains("429 the leaderboard has too many requests waiting"));
  CHECK(host.submit(lap_by("Ada", 1, 1)));
  host.await_entries(1);
  release.set_value();
}

TEST_CASE("servers that share a database share laps, and trust each other's witness") {
  const TestDatabase database(true);
  const ScratchFolder other_folder;
  BoardSettings settings = board_settings(database);
  BoardHost north(settings);
  settings.data_folder = other_folder.path();
  settings.server_key = numbered_key(201).public_key();
  BoardHost south(settings, 201);
  const std::string id = format_hex(must(north.submit(lap_by("Ada", 1, 1))));
  south.await_entries(1);
  CHECK(south.get("/api/v1/ghosts/" + id).status == 200);
  CHECK(south.get("/api/v1/boards").json()["witnesses"].size() == 2);

  const Replay kept =
      must(open_replay(memory_source(seal_ghost(lap_by("Ben", 2, 2), north.signer))));
  CHECK(south.post(must(countersign(kept, numbered_key(2)))).json()["provenance"] == "witnessed");
}

TEST_CASE("a database from a later version is refused at the start") {
  const TestDatabase database;
  must(Store(database.settings()).connect());
  database.run("INSERT INTO migrations VALUES (99)");
  CHECK_THROWS_WITH(BoardHost(board_settings(database)), doctest::Contains("version 99"));
}

}  // namespace
}  // namespace chicane::test
