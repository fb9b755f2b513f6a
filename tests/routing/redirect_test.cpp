// A real client and the connection managers of three servers, on a simulated clock.

#include <doctest/doctest.h>

#include "server/net/connection_manager.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

/// It welcomes whoever it admits, and sends the others to `next`.
struct RoutedServer {
  RoomRegistry rooms;
  ConnectionManager connections{rooms, server_key(), random_secret(), {}, [](std::string_view) {}};
  std::string next;
  std::vector<std::pair<PeerId, RoomName>> asked;
  int admitted = 0;

  RoutedServer(const std::string& id, std::vector<RoomSettings> settings)
      : rooms(revise_rooms({}, std::move(settings))) {
    connections.authenticator().set_routing(
        {.own_id = [id] { return id; },
         .is_in_service = [](const RegisteredRoom&) { return true; },
         .look_up = [this](PeerId peer, const RoomName& name) { asked.emplace_back(peer, name); }});
  }

  std::vector<Datagram> update(Instant now) {
    for (const auto& [peer, name] : take_all(asked)) {
      connections.authenticator().conclude(peer, {{next, name.text(), server_key().public_key()}});
    }
    for (const ClientEvent& event : connections.take_events()) {
      const message::Welcome welcome{.track = encode_track(ring_venue().track->spec()),
                                     .cars = {encode_car(ring_venue().models.front()->spec())}};
      if (std::holds_alternative<client_event::Admit>(event.body)) {
        ++admitted;
        connections.send({{{event.peer, encode_message(welcome)}}}, now);
      }
    }
    return connections.update(now);
  }
};

struct RedirectBench {
  /// By address. The empty one is where the client begins.
  std::map<std::string, RoutedServer> servers;
  Instant now{};

  RoutedServer& start(const std::string& address, const std::string& id) {
    const std::vector rooms{ring_room(Mode::race, Pace::realtime, 1)};
    return servers.try_emplace(address, id, address.empty() ? decltype(rooms)() : rooms)
        .first->second;
  }

  void run(UdpClient& client, std::chrono::seconds time) {
    for (const Instant end = now + time; now < end; now += std::chrono::milliseconds(50)) {
      const auto server = servers.find(client.destination());
      const std::vector<Bytes> sent = client.flush(now);
      if (server == servers.end()) {
        continue;
      }
      for (const Bytes& datagram : sent) {
        server->second.connections.receive({.port = 1}, datagram, now);
      }
      for (const Datagram& datagram : server->second.update(now)) {
        client.receive(datagram.bytes, now);
      }
    }
  }
};

TEST_CASE_FIXTURE(RedirectBench, "a client finds its own server again at another address") {
  RoutedServer& front = start("", "front");
  front.next = "a:1";
  start("a:1", "a");
  JoinRequest request = request_of("Ann");
  request.persistent = true;
  UdpClient client(request, random_secret(), now);
  run(client, std::chrono::seconds(2));
  REQUIRE(servers.at("a:1").admitted == 1);

  servers.erase("a:1");
  const RoutedServer& restarted = start("a:2", "a");
  SUBCASE("through the server that it began with") {
    front.next = "a:2";
  }
  SUBCASE("though another with a room of that name has taken the old one") {
    start("a:1", "b").next = "a:2";
  }
  run(client, std::chrono::seconds(20));
  CHECK(restarted.admitted == 1);
  CHECK(client.lockstep().link() == LinkState::connected);
}

TEST_CASE("a client that follows no redirect is refused, in words that name the address") {
  RoutedServer front("front", {});
  front.next = "a:1";
  JoinRequest request = request_of("Ann");
  request.room = "main";
  LockstepClient client(request);
  client.bind(websocket_binding(""));
  StreamListener& streams = front.connections.streams();
  streams.open(1, {}, "", {});
  for (int turn = 0; turn < 2; ++turn) {
    front.update({});
    for (const StreamWrite& write : streams.take_writes()) {
      client.receive(*write.message, {});
    }
    for (const Outgoing& outgoing : client.take_outgoing({})) {
      streams.receive(1, *outgoing.message);
    }
  }
  CHECK(client.error().message == "the room is on another server; join a:1/main");
}

}  // namespace
}  // namespace chicane::test
