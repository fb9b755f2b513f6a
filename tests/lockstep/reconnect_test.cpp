// Reconnecting, on a simulated clock. The times are those of docs/netcode.md.
#include <doctest/doctest.h>

#include "client/lockstep/websocket_client.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;
using Times = std::vector<std::int64_t>;

JoinRequest request_with(bool persistent) {
  JoinRequest request = request_of("Ann");
  request.persistent = persistent;
  return request;
}

/// A client whose socket and server are played by the test.
struct Scripted {
  explicit Scripted(bool persistent) : socket(request_with(persistent), "", 0s) {}

  LockstepClient& client() { return socket.lockstep(); }
  void receive(const Message& message) { socket.receive(*encode_message(message), now); }
  void goodbye(Farewell reason) { receive(message::Goodbye{reason, "goodbye"}); }

  void join() {
    receive(message::Challenge{});
    receive(message::Welcome{.track = encode_track(ring_venue().track->spec()),
                             .cars = {encode_car(ring_venue().models[0]->spec())}});
    REQUIRE(client().state() == ClientState::waiting);
  }

  void race(Pace pace, const HeatSetup& setup = {.mode = Mode::time_trial}) {
    join();
    receive(message::Start{.pace = pace, .setup = setup});
    REQUIRE(client().state() == ClientState::driving);
  }

  /// Returns the times of its attempts, in milliseconds from now. `answer` answers each.
  Times run_for(Instant duration, const std::function<void()>& answer = [] {}) {
    Times attempts;
    const Instant start = now;
    for (; now < start + duration && !client().has_ended(); now += 50ms) {
      if (socket.update(now) == SocketAction::reopen) {
        attempts.push_back((now - start) / 1ms);
        answer();
      }
    }
    return attempts;
  }

  Times run_with_port_closed(Instant duration) {
    return run_for(duration, [&] { socket.on_closed(now); });
  }

  WebSocketClient socket;
  Instant now{};
};

TEST_CASE(
    "a lost connection is tried again at once, then less and less often, and afresh after a "
    "return") {
  for (const bool persistent : {false, true}) {
    Scripted ann(persistent);
    for (int outage = 0; outage < 2; ++outage) {
      ann.race(Pace::realtime);
      CHECK(ann.client().link() == LinkState::connected);
      ann.run_for(4s);
      ann.socket.on_closed(ann.now);
      CHECK(ann.client().link() == LinkState::reconnecting);
      CHECK(ann.run_with_port_closed(10s) == Times{0, 250, 750, 1750, 3750, 6750, 9750});
      CHECK(ann.socket.update(ann.now) == SocketAction::close);
      CHECK(ann.run_for(3s).size() == 1);
    }
  }
}

TEST_CASE("a program waits 10 minutes for the server of a race, but only 30 s if that refuses it") {
  for (const bool is_refused : {false, true}) {
    Scripted ann(false);
    ann.race(Pace::realtime, {.race = {.laps = 1}, .world = {.seats = 1}});
    ann.socket.on_closed(ann.now);
    ann.run_with_port_closed(is_refused ? 5min : 10min);
    CHECK(ann.client().state() == ClientState::joining);
    if (is_refused) {
      ann.run_for(33s, [&] { ann.goodbye(Farewell::room_full); });
    } else {
      ann.run_with_port_closed(3s);
    }
    CHECK(ann.client().state() == ClientState::failed);
  }
}

TEST_CASE("a program gives up a time trial after 30 s, and a person's client never") {
  for (const bool persistent : {false, true}) {
    Scripted ann(persistent);
    ann.race(Pace::realtime);
    ann.socket.on_closed(ann.now);
    ann.run_with_port_closed(30s);
    CHECK(ann.client().state() == ClientState::joining);
    ann.run_with_port_closed(persistent ? 1h : 3s);
    CHECK(ann.client().state() == (persistent ? ClientState::joining : ClientState::failed));
  }
}

TEST_CASE("a program that has no car waiting for it does not try again") {
  for (const bool persistent : {false, true}) {
    for (const int progress : {0, 1, 2}) {
      CAPTURE(progress);
      Scripted ann(persistent);
      if (progress == 1) {
        ann.join();
      } else if (progress == 2) {
        ann.race(Pace::stepped);
      }
      ann.socket.on_closed(ann.now);
      CHECK(ann.run_for(1s).size() == (persistent ? 1 : 0));
      CHECK(ann.client().has_ended() == !persistent);
    }
  }
}

