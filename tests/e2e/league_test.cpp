// What somebody who runs a league does, with the real programs, over UDP and HTTP.

#include "tests/e2e/league.hpp"

#include <csignal>
#include <regex>
#include <set>
#include <sstream>
#include <thread>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/random.hpp"
#include "shared/io/http_client.hpp"
#include "tests/e2e/openapi.hpp"
#include "tests/leaderboard/databases.hpp"
#include "tests/support/await_that.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

/// What follows `marker`, on each line that has it.
std::set<std::string> logged_after(std::string_view marker, const std::string& log) {
  std::set<std::string> found;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t at = line.find(marker); at != std::string::npos) {
      found.insert(line.substr(at + marker.size()));
    }
  }
  return found;
}

TEST_CASE_FIXTURE(League,
                  "a weekend's results and replays, and a trial's laps, outlive a restart") {
  Arguments flags = configured(R"(
[[room]]
name = "league"
tracks = ["RING"]
cars = ["gt", "hyper"]
pace = "stepped"
practice_s = 10
qualifying_s = 25
laps = 2
wait_for = 3
fill_to = 4

[[room]]
name = "trial"
mode = "time-trial"
tracks = ["RING"]
pace = "stepped"
laps = 2
wait_for = 2
)");
  flags.emplace_back("--once");
  Host first(flags, folder / "data");
  Process pair("chicane", first.bots({"--count", "2"}));
  Process lone("chicane", first.bots({"--name", "Hal", "--car", "hyper"}));
  succeeded(run("chicane", {"bot", first.address + "/trial", "--count", "2", "--name", "Solo"}));
  std::map<std::string, Json> told;
  for (const Json& event : succeeded(first.server.wait()).json_lines()) {
    told[event.value("session", "")] = event;
  }
  check_bots_agree(pair.wait(), 2, told.at("race"));
  check_bots_agree(lone.wait(), 1, told.at("race"));

  const Host second(flags, folder / "data");
  CHECK(api(second, "server").at("key") == first.listening.at("key"));
  const Json listed = api(second, "results?room=league").at("results");
  REQUIRE(listed.size() == 3);
  std::map<std::string, Json> stored;
  for (const Json& summary : listed) {
    const std::string id = summary.at("id");
    const Json results = stored[summary.at("session")] = api(second, "results/" + id);
    CHECK(results.at("final_hash") == told.at(summary.at("session")).at("final_hash"));
    CHECK(fetch(second, "/api/v1/results/" + id + "/laps.csv").text().starts_with("position,name"));

    const std::string replay = download(second, "replays/" + id);
    succeeded(run("chicane", {"verify", replay, "--key", second.listening.at("key")}));
    const Json proved = succeeded(run("chicane", {"results", replay, "--json"})).json();
    for (const char* table : {"classification", "laps", "contacts", "penalties", "incidents"}) {
      CHECK(proved.at(table) == results.at(table));
    }
  }
  REQUIRE(stored.at("race").at("classification").size() == 4);
  for (const Json& raced : stored.at("race").at("classification")) {
    const Json qualified = standing_of(told.at("qualifying"), raced.at("name"));
    CHECK(raced.at("grid") == qualified.at("position"));
    CHECK((raced.at("car") == "hyper") == (raced.at("name") == "Hal"));
  }

  for (const Json& entry : await_entries(second, "trial", 2)) {
    const Json standing = standing_of(told.at("time-trial"), entry.at("name"));
    CHECK(entry.at("lap_s") == standing.at("best_lap_s"));
    const std::string ghost = download(second, "ghosts/" + entry.value("ghost_id", ""));
    CHECK(succeeded(run("chicane", {"verify", ghost, "--json"})).json().at("lap_s") ==
          entry.at("lap_s"));
  }
  const Json room = api(second, "rooms").at("rooms").at(0);
  CHECK(room.at("lap_limit").is_null());
  CHECK(room.at("time_limit_s") == stored.at("practice").at("time_limit_s"));
  CHECK(room.at("abs_allowed") == true);
  const Json& track = room.at("track");
  const std::string canonical = download(second, "content/" + track.value("id", ""));
  CHECK(succeeded(run("chicane", {"track", canonical, "--json"})).json().at("id") ==
        track.at("id"));
}

