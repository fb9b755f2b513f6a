#include "tests/server/simulation.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/crypto/keys.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "tests/support/ring_track.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {
namespace {

Venue load_ring_venue() {
  std::vector<std::string> warnings;
  const auto track = track_from_text(ring_track_csv(), "ring.csv");
  const auto car = load_car(std::string(default_car_name), warnings);
  REQUIRE(track);
  REQUIRE(car);
  return {*track, {*car}};
}

}  // namespace

const Venue& ring_venue() {
  static const Venue venue = load_ring_venue();
  return venue;
}

RoomSettings ring_room(Mode mode, Pace pace, std::uint32_t wait_for) {
  return {.tracks = {ring_venue().track},
          .cars = ring_venue().models,
          .mode = mode,
          .pace = pace,
          .sessions = {{.laps = 1}},
          .wait_for = wait_for,
          .once = true};
}

JoinRequest request_of(const std::string& name, const std::string& key_name) {
  const KeyPair key = KeyPair(KeySeed{}).derive(key_name.empty() ? name : key_name);
  return {"", {name, key.public_key(), true}, [key](std::string_view purpose, ByteView message) {
            return key.sign(purpose, message);
          }};
}

KeyPair server_key() {
  return KeyPair(KeySeed{1});
}

std::string Recorder::heat_started(const Heat& heat, const Fixture* /*fixture*/) {
  scene = heat.world().scene;
  frames.clear();
  grid.clear();
  return fmt::format("session-{}", results.size() + 1);
}

Simulation::Simulation(const std::vector<RoomSettings>& rooms, std::uint64_t seed,
                       const ConnectionPolicy& policy)
    : server(rooms, server_key(), Secret{static_cast<std::uint8_t>(seed)}, recorder, policy),
      random_(seed) {}

SimulatedClient& Simulation::join(const JoinRequest& request, LinkQuality quality) {
  clients.push_back(
      {UdpClient(request, derive_from({}, "client", to_little_endian(random_.next())), now),
       [bot = Bot(plans_)](LockstepClient& client, Instant at) mutable { bot.drive(client, at); },
       LossyLink(quality, random_.next()), LossyLink(quality, random_.next())});
  clients.back().joined_at = now;
  return clients.back();
}

const Placing& placing_of(const SessionResult& result, std::string_view name) {
  for (const Placing& placing : result.placings) {
    if (placing.driver.name == name) {
      return placing;
    }
  }
  throw std::out_of_range("no such driver in the result");
}

void check_agrees(SimulatedClient& client, const SessionResult& result) {
  const Placing& placing = placing_of(result, client.lockstep().driver().name);
  const ClientTally tally = client.lockstep().tally();
  INFO(client.lockstep().error().message);
  CHECK(client.lockstep().state() == ClientState::done);
  CHECK(tally.ticks == placing.ticks);
  CHECK(tally.final_hash == placing.hash);
  CHECK(tally.laps == placing.standing.laps);
}

Instant SimulatedClient::clock(Instant now) const {
  return now + std::chrono::duration_cast<Instant>((now - joined_at) * drift);
}

// A client's port is its index.
Instant Simulation::run_server() {
  if (now < server_stalls_until) {
    return server_stalls_until;
  }
  for (std::size_t port = 0; port < clients.size(); ++port) {
    for (const Bytes& datagram : clients[port].up.take_arrived(now)) {
      server.receive({.port = static_cast<std::uint16_t>(port)}, datagram, now);
    }
  }
  for (const Datagram& datagram : server.update(now)) {
    clients.at(datagram.address.port).down.send(datagram.bytes, now);
  }
  return server.next_wake();
}

Instant Simulation::take_turn() {
  Instant wake = run_server();
  for (SimulatedClient& client : clients) {
    const Instant clock = client.clock(now);
    for (const Bytes& datagram : client.down.take_arrived(now)) {
      client.udp.receive(datagram, clock);
    }
    if (client.drive) {
      client.drive(client.lockstep(), clock);
    }
    for (const Bytes& datagram : client.udp.flush(clock)) {
      client.up.send(datagram, now);
    }
    const Instant wait =
        std::min<Instant>(client.udp.next_wake(clock) - clock, std::chrono::hours(1));
    const Instant asked = now + std::chrono::ceil<Instant>(wait / (1 + client.drift));
    // A client with nobody at the controls would ask for an input for ever.
    wake = std::min(
        {wake, client.drive ? asked : std::max(asked, now + std::chrono::milliseconds(4)),
         std::max(client.up.next_arrival(), server_stalls_until), client.down.next_arrival()});
  }
  return wake;
}

void Simulation::run_until(const std::function<bool()>& condition, Instant limit) {
  const Instant deadline = now + limit;
  while (true) {
    const Instant wake = take_turn();
    if (condition()) {
      return;
    }
    if (wake > deadline) {
      FAIL("the simulation ran out of time");
    }
    now = std::max(now + std::chrono::microseconds(1), wake);
  }
}

void Simulation::run_for(Instant duration) {
  const Instant end = now + duration;
  for (Instant wake = take_turn(); now < end; wake = take_turn()) {
    now = std::min(end, std::max(now + std::chrono::microseconds(1), wake));
  }
}

void Simulation::run_to_end() {
  run_until([&] {
    return server.is_done() && std::all_of(clients.begin(), clients.end(), [](auto& client) {
             return client.lockstep().has_ended();
           });
  });
}

}  // namespace chicane::test
