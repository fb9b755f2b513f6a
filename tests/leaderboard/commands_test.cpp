#include <doctest/doctest.h>

#include "server/http/http_server.hpp"
#include "shared/base/files.hpp"
#include "shared/crypto/key_store.hpp"
#include "tests/leaderboard/board_host.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

/// A leaderboard on a port of the loopback address, and a user who has key 1.
struct ServedBoard {
  explicit ServedBoard(Router first_routes = {}) {
    constexpr Ip loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 127, 0, 0, 1};
    add_leaderboard_routes(first_routes, *host.board, host.members);
    http = must(HttpServer::bind({.listen = {.ip = loopback}}, host.metrics));
    http->start(std::move(first_routes));
    must(save_key(database.folder / "chicane/driver.key", numbered_key(1)));
  }

  Finished command(const std::string& name, Arguments arguments = {}) const {
    const std::string url = fmt::format("127.0.0.1:{}", http->local_address().port);
    arguments.insert(arguments.begin(), {name, url});
    return run("chicane", arguments, {{"XDG_CONFIG_HOME", database.folder.path()}});
  }

  std::string saved(const std::string& name, const Bytes& bytes) const {
    must(write_file(database.folder / name, bytes));
    return database.folder / name;
  }

  TestDatabase database{false};
  BoardHost host{board_settings(database)};
  std::unique_ptr<HttpServer> http;
};

TEST_CASE("upload countersigns for the user and the user's bots, and for nobody else") {
  const ServedBoard served;
  Ghost by_bot = lap_by("", 1, 2);
  by_bot.claim.driver = {"Robo", numbered_key(1).derive("Robo").public_key(), true};
  const Signer& server = served.host.signer;
  const std::string own = served.saved("own", seal_ghost(lap_by("Ada", 1, 1), server));
  const Finished uploaded = served.command(
      "upload", {own, own, served.saved("bot", seal_ghost(by_bot, server)),
                 served.saved("other", seal_ghost(lap_by("Ben", 2, 3), server)), "--json"});
  std::vector<int> statuses;
  for (const nlohmann::json& line : uploaded.json_lines()) {
    statuses.push_back(line["status"]);
  }
  CHECK(statuses == std::vector{201, 200, 201, 403});
  CHECK(uploaded.status == 1);
  CHECK(served.command("upload", {own}).out == Contains("already there"));
  CHECK(served.command("upload", {own + ".missing"}).status == 2);
}

TEST_CASE("leaderboard and download take a board by name, and download replaces no file") {
  ServedBoard served;
  const Ghost second = lap_by("../Ben", 2, 2, 10);
  must(served.host.submit(lap_by("Ada", 1, 1)));
  must(served.host.submit(second));
  served.host.await_entries(2);
  const Finished table = served.command("leaderboard", {"--car", "gt"});
  CHECK(table.out == Contains("witnessed"));
  CHECK(table.out == Contains(format_lap_time(to_seconds(second.claim.lap_us))));
  CHECK(served.command("leaderboard", {"--limit", "1"}).out == Contains("1 more"));
  CHECK(served.command("leaderboard", {"--car", "hyper"}).err == Contains("no such board"));

  const std::string file = served.database.folder / "ben.ghost";
  const Finished fetched = served.command("download", {"--rank", "2", "--out", file});
  CHECK(fetched.out == Contains("chicane key trust"));
  CHECK(must(read_file(file, max_ghost_bytes)) == seal_ghost(second, served.host.signer));
  CHECK(served.command("leaderboard", {"--track", file, "--json"}).json()["total"] == 2);
  CHECK(served.command("download", {"--out", file}).err == Contains("it exists"));
  CHECK(must(read_file(file, max_ghost_bytes)) == seal_ghost(second, served.host.signer));
  CHECK(served.command("download", {"--name", "ada", "--out", file, "--force", "--json"})
            .json()["driver"]["name"] == "Ada");
}

TEST_CASE("a server's wrong answers are errors, and nothing is saved") {
  Router lies;
  lies.add("GET", "/api/v1/ghosts/{id}", [](const HttpRequest&, const Reply& reply) {
    reply({.type = "application/octet-stream",
           .body = std::make_shared<const Bytes>(signed_as(lap_by("", 1, 1), "Ada", 1))});
  });
  lies.add("GET", "/api/v1/laps/{id}", [](const HttpRequest&, const Reply& reply) {
    reply(text_response("application/json", R"({
      "board": {"track": "", "track_id": "", "car": "", "car_id": "", "damage": "full",
                "abs_allowed": true, "tcs_allowed": true, "physics_revision": 1, "hosted": true},
      "entry": {"rank": 1, "name": "Ada", "lap_s": 1, "sectors_s": [], "provenance": "offline",
                "bot": false, "ghost_id": "", "key": "", "signer": "",
                "touched_wall": false, "locked": false}})"));
  });
  lies.add("GET", "/api/v1/boards", [](const HttpRequest&, const Reply& reply) {
    reply(text_response("application/json", R"({"boards":[7]})"));
  });
  const ServedBoard served(lies);
  const std::string file = served.database.folder / "lap.ghost";
  const Finished fetched = served.command("download", {std::string(64, 'a'), "--out", file});
  CHECK(fetched.status == 1);
  CHECK(fetched.err == Contains("not the ghost that was asked for"));
  CHECK(!std::filesystem::exists(file));
  CHECK(served.command("leaderboard").err == Contains("not that of a Chicane server"));
}

}  // namespace
}  // namespace chicane::test