TEST_CASE("when the server stops a program is done, and a person's client joins once it is back") {
  for (const Farewell reason : {Farewell::finished, Farewell::shutdown}) {
    Scripted program(false);
    program.race(Pace::realtime);
    program.goodbye(reason);
    CHECK(program.client().state() == ClientState::done);
    CHECK(program.run_for(1min).empty());

    Scripted person(true);
    person.race(Pace::realtime);
    person.goodbye(reason);
    person.run_for(1min, [&] { person.goodbye(Farewell::shutdown); });
    person.run_with_port_closed(10min);
    CHECK(person.client().link() == LinkState::server_stopped);
    CHECK(person.run_for(5s, [&] { person.join(); }).size() == 1);
    CHECK(person.client().link() == LinkState::connected);
  }
}

TEST_CASE("any other goodbye is final for a client that is in the room, or has never been") {
  for (auto reason = static_cast<int>(Farewell::wrong_version);
       reason <= static_cast<int>(Farewell::other); ++reason) {
    for (const bool joined : {false, true}) {
      CAPTURE(reason);
      Scripted ann(true);
      ann.socket.on_closed(ann.now);
      ann.run_for(1s);
      if (joined) {
        ann.race(Pace::realtime);
      }
      ann.goodbye(static_cast<Farewell>(reason));
      CHECK(ann.client().state() == ClientState::failed);
      CHECK(ann.client().error().message == "goodbye");
      CHECK(ann.socket.update(ann.now + 1min) == SocketAction::close);
    }
  }
}

TEST_CASE("a return is refused for good by a ban, and for 30 s by a name that is still in use") {
  for (const bool persistent : {false, true}) {
    for (const Farewell reason :
         {Farewell::banned, Farewell::wrong_password, Farewell::name_taken, Farewell::room_full}) {
      Scripted ann(persistent);
      ann.race(Pace::realtime);
      ann.socket.on_closed(ann.now);
      const Times attempts = ann.run_for(1min, [&] { ann.goodbye(reason); });
      const bool is_final = reason == Farewell::banned || reason == Farewell::wrong_password;
      CHECK(attempts.back() == (is_final ? 0 : 30'750));
      CHECK(ann.client().error().message == "goodbye");
    }
  }
}

TEST_CASE(
    "a socket is given up after 5 s without an answer, or 10 s without the frames that are due") {
  Scripted ann(true);
  CHECK(ann.run_for(11s) == Times{5000, 10'000});
  ann.race(Pace::realtime);
  ann.run_for(900ms);
  CHECK_FALSE(ann.socket.is_stalled());
  ann.run_for(200ms);
  CHECK(ann.socket.is_stalled());
  CHECK(ann.run_for(10s) == Times{8900});
  CHECK_FALSE(ann.socket.is_stalled());
}

TEST_CASE("between sessions and at stepped pace, a socket lasts only as long as its heartbeat") {
  for (const bool races : {false, true}) {
    Scripted ann(true);
    races ? ann.race(Pace::stepped) : ann.join();
    for (int beat = 0; beat < 60; ++beat) {
      CHECK(ann.run_for(1s).empty());
      CHECK_FALSE(ann.socket.is_stalled());
      ann.receive(message::Heartbeat{});
    }
    ann.run_for(3100ms);
    CHECK(ann.socket.is_stalled());
    CHECK(ann.run_for(10s) == Times{6900});
  }
}

TEST_CASE("a track has a minute to arrive") {
  Scripted ann(true);
  ann.receive(message::Challenge{});
  CHECK(ann.run_for(61s) == Times{60'000});
}

TEST_CASE("silence is no fault while the page is busy") {
  Scripted busy(true);
  busy.race(Pace::realtime);
  CHECK(busy.socket.update(1min) == SocketAction::keep);
  CHECK_FALSE(busy.socket.is_stalled());
}

TEST_CASE(
    "over UDP a dead link is given up after 10 s of silence and the attempts that were asked for") {
  RoomSettings settings = ring_room(Mode::race, Pace::realtime, 1);
  settings.sessions = {{.laps = 100}};
  Simulation simulation(settings);
  SimulatedClient& ann = simulation.join(impatient(request_of("Ann")));
  simulation.run_for(2s);
  ann.up.quality.loss = ann.down.quality.loss = 1;
  simulation.run_for(39s);
  CHECK(ann.lockstep().link() == LinkState::reconnecting);
  CHECK_FALSE(ann.lockstep().has_ended());
  simulation.run_for(2s);
  CHECK(ann.lockstep().error().message == "the server has been silent for 10 s");
}

}  // namespace
}  // namespace chicane::test
