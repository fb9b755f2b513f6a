// What the server makes of the sidecar's answers.

#include "server/agones/assignment.hpp"

#include <doctest/doctest.h>

#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

ServerConfig assigned(std::vector<AgonesPort> ports, ServerConfig config = {}) {
  const GameServer server{
      .address = "203.0.113.7", .pod_address = "fd00::9", .ports = std::move(ports)};
  must(take_addresses(server, config));
  return config;
}

TEST_CASE("drivers get the node's port, and other servers the Pod's own address") {
  const ServerConfig config = assigned({{"http", 8240}, {"metrics", 7100}, {"game", 7613}});
  CHECK(config.public_address == "203.0.113.7:7613");
  CHECK(config.fleet_address == "[fd00::9]:8240");
}

TEST_CASE("an HTTP port that Agones has picked is reached at the node") {
  CHECK(assigned({{"game", 7613}, {"http", 7002}}).fleet_address == "203.0.113.7:7002");
}

TEST_CASE("ports may have other names") {
  CHECK(assigned({{"default", 7613}}).public_address == "203.0.113.7:7613");
  CHECK(assigned({{"default", 7613}}).fleet_address == "[fd00::9]:8240");
  const ServerConfig config = assigned({{"race-tcp", 7002}, {"race-udp", 7003}});
  CHECK(config.public_address == "203.0.113.7:7003");
  CHECK(config.fleet_address == "203.0.113.7:7002");
}

TEST_CASE("addresses that are set stay, and only then may the UDP port be missing") {
  const ServerConfig given{.public_address = "race.example:1", .fleet_address = "inner.example:2"};
  CHECK(assigned({{"http", 7002}}, given) == given);
  CHECK_THROWS_WITH(assigned({{"http", 7002}}), doctest::Contains("no UDP port"));
}

TEST_CASE("an answer may leave out what is empty, but may not be something else") {
  const GameServer server = must(parse_game_server(
      R"({"status":{"state":"Ready","ports":null,"counters":{"rooms":{"capacity":"8"}}}})"));
  CHECK(server.state == GameServerState::ready);
  CHECK(server.rooms.value_or(AgonesCounter()).capacity == 8);
  for (const char* text : {"", "[]", "{}", "<html>", R"({"status": {"address": 7}})",
                           R"({"status": {"counters": {"rooms": {"count": "many"}}}})"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_game_server(text));
  }
  CHECK_FALSE(parse_watch_event(R"({"error": {"code": 14}})"));
}

}  // namespace
}  // namespace chicane::test
