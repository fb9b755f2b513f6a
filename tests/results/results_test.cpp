// From a session to its results, through the archive, and out over HTTP and the command line.
#include <future>
#include <thread>

#include <doctest/doctest.h>

#include "server/api/routes.hpp"
#include "server/archive/archive.hpp"
#include "server/base/durable_files.hpp"
#include "server/league/league.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/formats/results/results_text.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/await_that.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;
using test::must;

Signer archive_signer() {
  return {test::numbered_key(9), true};
}

std::string contents_of(const fs::path& path) {
  const Bytes bytes = must(read_file(path, 1 << 20));
  return {bytes.begin(), bytes.end()};
}

/// What an archive is lent. It must outlive the archive.
struct Surroundings {
  StorageBudget budget;
  Metrics metrics;
};

struct TestArchive : Surroundings, Archive {
  explicit TestArchive(const ArchiveSettings& settings) : Archive(settings, budget, metrics) {}
};

/// What a room does: two seats on the small ring, recorded as they go.
struct HostedSession {
  HostedSession(Archive& archive, RaceSettings settings, const std::string& room_name = "main")
      : room(room_name),
        race(world.scene, settings),
        recording(archive.start({room}, world.scene, settings, archive_signer())) {}

  void join(std::uint8_t seat, const Identity& driver, float speed_mps) {
    frame.events.push_back({.kind = EventKind::join, .seat = seat, .slot = seat});
    drivers.push_back(driver);
    recording.introduce(driver);
    pilots[seat] = {speed_mps, seat == 0 ? 1.8F : -1.8F};
  }

  void run_for(Tick seconds) {
    for (Tick left = seconds * ticks_per_second; left > 0 && race.phase() != RacePhase::over;
         --left) {
      step(world, frame);
      hash = state_hash(world.state, hash);
      race.observe(world, frame);
      scorer.observe(world, race, frame, drivers);
      recording.record(world, frame, hash);
      frame.events.clear();
      for (std::uint32_t seat = 0; seat < 2; ++seat) {
        const bool present = world.state.cars[seat].is(CarFlag::present);
        frame.inputs[seat] = present ? pilots[seat].drive(world, seat) : Input{};
      }
    }
  }

  EndedSession end() {
    return {{room},
            scorer.results(world, race, drivers, hash),
            std::move(recording),
            {},
            archive_signer()};
  }

  std::string room;
  World world = must(make_world(test::ring_scene(2)));
  Race race;
  Scorer scorer{world.scene};
  ReplayRecording recording;
  Frame frame = empty_frame(world);
  std::array<test::Pilot, 2> pilots;
  std::vector<Identity> drivers;
  std::uint64_t hash = 0;
};

Identity numbered_driver(std::string name, std::uint8_t key) {
  return {std::move(name), test::numbered_key(key).public_key()};
}

SavedSession save_and_wait(Archive& archive, EndedSession session) {
  const auto saved = std::make_shared<std::promise<SavedSession>>();
  archive.save(std::move(session), [saved](const SavedSession& done) { saved->set_value(done); });
  return saved->get_future().get();
}

SavedSession save_short_race(Archive& archive, const std::string& room = "main") {
  HostedSession session(archive, {.laps = 1}, room);
  session.join(0, numbered_driver("Ada", 1), 11);
  session.run_for(2);
  EndedSession ended = session.end();
  ended.house = room == "house";
  return save_and_wait(archive, std::move(ended));
}

struct NoRooms : LeagueListener {
  void planned(const std::string& /*room*/, const SeasonPlan& /*plan*/, bool /*answer*/) override {}
  void recorded(const StoredLedger& /*stored*/, const Statement& /*statement*/) override {}
};

HttpResponse ask_archive(Archive& archive, const std::string& path, HttpFields query = {}) {
  Router router;
  const RoomRegistry no_rooms;
  MemberAuthenticator members(no_rooms, {});
  NoRooms listener;
  const League no_league({}, test::numbered_key(9), {}, listener);
  add_catalogue_routes(router, archive, no_league, no_rooms, members);
  add_archive_routes(router, archive, members);
  HttpRequest request{.method = "GET", .path = path, .query = std::move(query)};
  const Router::Match match = router.match(request, Instant{});
  if (match.refusal) {
    return *match.refusal;
  }
  const auto reply = std::make_shared<std::promise<HttpResponse>>();
  match.route->handler(request, [reply](HttpResponse sent) { reply->set_value(std::move(sent)); });
  return reply->get_future().get();
}

nlohmann::json listing(Archive& archive, HttpFields query = {}) {
  return nlohmann::json::parse(*ask_archive(archive, "/api/v1/results", std::move(query)).body);
}

