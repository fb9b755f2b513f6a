// Sessions that outlast their server. tests/hosting/test_resume.py kills the real programs.

#include <fstream>

#include <doctest/doctest.h>

#include "server/archive/checkpoint_file.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "tests/resume/server_run.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr Microseconds second_us = 1'000'000;

RoomSettings live_room(const RaceSettings& session, std::size_t house_drivers = 1) {
  RoomSettings settings = ring_room(Mode::race, Pace::realtime, 2);
  settings.sessions = {session};
  settings.seats = static_cast<std::uint32_t>(house_drivers) + 3;
  settings.once = false;
  for (std::size_t number = 1; number <= house_drivers; ++number) {
    settings.bots.push_back(request_of(house_name(number)).driver);
  }
  return settings;
}

/// A server that can be killed and started again, and in which Ann and Bob drive.
struct Hosting {
  void start() {
    run.reset();
    run.emplace(folder.path(), settings);
  }

  void start_with_drivers() {
    start();
    run->connect("Ann");
    run->connect("Bob");
  }

  void drive_to(Tick tick) {
    run->run_until([&] { return run->tick >= tick || run->result; });
  }

  void kill() {
    id = run->id;
    run.reset();
  }

  /// As if the server had died in the middle of an earlier write.
  void cut_replay(Random& random) const {
    const Replay replay = must(open_replay_file(paths.replay(id)));
    const auto bytes = static_cast<std::uint32_t>(replay.source.size - replay.content.end());
    fs::resize_file(paths.replay(id), replay.content.end() + random.below(bytes + 1));
  }

  /// Gives the results of the session's only replay, which must verify.
  Results verified_results() const {
    CHECK(std::distance(fs::directory_iterator(folder / "replays"), {}) == 1);
    const Verdict verdict = verify(must(file_source(paths.replay(id))), {});
    INFO(verdict.reason.value_or(Error()).message);
    REQUIRE(verdict.verified());
    CHECK(fs::is_empty(paths.running()));
    return must(replay_results(*verdict.replay));
  }

  /// Runs to the session's end, which the replay must bear out.
  SessionResult finish() {
    run->run_until([&] { return run->result.has_value(); });
    const SessionResult result = *run->result;
    kill();
    CHECK(results_json(verified_results()) == results_json(result.results));
    return result;
  }

  /// Checks that the next start does not resume the session, but files it.
  void check_is_filed() {
    start();
    CHECK_FALSE(run->resumed_at);
    CHECK(run->listed().total == 1);
    CHECK_FALSE(verified_results().complete);
  }

  void age_files(std::chrono::seconds age) const {
    for (const auto& file : fs::recursive_directory_iterator(folder.path())) {
      fs::last_write_time(file, fs::file_time_type::clock::now() - age);
    }
  }

  ScratchFolder folder;
  ArchivePaths paths{folder.path()};
  RoomSettings settings = live_room({.laps = 2});
  std::string id;
  std::optional<ServerRun> run;
};

TEST_CASE("a race that is killed at any moments goes on from at most 1 s before each") {
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seed_count(24); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Hosting host;
    host.start_with_drivers();
    std::vector<Tick> resumed;
    for (std::uint32_t kills = 1 + random.below(3); kills > 0; --kills) {
      // Many come within the first second, of the race or of a resume.
      host.drive_to(host.run->tick + 1 + random.below(chance(random, 0.4F) ? 200 : 1800));
      const Tick killed_at = host.run->tick;
      const std::uint32_t seat = host.run->seat_of("Ann");
      host.start_with_drivers();
      REQUIRE(host.run->resumed_at);
      CHECK(killed_at - host.run->tick < ticks_per_second);
      CHECK(host.run->seat_of("Ann") == seat);
      CHECK(host.run->listed().total == 0);
      resumed.push_back(host.run->tick);
    }
    const Results results = host.finish().results;
    CHECK(results.complete);
    CHECK(std::ranges::equal(results.resumes, resumed, {}, &Resume::tick));
    CHECK(std::ranges::count(results.classification, RaceStatus::finished,
                             [](const Classified& row) { return row.standing.status; }) == 3);
  }
}