TEST_CASE_FIXTURE(League, "two servers share a leaderboard in PostgreSQL") {
  const std::string url = Postgres::shared().create_database();
  // With one trial and no more, no later lap changes the board while it is read.
  const Arguments flags{"--mode",     "time-trial", "--track", ring_track(), "--pace",
                        "stepped",    "--laps",     "1",       "--wait-for", "1",
                        "--database", url,          "--once"};
  const Host east(flags);
  Host west(flags);
  const std::string lap = (folder / "lap.ghost").string();
  succeeded(run("chicane", {"lap", "--track", ring_track(), "--out", lap}));
  succeeded(run("chicane", {"upload", east.http_address, lap}));
  CHECK(await_entries(west, "main", 1) == await_entries(east, "main", 1));

  succeeded(run("chicane", west.bots({"--name", "Ann"})));
  const Json told = standing_of(west.server.read_json(), "Ann");
  const Json entry = standing_of({{"standings", await_entries(east, "main", 2)}}, "Ann");
  CHECK(entry.at("lap_s") == told.at("best_lap_s"));
  succeeded(run("chicane", {"verify", download(east, "ghosts/" + entry.value("ghost_id", "")),
                            "--key", west.listening.at("key")}));

  REQUIRE(write_file(folder / "bans", "127.0.0.1"));
  const Host strict({"--track", ring_track(), "--bans", (folder / "bans").string()});
  CHECK(run("chicane", {"upload", strict.http_address, lap}).err == Contains("is banned"));
  CHECK_FALSE(std::filesystem::exists(west.data / "leaderboard.db"));
}

TEST_CASE_FIXTURE(League, "an admin with the token runs a race, and its bans outlive a restart") {
  const Arguments flags = configured(R"(
[[room]]
name = "league"
tracks = ["RING"]
start = "admin"
laps = 50

[[room]]
name = "other"
)");
  Host host(flags, folder / "data");
  Process ann("chicane", host.bots({"--name", "Ann"}));
  Process bob("chicane", host.bots({"--name", "Bob"}));
  const auto await_room = [&](auto is_final) { return await_api(host, "rooms/league", is_final); };
  host.server.await_log("Ann joined");
  host.server.await_log("Bob joined");
  await_room([](const Json& room) { return room.at("hold") == "admin"; });

  const std::string go = "http://" + host.http_address + "/api/v1/admin/go";
  CHECK(must(http_post(go, "application/json", {})).status == 401);
  CHECK(must(http_post(go, "application/json", {}, {admin_token + "x"})).status == 401);
  CHECK(must(http_post(go, "application/json", Bytes{'['}, {admin_token})).status == 400);
  const auto refusal = [](const std::string& url, std::string_view body) {
    const Bytes bytes(body.begin(), body.end());
    return std::string(must(http_post(url, "application/json", bytes, {admin_token})).text());
  };
  CHECK(refusal(go, R"({"room":"league","driver":"Ann"})") == Contains("go has no field"));
  CHECK(refusal(go + "?room=league", "") == Contains("go takes no query"));
  check_refusal(admin(host, "ban", {std::string(64, 'a'), "--with-address"}), "by itself");
  check_refusal(admin(host, "penalise", {"Ann", "0"}), "but not 0");
  check_refusal(admin(host, "go"), "name a room; expected one of league, other");
  succeeded(admin(host, "go", {"--room", "league"}));
  await_room([](const Json& room) { return room.at("standings").size() == 2; });

  succeeded(admin(host, "penalise", {"Ann", "10"}));
  succeeded(admin(host, "penalise", {"Ann", "-4"}));
  await_room([](const Json& room) { return standing_of(room, "Ann").at("penalty_s") == 6; });
  CHECK(fetch(host, "/metrics").text() == Contains("chicane_players{room=\"league\"} 2"));
  CHECK(succeeded(admin(host, "drivers", {"--json"})).json_lines().size() == 2);
  succeeded(admin(host, "kick", {"Ann", "--reason", "ramming"}));
  check_refusal(ann.wait(), "kicked by an admin: ramming");
  succeeded(admin(host, "restart", {"--room", "league"}));
  CHECK(standing_of(host.server.read_json(), "Ann").at("penalty_s") == 6);
  succeeded(admin(host, "skip", {"--room", "league"}));

  succeeded(admin(host, "ban", {"Bob", "--reason", "two\nlines"}));
  check_refusal(bob.wait(), "this key is banned");
  host.server.signal(SIGTERM);
  succeeded(host.server.wait());

  Host again(flags, folder / "data");
  check_refusal(run("chicane", again.bots({"--name", "Bob"})), "this key is banned");
  const Json ban = succeeded(admin(again, "bans", {"--json"})).json();
  CHECK(ban.at("comment") == "Bob: two\\x0alines");
  succeeded(admin(again, "unban", {ban.at("target")}));
  Process back("chicane", again.bots({"--name", "Bob"}));
  again.server.await_log("Bob joined");

  REQUIRE(write_file(again.data / "bans.txt", "# By hand.\nnonsense\n"));
  again.server.await_log("bans.txt: line 2: cannot ban");
  REQUIRE(write_file(again.data / "bans.txt", "127.0.0.1\n"));
  check_refusal(back.wait(), "this address is banned");
}