TEST_CASE("the results that a server wrote are those that its replay gives") {
  const test::ScratchFolder data;
  TestArchive archive({.folder = data.path()});
  HostedSession session(archive, {.kind = SessionKind::qualifying, .duration_ticks = 240 * 36UL});
  session.join(0, numbered_driver("Ada", 1), 9);
  session.join(1, numbered_driver("Ben", 2), 10);
  session.run_for(19);
  session.frame.events = {{.kind = EventKind::penalty, .seat = 1, .seconds = 1},
                          {.kind = EventKind::leave}};
  session.run_for(1);
  session.join(0, numbered_driver("Ada", 1), 12);
  session.run_for(100);
  const SavedSession saved = save_and_wait(archive, session.end());
  CHECK(verify(must(file_source(saved.replay.value())), {}).verified());

  nlohmann::json written = nlohmann::json::parse(contents_of(saved.results.value()));
  CHECK(written["session"] == "qualifying");
  CHECK(written["complete"] == true);
  CHECK(written["time_limit_s"] == 36);
  REQUIRE(written["classification"].size() == 2);
  CHECK(written["classification"][0]["name"] == "Ada");
  CHECK(written["classification"][1]["penalty_s"] == 1);
  CHECK(written["penalties"].at(0)["name"] == "Ben");
  CHECK(written["incidents"].at(0)["kind"] == "retirement");
  std::vector<int> adas_laps;
  for (const nlohmann::json& lap : written["laps"]) {
    if (lap["name"] == "Ada") {
      adas_laps.push_back(lap["lap"]);
    }
  }
  CHECK(adas_laps == std::vector{1, 2, 3});

  const std::string replay = saved.replay->string();
  for (const char* known_only_to_the_server : {"id", "room", "ended_utc"}) {
    CHECK(written.erase(known_only_to_the_server) == 1);
  }
  CHECK(test::run("chicane", {"results", replay, "--json"}).json() == written);
  for (const std::string_view table : results_table_names) {
    const std::string route = fmt::format("/api/v1/results/{}/{}.csv", saved.id, table);
    CHECK(test::run("chicane", {"results", replay, "--csv", std::string(table)}).out ==
          contents_of(ask_archive(archive, route).file));
  }
  CHECK(test::run("chicane", {"results", replay}).out.starts_with("qualifying of 0:36 at "));

  std::string altered = contents_of(replay);
  altered.back() ^= 1;
  must(write_file(replay, altered));
  CHECK(test::run("chicane", {"results", replay}).status == 1);
  const std::string ghost = test::source_file("tests/golden/lap.ghost").string();
  CHECK(test::run("chicane", {"results", ghost}).status == 2);
}

TEST_CASE("a time trial is ranked by valid laps, and a name stays text in a spreadsheet") {
  const auto lap = [](Microseconds third_us, bool valid) {
    return Lap{7, 0, 3 * third_us, {third_us, third_us, third_us}, valid};
  };
  const std::array laps{lap(1'000'000, false), lap(4'000'000, true), lap(2'500'000, true)};
  const std::vector<TrialEntry> trials{
      {numbered_driver("=1+1", 1), {.laps = 2, .best_lap_us = 12'000'000}, {&laps[0], 2}},
      {numbered_driver("a,\"b\";@c", 2), {.laps = 1, .best_lap_us = 7'500'000}, {&laps[2], 1}, 77}};
  const Results results = trial_results(test::ring_scene(), 2, trials, true);
  CHECK(results.ticks == 77);
  CHECK(results_csv(results, ResultsTable::laps) ==
        "position,name,lap,start_s,lap_s,sector_1_s,sector_2_s,sector_3_s,valid,version\n"
        "2,'=1+1,1,0.0,3.0,1.0,1.0,1.0,false,1\n"
        "2,'=1+1,2,0.0,12.0,4.0,4.0,4.0,true,1\n"
        "1,\"a,\"\"b\"\";'@c\",1,0.0,7.5,2.5,2.5,2.5,true,1\n");
  CHECK(results_csv(results, ResultsTable::penalties) ==
        "position,name,lap,time_s,station_m,offset_m,cause,penalty_s,version\n");
  const nlohmann::json json = nlohmann::json::parse(results_json(results));
  CHECK(json["session"] == "time-trial");
  CHECK(json["classification"][1]["name"] == "=1+1");
  CHECK(json["classification"][1]["gap_s"] == 4.5);
}