TEST_CASE("a practice whose drivers come and go is resumed wherever its replay is cut") {
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seed_count(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Hosting host;
    host.settings = live_room({SessionKind::practice, 0, Tick{100} * ticks_per_second}, 0);
    host.settings.fillers = live_room({}, 3).bots;
    host.start_with_drivers();
    bool has_cat = false;
    for (int kills = 0; kills < 2; ++kills) {
      for (int change = 0; change < 4; ++change) {
        host.drive_to(host.run->tick + 1 + random.below(4000));
        has_cat = !has_cat;
        has_cat ? host.run->connect("Cat") : host.run->leave("Cat");
      }
      host.run->leave("Bob");
      host.run->connect("Bob");
      host.run->run_for(20ms * (1 + random.below(80)));
      host.kill();
      if (chance(random, 0.7F)) {
        host.cut_replay(random);
      }
      host.start_with_drivers();
      REQUIRE(host.run->resumed_at);
      if (host.run->tick > Tick{35} * ticks_per_second) {
        break;
      }
    }
    const Results results = host.finish().results;
    CHECK(results.complete);
    for (const Classified& row : results.classification) {
      const bool is_there = row.driver.name == "Ann" || row.driver.name == "Bob";
      CHECK((!is_there || row.standing.status != RaceStatus::retired));
    }
  }
}

TEST_CASE_FIXTURE(Hosting, "a checkpoint gives the results that simulating from the start does") {
  settings = live_room({SessionKind::practice, 0, Tick{75} * ticks_per_second}, 3);
  start_with_drivers();
  drive_to(2000);
  start_with_drivers();
  drive_to(3000);
  must(run->room.decide({.driver = "Bob", .penalty_us = 2 * second_us}));
  run->leave("Ann");
  run->connect("Ann");
  drive_to(resume_checkpoint_ticks + 100);
  kill();
  const Scene scene = must(open_replay_file(paths.replay(id))).scene;
  CHECK(must(read_checkpoint(paths.checkpoint(id), scene)).tick == resume_checkpoint_ticks);
  bool is_used = true;
  SUBCASE("whole") {}
  SUBCASE("damaged") {
    std::fstream(paths.checkpoint(id)).seekp(100) << "damage";
    is_used = false;
  }
  start_with_drivers();
  CHECK(run->resumed_at == resume_checkpoint_ticks);
  CHECK(fs::exists(paths.checkpoint(id)) == is_used);
  CHECK(finish().results.resumes.size() == 2);
}

TEST_CASE_FIXTURE(Hosting, "a live penalty counts once, whether or not a crash takes its frame") {
  std::vector<Decision> decisions;
  const auto penalise = [&](Microseconds seconds) {
    decisions.push_back(
        must(run->room.decide({.driver = "Ann", .penalty_us = seconds * second_us})));
    decisions.back().number = decisions.size();
    run->run_for(100ms);
  };
  start_with_drivers();
  drive_to(1000);
  penalise(1);
  drive_to(1210);
  penalise(2);
  start_with_drivers();
  drive_to(1210);
  penalise(4);
  start_with_drivers();
  drive_to(1210);
  penalise(8);
  run->room.set_decisions(run->id, decisions);

  const SessionResult result = finish();
  CHECK(placing_of(result, "Ann").standing.penalty_us == 15 * second_us);
  REQUIRE(result.results.log.penalties.size() == 2);
  CHECK(result.results.log.penalties[0].penalty_us == 1 * second_us);
  CHECK(result.results.log.penalties[1].penalty_us == 8 * second_us);
}

TEST_CASE_FIXTURE(Hosting, "a paused session loses no tick, and stays paused until an admin says") {
  start_with_drivers();
  drive_to(1100);
  const Tick paused_at = run->tick;
  must(run->room.pause());
  run->run_for(1s);
  for (const bool is_clean : {true, false, true}) {
    if (is_clean) {
      run->room.shut_down();
      run->run_for(1s);
      CHECK(run->goodbyes == 0);
      CHECK_FALSE(run->result);
    }
    start_with_drivers();
    run->run_for(6min);
    CHECK(run->resumed_at == paused_at);
    CHECK(run->tick == paused_at);
  }
  must(run->room.resume(run->now));
  CHECK(finish().results.resumes.size() == 3);
}

TEST_CASE_FIXTURE(Hosting, "the countdown starts when all are back, or 30 s after the first") {
  start_with_drivers();
  drive_to(1000);
  start();
  run->run_for(1min);
  run->connect("Ann");
  Instant wait = 35s;
  SUBCASE("Bob stays away") {}
  SUBCASE("Bob comes") {
    run->connect("Bob");
    wait = 5s;
  }
  SUBCASE("an admin does not wait") {
    must(run->room.resume(run->now));
    wait = 5s;
  }
  run->run_for(wait - 100ms);
  CHECK(run->tick == 960);
  run->run_for(200ms);
  CHECK(run->tick > 960);
}

