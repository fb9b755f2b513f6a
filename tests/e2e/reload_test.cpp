// Rooms that are added, changed and removed in a running server. `./run sanitize` runs this under
// ThreadSanitizer.

#include <atomic>
#include <csignal>

#include "tests/e2e/league.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

std::string room(const std::string& name, const std::string& keys) {
  return fmt::format("[[room]]\nname = \"{}\"\n{}\n", name, keys);
}

std::string ring_room(const std::string& name, const std::string& keys) {
  return room(name, "tracks = [\"RING\"]\n" + keys);
}

std::string reload(const Host& host) {
  return succeeded(admin(host, "reload", {"--json"})).json().at("done");
}

Json next_result_of(Host& host, const std::string& name) {
  Json event = host.server.read_json();
  while (event.value("room", "") != name) {
    event = host.server.read_json();
  }
  return event;
}

bool is_under_way(const Json& room) {
  return room.at("under_way") == true;
}

TEST_CASE_FIXTURE(League, "rooms come, change and go while another races undisturbed") {
  const std::string steady = "threads = 2\n" + ring_room("steady", "laps = 1\nstart = \"admin\"");
  Host host(configured(steady));
  Process drivers("chicane", host.bots({"--count", "2"}));
  await_api(host, "rooms/steady", [](const Json& waiting) {
    return std::ranges::count_if(waiting.at("drivers"),
                                 [](auto& driver) { return driver.at("ready") == true; }) == 2;
  });
  succeeded(admin(host, "go"));
  await_api(host, "rooms/steady", is_under_way);

  std::atomic<int> failed_reads = 0;
  std::jthread reader([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      for (const char* path : {"/api/v1/rooms", "/api/v1/boards", "/metrics"}) {
        const Result<Fetched> answer = http_get("http://" + host.http_address + path);
        failed_reads += answer && (answer->status == 200 || answer->status == 429) ? 0 : 1;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
    }
  });

  const std::string guest = "pace = \"stepped\"\nwait_for = 1\nbots = 1\nlaps = ";
  const std::string added = steady + ring_room("guest", guest + "1") +
                            ring_room("solo", "mode = \"time-trial\"\nbots = 1");
  const std::string changed = steady + ring_room("guest", guest + "2");
  for (int cycle = 0; cycle < 3; ++cycle) {
    configured(added);
    CHECK(reload(host) == "added guest, solo");
    Process visitor("chicane", {"bot", host.address + "/guest"});
    await_api(host, "rooms/guest", is_under_way);

    configured(changed);
    CHECK(reload(host) == Contains("changed guest; removed solo"));
    CHECK(fetch(host, "/api/v1/rooms/solo").status == 404);
    await_api(host, "rooms/guest", [](const Json& guests) { return guests.at("lap_limit") == 2; });

    configured(steady);
    CHECK(reload(host) == Contains("removed guest"));
    CHECK(visitor.wait().err == Contains("the room has been removed"));
  }

  const Json race = next_result_of(host, "steady");
  CHECK(race.at("complete") == true);
  check_replay(race);
  drivers.signal(SIGTERM);
  check_bots_agree(drivers.wait(), 2, race);
  CHECK(reload(host) == "the rooms are as they were");
  reader.request_stop();
  reader.join();
  CHECK(failed_reads == 0);

  host.server.signal(SIGTERM);
  succeeded(host.server.wait());
}

TEST_CASE_FIXTURE(League, "a change or a removal waits for the running race to end") {
  const std::string race = "laps = 1\nbots = 2\n";
  Host host(configured(ring_room("changed", race) + ring_room("removed", race)));
  await_api(host, "rooms/changed", is_under_way);
  await_api(host, "rooms/removed", is_under_way);

  configured(room("changed", "tracks = [\"oval\"]\n" + race));
  CHECK(reload(host) ==
        "changed changed; removed removed; a session that is running goes on to its end");
  const Json before = api(host, "rooms/changed");
  CHECK(before["track"]["name"] == "ring");
  CHECK(fetch(host, "/api/v1/content/" + before["track"].value("id", "")).status == 200);
  check_refusal(run("chicane", {"bot", host.address + "/removed"}), "no such room");

  for (int results = 0; results < 2; ++results) {
    const Json result = host.server.read_json();
    CHECK(result.at("track") == "ring");
    CHECK(result.at("complete") == true);
  }
  const Json after = await_api(host, "rooms/changed", [](const Json& changed) {
    return changed["track"]["name"] == "oval";
  });
  const Json boards = api(host, "boards").at("boards");
  REQUIRE(!boards.empty());
  for (const Json& board : boards) {
    CHECK(board.at("hosted") == (board.at("track_id") == after["track"]["id"]));
  }
  CHECK(await_entries(host, "changed", 0).empty());
  host.server.signal(SIGTERM);
  succeeded(host.server.wait());
}

TEST_CASE_FIXTURE(League,
                  "a broken config changes nothing, and other settings wait for a restart") {
  const std::string first = ring_room("first", "");
  Host host(configured(first));

  configured(ring_room("second", "") + room("third", "tracks = [\"missing.csv\"]"));
  const Finished refused = admin(host, "reload");
  check_refusal(refused, "nothing was changed");
  CHECK(refused.err == Contains("missing.csv"));
  CHECK(api(host, "rooms").at("rooms").size() == 1);
  CHECK(api(host, "rooms/first").at("name") == "first");

  configured("name = \"Other\"\n" + first);
  CHECK(reload(host) == Contains("need a restart"));
  CHECK(api(host, "server").at("name") == "Chicane");
}

TEST_CASE_FIXTURE(League,
                  "a room that is given a password is private at once, and after its removal") {
  const std::string lobby = ring_room("lobby", "");
  const std::string trial = "mode = \"time-trial\"\ncars = [\"hyper\"]\n";
  REQUIRE(write_file(folder / "password", "a-secret\n"));
  const Arguments flags = configured(lobby + ring_room("club", trial));
  Host host(flags, folder / "data");
  Process driver("chicane", {"bot", host.address + "/club", "--name", "Ann"});
  await_api(host, "rooms/club", is_under_way);

  configured(lobby + ring_room("club", trial + "password_file = \"password\""));
  reload(host);
  CHECK(api(host, "rooms/club") == Json{{"name", "club"}, {"has_password", true}});
  check_refusal(run("chicane", {"bot", host.address + "/club", "--name", "Bob"}),
                "needs a password");

  host.server.await_log("which is safe as ghost");
  configured(lobby);
  reload(host);
  driver.signal(SIGTERM);
  next_result_of(host, "club");
  const auto check_hidden = [&](const Host& server) {
    CHECK(api(server, "results").at("total") == 0);
    CHECK(fetch(server, "/metrics").text().find("club") == std::string::npos);
    const auto boards_with = [&](Arguments more) {
      more.insert(more.begin(),
                  {"leaderboard", server.http_address, "--track", ring_track(), "--car", "hyper"});
      return run("chicane", more).out;
    };
    CHECK(boards_with({}).find("Ann") == std::string::npos);
    CHECK(boards_with({"--password-file", (folder / "password").string()}) == Contains("Ann"));
  };
  check_hidden(host);
  host.server.signal(SIGTERM);
  succeeded(host.server.wait());
  check_hidden(Host(flags, folder / "data"));
}

}  // namespace
}  // namespace chicane::test