TEST_CASE("after a restart, results are listed newest first, by page and by room") {
  const test::ScratchFolder data;
  std::vector<SavedSession> saved;
  {
    TestArchive archive({.folder = data.path()});
    for (const char* room : {"main", "../Main", "main", "Main"}) {
      saved.push_back(save_short_race(archive, room));
    }
  }
  const fs::path left_by_a_crash = data / "results" / (saved[0].id + "x.part");
  must(make_folder(left_by_a_crash));
  must(write_file(left_by_a_crash / "results.json", "{"));
  must(write_file(data / "results/notes.part", "kept by hand"));
  must(write_file(saved[0].results->parent_path() / "summary.json", "{"));
  TestArchive archive({.folder = data.path()});
  const nlohmann::json page = listing(archive, {{"offset", "2"}, {"limit", "1"}});
  CHECK(page["total"] == 4);
  CHECK(!fs::exists(left_by_a_crash));
  CHECK(fs::exists(data / "results/notes.part"));
  REQUIRE(page["results"].size() == 1);
  CHECK(page["results"][0]["room"] == "../Main");
  CHECK(page["results"][0]["has_replay"] == true);
  const nlohmann::json of_room = listing(archive, {{"room", "main"}});
  CHECK(of_room["total"] == 2);
  CHECK(of_room["results"][0]["id"] == saved[2].id);
  CHECK(of_room["results"][1]["id"] == saved[0].id);

  CHECK(ask_archive(archive, "/api/v1/results/" + saved[1].id).file == saved[1].results);
  CHECK(ask_archive(archive, "/api/v1/replays/" + saved[1].id).file == saved[1].replay);
  CHECK(ask_archive(archive, "/api/v1/results", {{"limit", "many"}}).status == 400);
  CHECK(ask_archive(archive, "/api/v1/results/..").status == 404);
  CHECK(ask_archive(archive, "/api/v1/results/../laps.csv").status == 404);
  CHECK(ask_archive(archive, "/api/v1/results/" + saved[1].id + "/summary.json").status == 404);
  CHECK(ask_archive(archive, "/api/v1/replays/..").status == 404);
}

TEST_CASE("pruning takes the oldest replays, and nothing else") {
  const test::ScratchFolder data;
  std::optional<TestArchive> archive(std::in_place, ArchiveSettings{.folder = data.path()});
  const SavedSession first = save_short_race(*archive);
  const std::uintmax_t bytes = fs::file_size(first.replay.value());
  must(write_file(data / "replays/final.replay", "kept by hand"));
  archive.emplace(
      ArchiveSettings{.folder = data.path(), .limits = {.replays_bytes = bytes * 5 / 2}});

  HostedSession longest(*archive, {.laps = 1}, "endurance");
  longest.join(0, numbered_driver("Ada", 1), 11);
  longest.run_for(2);
  const SavedSession second = save_short_race(*archive);
  CHECK(fs::exists(*first.replay));
  const SavedSession third = save_short_race(*archive);
  const SavedSession fourth = save_short_race(*archive);
  CHECK(!fs::exists(*first.replay));
  CHECK(!fs::exists(second.replay.value()));
  CHECK(fs::exists(third.replay.value()));
  CHECK(fs::exists(fourth.replay.value()));
  CHECK(listing(*archive)["results"][3]["has_replay"] == false);

  EndedSession ended = longest.end();
  ended.ghosts = test::record_run({}).ghosts;
  const SavedSession last = save_and_wait(*archive, std::move(ended));
  CHECK(verify(must(file_source(last.replay.value())), {}).verified());

  archive.emplace(ArchiveSettings{.folder = data.path(), .limits = {.replays_bytes = 1}});
  archive.reset();
  CHECK(!fs::exists(*fourth.replay));
  CHECK(fs::exists(*last.replay));
  CHECK(fs::exists(data / "replays/final.replay"));
  CHECK(fs::exists(first.results.value()));
  CHECK(verify(must(file_source(last.ghosts.at(0))), {}).verified());
}

TEST_CASE("the oldest ghosts are pruned, but none of the session that has just ended") {
  const test::ScratchFolder data;
  const Ghost ghost = test::record_run({}).ghosts.front();
  const auto save_ghosts = [&](Archive& archive, std::size_t count) {
    return save_and_wait(archive, {.room = {"trial"},
                                   .ghosts = std::vector(count, ghost),
                                   .signer = archive_signer(),
                                   .keeps_results = false})
        .ghosts;
  };
  const auto count_kept = [](const std::vector<fs::path>& files) {
    return std::ranges::count_if(files, [](const fs::path& file) { return fs::exists(file); });
  };
  const ArchiveSettings room_for_two{
      .folder = data.path(),
      .limits = {.ghosts_bytes = 2 * seal_ghost(ghost, archive_signer()).size()}};
  std::optional<TestArchive> archive(std::in_place, room_for_two);
  const std::vector<fs::path> first = save_ghosts(*archive, 3);
  CHECK(count_kept(first) == 3);
  must(write_file(data / "ghosts/record.ghost", "kept by hand"));

  const std::vector<fs::path> second = save_ghosts(*archive, 2);
  CHECK(count_kept(first) == 0);

  archive.emplace(room_for_two);
  archive.reset();
  CHECK(count_kept(second) == 2);
  CHECK(fs::exists(data / "ghosts/record.ghost"));
}