TEST_CASE_FIXTURE(Hosting, "a car keeps its input for half a second after a resume") {
  start_with_drivers();
  drive_to(1000);
  start_with_drivers();
  run->silence("Ann");
  drive_to(1060);
  CHECK(run->last_frame.inputs[run->seat_of("Ann")].throttle > 0);
  drive_to(1090);
  CHECK(run->last_frame.inputs[run->seat_of("Ann")].brake == full_pedal);
}

TEST_CASE_FIXTURE(Hosting, "a session that nobody comes back to is filed after 5 minutes") {
  start_with_drivers();
  drive_to(1000);
  start();
  run->run_for(299s);
  CHECK_FALSE(run->result);
  run->run_for(2s);
  REQUIRE(run->result);
  const Results results = finish().results;
  CHECK_FALSE(results.complete);
  CHECK(results.resumes.size() == 1);
}

TEST_CASE_FIXTURE(Hosting,
                  "a race that was over, but not yet signed, ends as soon as it is resumed") {
  start_with_drivers();
  drive_to(1000);
  run->listed();
  fs::copy_file(paths.notes(run->id), folder / "notes");
  const SessionResult first = finish();
  fs::rename(folder / "notes", paths.notes(id));
  fs::remove_all(paths.results(id));
  fs::resize_file(paths.replay(id), fs::file_size(paths.replay(id)) - 1);
  start();
  const Results results = finish().results;
  CHECK(results.complete);
  CHECK(results_csv(results, ResultsTable::classification) ==
        results_csv(first.results, ResultsTable::classification));
}

TEST_CASE_FIXTURE(Hosting, "a session that cannot be resumed is filed, with a signed replay") {
  start_with_drivers();
  drive_to(1000);
  kill();
  SUBCASE("too late") {
    age_files(605s);
  }
  SUBCASE("other laps") {
    settings.sessions.front().laps = 3;
  }
  SUBCASE("other damage") {
    settings.world.damage =
        settings.world.damage == DamageMode::off ? DamageMode::full : DamageMode::off;
  }
  SUBCASE("another room") {
    settings.name = "other";
  }
  SUBCASE("damaged notes") {
    fs::resize_file(paths.notes(id), 50);
  }
  check_is_filed();
}

TEST_CASE_FIXTURE(Hosting,
                  "a session is resumed after 9 minutes, with settings that do not matter") {
  settings.password = "secret";
  start_with_drivers();
  drive_to(1000);
  kill();
  age_files(9min);
  settings.password.clear();
  settings.wait_for = 1;
  start_with_drivers();
  finish();
  start();
  CHECK_MESSAGE(run->listed().total == 0, "it must stay locked");
}

TEST_CASE_FIXTURE(Hosting, "a resumed race keeps its place in the programme, and its grid") {
  settings.sessions = {{SessionKind::qualifying, 1}, {.laps = 2}};
  start_with_drivers();
  run->run_until([&] { return run->result && run->room.view().roster.under_way; });
  const SessionResult qualifying = *std::exchange(run->result, {});
  run->run_for(2s);
  start_with_drivers();
  REQUIRE(run->resumed_at);
  CHECK(run->room.view().session.kind == SessionKind::race);
  must(run->room.restart(run->now));
  run->run_for(6s);
  for (std::uint32_t place = 0; place < qualifying.placings.size(); ++place) {
    const std::string& name = qualifying.placings[place].driver.name;
    CHECK((name == house_name(1) || run->seat_of(name) == place));
  }
}

TEST_CASE_FIXTURE(Hosting, "figures: resuming an hour of 24 cars" * doctest::skip()) {
  std::vector<std::string> warnings;
  settings = live_room({.laps = 1000}, 22);
  settings.tracks = {must(load_track("circuit", {}, warnings))};
  start_with_drivers();
  // The last second before the next checkpoint is the worst.
  drive_to(Tick{3659} * ticks_per_second);
  kill();
  for (const char* how : {"with its checkpoint", "without"}) {
    const auto began = std::chrono::steady_clock::now();
    const Resumptions found = reopen_sessions(folder.path(), {&settings, 1}, {}, server_key());
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    fmt::print("{}: {:.2f} s for {} ticks and {} bytes\n", how, took.count(),
               found.at("main").session.heat.tick(), fs::file_size(paths.replay(id)));
    fs::remove(paths.checkpoint(id));
  }
}

}  // namespace
}  // namespace chicane::test