TEST_CASE_FIXTURE(League, "only the newest results are kept") {
  Host host(
      configured("max_results = 2\n[[room]]\ntracks = [\"RING\"]\npace = \"stepped\"\n"
                 "laps = 1\nbots = 1"));
  const std::string oldest = host.server.read_json().at("results");
  host.server.read_json();
  host.server.read_json();
  CHECK_FALSE(std::filesystem::exists(oldest));
  CHECK(api(host, "results").at("total") == 2);
}

constexpr std::string_view safe_as_ghost = "is safe as ghost ";

/// What a server has said in whole lines, when it is killed a random time after its first lap or
/// after its first result.
Finished host_until_killed(Arguments flags, const std::filesystem::path& data, std::uint64_t seed) {
  flags.insert(flags.end(), {"--seed", std::to_string(seed)});
  Host host(flags, data);
  if (seed % 2 == 0) {
    host.server.await_log(safe_as_ghost);
  } else {
    host.server.read_line();
  }
  std::this_thread::sleep_for(std::chrono::microseconds(Random(seed).below(30'000)));
  host.server.signal(SIGKILL);
  Finished killed = host.server.wait();
  killed.out.resize(killed.out.rfind('\n') + 1);
  killed.err.resize(killed.err.rfind('\n') + 1);
  return killed;
}

TEST_CASE_FIXTURE(League, "kill -9 of the server loses no lap and no result that it announced") {
  // An endless trial enters only best laps, so none is pushed off the board by a hundred others.
  const Arguments flags = configured(R"(
[[room]]
name = "race"
tracks = ["RING"]
pace = "stepped"
laps = 1
bots = 2

[[room]]
name = "trial"
mode = "time-trial"
tracks = ["RING"]
pace = "stepped"
bots = 4
)");
  const TestDatabase database(false);
  const std::filesystem::path data = database.folder.path();
  std::set<std::string> ghost_ids;
  Arguments verify{"verify"};
  for (std::uint64_t seed = first_seed(); seed < first_seed() + 6; ++seed) {
    CAPTURE(seed);
    const Finished killed = host_until_killed(flags, data, seed);
    REQUIRE(killed.status == 128 + SIGKILL);
    ghost_ids.merge(logged_after(safe_as_ghost, killed.err));
    for (const Json& event : killed.json_lines()) {
      if (event.at("event") == "result") {
        const Bytes results = must(read_file(event.at("results").get<std::string>(), 1 << 20));
        CHECK(Json::parse(results).at("final_hash") == event.at("final_hash"));
        verify.push_back(event.at("replay").get<std::string>());
      }
    }
  }

  const Host again({"--track", ring_track()}, data);
  await_that([&] {
    return std::ranges::none_of(
        std::filesystem::directory_iterator(data / "spool"),
        [](const auto& file) { return file.path().extension() != ".part"; });
  });
  REQUIRE(!ghost_ids.empty());
  for (const std::string& id : ghost_ids) {
    verify.push_back((folder / id).string());
    std::filesystem::rename(download(again, "ghosts/" + id), verify.back());
  }
  succeeded(run("chicane", verify));
  CHECK(database.run("PRAGMA integrity_check").at(0).at(0) == "ok");
}

TEST_CASE("the routes are those that are documented, and without a token none is for admins") {
  Host host({"--track", ring_track(), "--log-level", "debug"});
  const std::string no_route = Json::parse(fetch(host, "/api/v1/nothing").body).at("error");
  for (const std::string& route : documented_routes()) {
    CAPTURE(route);
    const std::string path = route.substr(route.find(' ') + 1);
    const std::string url =
        "http://" + host.http_address + std::regex_replace(path, std::regex("[{}]"), "");
    const Fetched fetched =
        must(route.starts_with("GET") ? http_get(url, {admin_token})
                                      : http_post(url, "text/plain", {}, {admin_token}));
    CHECK(fetched.status != 405);
    CHECK(fetched.status < 500);
    CHECK(fetched.text().find(no_route.substr(0, 12)) == std::string::npos);
    // This server lets neither visitors nor other servers make rooms.
    const bool makes_room = route == "POST /api/v1/rooms" || route == "POST /api/v1/fleet/rooms";
    CHECK((fetched.status == 403) == (path.starts_with("/api/v1/admin/") || makes_room));
  }
  host.server.signal(SIGTERM);
  RouteNames served = logged_after("serving the route ", succeeded(host.server.wait()).err);
  CHECK(served.erase("GET /{file...}") == 1);  // The page.
  CHECK(served == documented_routes());
}

}  // namespace
}  // namespace chicane::test