TEST_CASE("a disk that hangs costs the replay, but neither a tick nor the results") {
  const test::ScratchFolder data;
  std::promise<void> release;
  TestArchive archive({.folder = data.path(), .max_queued_bytes = 4000});
  archive.browse({}, [&](const ResultsCatalogue&) { release.get_future().wait(); });
  HostedSession session(archive, {.laps = 1});
  session.join(0, numbered_driver("Ada", 1), 11);
  session.run_for(100);
  while (archive.browse({}, [](const ResultsCatalogue&) {})) {
  }
  CHECK(ask_archive(archive, "/api/v1/results").status == 503);
  release.set_value();
  const SavedSession saved = save_and_wait(archive, session.end());
  CHECK(!saved.replay);
  CHECK(nlohmann::json::parse(contents_of(saved.results.value()))["complete"] == true);
  CHECK(save_short_race(archive).replay);
}

TEST_CASE("what cannot be written at once is written when it can be, and the rest does not wait") {
  const test::ScratchFolder data;
  TestArchive archive({.folder = data.path()});
  for (const std::string_view blocked : {"replays", "results"}) {
    fs::remove_all(data / blocked);
    must(write_file(data / blocked, "a file in the folder's place"));
    const SavedSession saved = save_short_race(archive);
    CHECK(saved.replay.has_value() == (blocked != "replays"));
    CHECK(saved.results.has_value() == (blocked != "results"));
    fs::remove(data / blocked);
    test::await_that([&] {
      return ask_archive(archive, fmt::format("/api/v1/{}/{}", blocked, saved.id)).status == 200;
    });
    CHECK(verify(must(file_source(data / "replays" / (saved.id + ".replay"))), {}).verified());
  }
}

TEST_CASE("under a limit, house sessions go first, and a new one never pushes out people's") {
  const test::ScratchFolder data;
  TestArchive archive({.folder = data.path(), .limits = {.results = 2}});
  const auto is_kept = [](const SavedSession& saved) { return fs::exists(saved.results.value()); };
  const SavedSession oldest = save_short_race(archive);
  const SavedSession of_house = save_short_race(archive, "house");
  const SavedSession second = save_short_race(archive);
  CHECK(!is_kept(of_house));
  const SavedSession newest_of_house = save_short_race(archive, "house");
  CHECK(is_kept(oldest));
  const SavedSession third = save_short_race(archive);
  CHECK(!is_kept(newest_of_house));
  CHECK(!is_kept(oldest));
  CHECK(is_kept(second));
  CHECK(is_kept(third));
}

TEST_CASE("an address has its storage back after a day, and this machine has no limit by default") {
  using namespace std::chrono_literals;
  const auto start = StorageBudget::Clock::now();
  StorageBudget budget;
  for (const char* origin : {"192.0.2.7", "127.0.0.1"}) {
    budget.charge(origin, 249'999'999, start);
    CHECK(budget.check_origin(origin, start));
    budget.charge(origin, 1, start + 23h);
  }
  CHECK(!budget.check_origin("192.0.2.7", start + 23h));
  CHECK(budget.check_origin("192.0.2.8", start + 23h));
  CHECK(budget.check_origin("127.0.0.1", start + 23h));
  CHECK(budget.check_origin("192.0.2.7", start + 24h));
}

TEST_CASE("a durable file is replaced whole, and a link to one stays a link") {
  const test::ScratchFolder data;
  must(write_durable_file(data / "file", Bytes{'a', 'b'}));
  must(write_durable_file(data / "file", Bytes{'c'}));
  CHECK(contents_of(data / "file") == "c");
  fs::create_symlink("file", data / "link");
  must(write_durable_file(data / "link", Bytes{'d'}));
  CHECK(fs::is_symlink(data / "link"));
  CHECK(contents_of(data / "file") == "d");
  CHECK(!write_durable_file(data / "gone/file", Bytes{'e'}));
  CHECK(std::distance(fs::directory_iterator(data.path()), {}) == 2);
}

TEST_CASE("rooms on several threads share an archive, which finishes its work before it goes") {
  const test::ScratchFolder data;
  std::vector<SavedSession> saved;
  {
    TestArchive archive({.folder = data.path()});
    std::array<std::jthread, 4> rooms;
    for (std::jthread& room : rooms) {
      room = std::jthread([&] {
        HostedSession session(archive, {.laps = 1});
        session.join(0, numbered_driver("Ada", 1), 11);
        session.run_for(11);
        archive.save(session.end(), [&](const SavedSession& done) { saved.push_back(done); });
      });
    }
  }
  REQUIRE(saved.size() == 4);
  CHECK(std::distance(fs::directory_iterator(data / "replays"), {}) == 4);
  for (const SavedSession& session : saved) {
    CHECK(verify(must(file_source(session.replay.value())), {}).verified());
  }
}

}  // namespace
}  // namespace chicane
