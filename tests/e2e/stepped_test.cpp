// Whole sessions at stepped pace: a server, bots in another process, and `chicane verify`.

#include <set>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/replay_writer.hpp"
#include "shared/physics/math/simd_path.hpp"
#include "tests/e2e/hosting.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/real_data.hpp"

namespace chicane::test {
namespace {

namespace fs = std::filesystem;

Arguments stepped(const std::string& track, Arguments flags) {
  flags.insert(flags.end(), {"--track", track, "--pace", "stepped", "--once"});
  return flags;
}

/// Runs the session with this many remote bots, and returns the result.
Json play(Host& host, std::size_t count, const std::string& name = "Bot") {
  const Finished bots =
      run("chicane", host.bots({"--count", std::to_string(count), "--name", name}));
  const Json result = succeeded(host.server.wait()).json_lines().at(1);
  CHECK(result.at("event") == "result");
  CHECK(result.at("complete") == true);
  check_bots_agree(bots, count, result);
  return result;
}

void check_race_of_six(const std::string& track) {
  Host host(stepped(track, {"--laps", "2", "--wait-for", "6"}));
  const Json result = play(host, 6);
  std::set<std::string> keys;
  for (const Json& standing : result.at("standings")) {
    CHECK(standing.at("status") == "finished");
    CHECK(standing.at("laps") == 2);
    keys.insert(standing.at("key").get<std::string>());
  }
  CHECK(keys.size() == 6);
  for (const SimdPath path : available_simd_paths()) {
    const std::string name(name_of(path));
    CAPTURE(name);
    check_replay(result, {{"CHICANE_SIMD", name}});
  }
}

/// Signs the ghost again with the server's own key, so that only the simulation can object.
Finished verify_with_steering_changed(const Host& host, const fs::path& file, int change) {
  const Replay replay = *open_replay_file(file);
  Ghost ghost{replay.scene, replay.header.ghost.value()};
  for (std::uint64_t offset = preamble_bytes; offset < replay.source.size;) {
    const Record record = find_record(replay.source, offset)->value();
    if (record.kind == RecordKind::chunk) {
      ghost.chunks.push_back(*read_record(replay.source, record));
    }
    offset = record.end();
  }
  Chunk chunk;
  REQUIRE(decode_chunk(ghost.chunks.at(0), 1, ghost_chunk_ticks, chunk));
  std::int16_t& steer = chunk.frames.at(1000).inputs[0].steer;
  steer = static_cast<std::int16_t>(steer + change);
  ghost.chunks[0] = encode_chunk(0, chunk.frames, chunk.checkpoints);

  const fs::path changed = host.data / "changed.ghost";
  REQUIRE(write_file(changed, seal_ghost(ghost, {*load_key(host.data / "server.key")})));
  return run("chicane", {"verify", changed.string(), "--json"});
}

void check_time_trial(const std::string& track) {
  Host host(
      stepped(track, {"--mode", "time-trial", "--laps", "2", "--wait-for", "2", "--bots", "1"}));
  const Json result = play(host, 2);
  REQUIRE(result.at("ghosts").size() == 3);
  for (std::size_t i = 0; i < 3; ++i) {
    const Json& standing = result.at("standings").at(i);
    const Json verdict =
        succeeded(run("chicane", {"verify", result["ghosts"][i], "--json"})).json();
    CHECK(standing.at("laps") == 2);
    CHECK(verdict.at("lap_s") == standing.at("best_lap_s"));
    CHECK(verdict.at("driver").at("name") == standing.at("name"));
    CHECK(verdict.at("signer") == host.listening.at("key"));
  }

  const std::string best = result["ghosts"][0];
  const Json trusted =
      run("chicane", {"verify", best, "--key", host.listening["key"], "--json"}).json();
  CHECK(trusted.at("provenance") == "offline");
  CHECK(verify_with_steering_changed(host, best, 0).status == 0);
  const Finished refusal = verify_with_steering_changed(host, best, 1);
  CHECK(refusal.status == 1);
  CHECK(refusal.json().at("first_bad_tick") == 1200);
}

TEST_CASE("six remote bots finish two laps on the server's hash, which every SIMD path verifies") {
  check_race_of_six("circuit");
}

TEST_CASE("six remote bots finish two laps of Monza" * needs_real_data()) {
  if (const auto monza = real_data("tracks/Monza.csv")) {
    check_race_of_six(monza->string());
  }
}

TEST_CASE("a time trial's ghosts verify with the same lap times, but not with one input changed") {
  check_time_trial("circuit");
}

TEST_CASE("a time trial's ghosts verify at Monza" * needs_real_data()) {
  if (const auto monza = real_data("tracks/Monza.csv")) {
    check_time_trial(monza->string());
  }
}

TEST_CASE("a seed repeats a race, and a second server on the folder keeps the first one's files") {
  const ScratchFolder data;
  std::vector<Json> results;
  std::set<std::string> server_keys;
  for (const char* seed : {"7", "7", "8"}) {
    Host host(stepped(ring_track(), {"--seed", seed, "--wait-for", "2", "--bots", "1"}),
              data.path());
    results.push_back(play(host, 2));
    server_keys.insert(host.listening.at("key").get<std::string>());
  }
  CHECK(results[0].at("final_hash") == results[1].at("final_hash"));
  CHECK(results[0].at("final_hash") != results[2].at("final_hash"));
  CHECK(results[0].at("replay") != results[1].at("replay"));
  CHECK(server_keys.size() == 1);
  for (const Json& result : results) {
    check_replay(result);
  }
}

TEST_CASE("names that look like paths stay names, and each gets a ghost file of its own") {
  Host host(stepped(ring_track(), {"--mode", "time-trial", "--laps", "1", "--wait-for", "2"}));
  Process first("chicane", host.bots({"--name", "../../Zoë \"A\""}));
  Process second("chicane", host.bots({"--name", "..\\Zo/A"}));
  const Json result = succeeded(host.server.wait()).json_lines().at(1);
  CHECK(succeeded(first.wait()).json().at("name") == "../../Zoë \"A\"");
  check_bots_agree(second.wait(), 1, result);

  REQUIRE(result.at("ghosts").size() == 2);
  CHECK(result["ghosts"][0] != result["ghosts"][1]);
  for (const std::string ghost : result.at("ghosts")) {
    CHECK(fs::path(ghost).parent_path() == host.data / "ghosts");
    CHECK(ghost == Contains("-zo-a-"));
    succeeded(run("chicane", {"verify", ghost}));
  }
}

TEST_CASE("a replay or ghost that cannot be saved is a logged error, and the session ends well") {
  const ScratchFolder data;
  REQUIRE(write_file(data / "replays", "a file in the folder's place"));
  REQUIRE(write_file(data / "ghosts", "a file in the folder's place"));
  for (const char* mode : {"race", "time-trial"}) {
    Host host(stepped(ring_track(), {"--mode", mode, "--laps", "1", "--wait-for", "1"}),
              data.path());
    const Json result = play(host, 1);
    CHECK(result.at("replay").is_null());
    CHECK(result.at("ghosts").empty());
    CHECK(host.server.wait().err == Contains(" not saved: " + data.path().string()));
  }
}

TEST_CASE("people get the standings, the result and the replay's name") {
  const ScratchFolder data;
  const Finished server =
      succeeded(run("chicane-server",
                    stepped(ring_track(), {"--bots", "2", "--laps", "1", "--port", "0",
                                           "--http-port", "0", "--data", data.path().string()})));
  for (const char* part : {"chicane bot 127.0.0.1:", "Standings at 0:0", "racing     House 1",
                           "Result", "finished   House 2", "-main.replay"}) {
    CHECK(server.out == Contains(part));
  }
  CHECK(server.out.find('\033') == std::string::npos);
}

TEST_CASE("a house driver, a bot and an offline lap each have the skill that they are given") {
  Host host(stepped("oval", {"--mode", "time-trial", "--laps", "1", "--bots", "1", "--bot-skill",
                             "novice", "--wait-for", "1"}));
  succeeded(run("chicane", host.bots({"--skill", "amateur", "--name", "Ada"})));
  const Json result = succeeded(host.server.wait()).json_lines().at(1);
  const auto offline_s = [](const std::string& skill) {
    const Finished lap =
        succeeded(run("chicane", {"lap", "--track", "oval", "--skill", skill, "--json"}));
    return doctest::Approx(lap.json().at("lap_s").get<double>()).epsilon(0.03);
  };
  CHECK(standing_of(result, "House 1")["best_lap_s"].get<double>() == offline_s("novice"));
  CHECK(standing_of(result, "Ada")["best_lap_s"].get<double>() == offline_s("amateur"));
  CHECK(standing_of(result, "Ada")["best_lap_s"].get<double>() != offline_s("pro"));
}

TEST_CASE("an ace is 3% faster than a pro as a house driver, as a bot and offline") {
  const auto offline_s = [](const std::string& skill) {
    return succeeded(run("chicane", {"lap", "--skill", skill, "--json"}))
        .json()
        .at("lap_s")
        .get<double>();
  };
  const double bar_s = 0.97 * offline_s("pro");
  CHECK(offline_s("ace") < bar_s);

  Host host(stepped("circuit", {"--mode", "time-trial", "--laps", "1", "--bots", "1", "--bot-skill",
                                "ace", "--wait-for", "1"}));
  succeeded(run("chicane", host.bots({"--skill", "ace", "--name", "Ada"})));
  const Json result = succeeded(host.server.wait()).json_lines().at(1);
  CHECK(standing_of(result, "House 1")["best_lap_s"].get<double>() < bar_s);
  CHECK(standing_of(result, "Ada")["best_lap_s"].get<double>() < bar_s);
}

}  // namespace
}  // namespace chicane::test
