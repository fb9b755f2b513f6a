// Pauses, as the clients live through them.

#include <set>

#include <doctest/doctest.h>

#include "client/lockstep/websocket_client.hpp"
#include "tests/server/simulation.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

constexpr LinkQuality steady_link{.delay = 50ms};
constexpr LinkQuality poor_link{.delay = 40ms, .jitter = 20ms, .loss = 0.05F};
constexpr LinkQuality terrible_link{
    .delay = 75ms, .jitter = 100ms, .loss = 0.25F, .duplication = 0.25F};

/// Longer than any limit on silence or absence.
constexpr Instant long_pause = 90s;
/// The cars are moving by then.
constexpr Tick racing_tick = Tick{5} * ticks_per_second;

Tick server_tick(Simulation& simulation) {
  return simulation.recorder.frames.size();
}

void race_until(Simulation& simulation, Tick tick) {
  simulation.run_until([&] { return server_tick(simulation) >= tick; });
}

void pause_for(Simulation& simulation, Instant duration) {
  REQUIRE(simulation.server.room().pause());
  simulation.run_for(duration);
}

void resume(Simulation& simulation) {
  REQUIRE(simulation.server.room().resume(simulation.now));
}

void check_all_finish(Simulation& simulation) {
  simulation.run_to_end();
  const SessionResult& result = simulation.recorder.results.at(0);
  for (SimulatedClient& client : simulation.clients) {
    check_agrees(client, result);
    CHECK(client.lockstep().tally().hash_mismatches == 0);
    CHECK(placing_of(result, client.lockstep().driver().name).standing.status ==
          RaceStatus::finished);
  }
}

/// The server brakes a silent driver's car, so this driver's frames show any gap in its inputs.
void never_brake(LockstepClient& client, Instant now) {
  if (client.state() == ClientState::driving && client.heat().wants_input(now)) {
    client.heat().drive({.throttle = 40}, frames_per_message, now);
  }
}

std::ptrdiff_t braked_frames(const Simulation& simulation, Tick from) {
  return std::ranges::count_if(std::span(simulation.recorder.frames).subspan(from),
                               [](const Frame& frame) { return frame.inputs[0].brake > 0; });
}

TEST_CASE("a race that is paused twice over a bad link ends on the server's hash") {
  for (std::uint64_t seed = first_seed(); seed <= seed_count(2); ++seed) {
    for (const Pace pace : {Pace::realtime, Pace::stepped}) {
      CAPTURE(seed);
      CAPTURE(pace);
      Random random(seed);
      Simulation simulation(ring_room(Mode::race, pace, 2), seed);
      simulation.join(request_of("Ann"), poor_link);
      simulation.join(request_of("Bob"), pace == Pace::realtime ? terrible_link : poor_link);
      race_until(simulation, 1 + random.below(racing_tick));
      const Tick tick = server_tick(simulation);
      pause_for(simulation, long_pause);
      resume(simulation);
      simulation.run_for(std::chrono::milliseconds(random.below(4990)));
      pause_for(simulation, 3s);
      CHECK(server_tick(simulation) == tick);
      resume(simulation);
      check_all_finish(simulation);
    }
  }
}

TEST_CASE("in a pause the present is the server's tick, and the client rests") {
  for (const Pace pace : {Pace::realtime, Pace::stepped}) {
    CAPTURE(pace);
    Simulation simulation(ring_room(Mode::race, pace, 1));
    SimulatedClient& ann = simulation.join(request_of("Ann"), steady_link);
    race_until(simulation, racing_tick + 1);
    pause_for(simulation, 1s);
    ClientHeat& heat = ann.lockstep().heat();
    const std::uint64_t inputs = heat.inputs();
    for (int look = 0; look < 100; ++look) {
      simulation.run_for(317ms);
      REQUIRE(heat.present(simulation.now).state.tick == server_tick(simulation));
      REQUIRE_FALSE(heat.wants_input(simulation.now));
      REQUIRE(heat.paused_until() == never);
    }
    CHECK(heat.inputs() == inputs);

    int wakes = 0;
    const Instant end = simulation.now + 10s;
    Instant last{};
    simulation.run_until([&] {
      const Instant wake = ann.udp.next_wake(simulation.now);
      wakes += std::exchange(last, wake) != wake ? 1 : 0;
      return simulation.now >= end;
    });
    CHECK(wakes < 100);  // It reports four times a second.
  }
}

TEST_CASE("after a pause no input is late and no car is braked") {
  // How long the link holds up the countdown, which then ends too late by the client's clock.
  for (const auto delay : {0ms, 100ms, 400ms, 2000ms}) {
    CAPTURE(delay.count());
    Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
    SimulatedClient& ann = simulation.join(request_of("Ann"), steady_link);
    ann.drive = never_brake;
    race_until(simulation, racing_tick + 2);
    const std::uint32_t late_before = ann.lockstep().heat().late_inputs();
    const double lead_before = ann.lockstep().heat().lead_ticks();
    pause_for(simulation, long_pause);
    ann.down.quality.loss = delay > 0ms ? 1 : 0;
    resume(simulation);
    simulation.run_for(delay);
    ann.down.quality.loss = 0;
    race_until(simulation, racing_tick + Tick{3} * ticks_per_second);

    const ClientHeat& heat = ann.lockstep().heat();
    CHECK_FALSE(heat.paused_until());
    CHECK(heat.late_inputs() == late_before);
    CHECK(heat.lead_ticks() <= lead_before + 1);
    CHECK(braked_frames(simulation, racing_tick) == 0);
  }
}

TEST_CASE("a driver who returns in a pause or its countdown drives on in time") {
  for (const bool counts_down : {false, true}) {
    CAPTURE(counts_down);
    Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
    simulation.join(request_of("Ann"), steady_link).drive = never_brake;
    race_until(simulation, racing_tick);
    pause_for(simulation, 1s);
    if (counts_down) {
      resume(simulation);
    }
    SimulatedClient& again = simulation.join(request_of("Ann"), steady_link);
    again.drive = never_brake;
    simulation.run_for(3s);
    REQUIRE(again.lockstep().state() == ClientState::driving);
    ClientHeat& heat = again.lockstep().heat();
    CHECK(heat.present(simulation.now).state.tick == server_tick(simulation));
    CHECK(heat.inputs() == 0);
    if (!counts_down) {
      resume(simulation);
    }
    race_until(simulation, racing_tick + Tick{3} * ticks_per_second);
    CHECK(heat.inputs() >= 180);
    CHECK(heat.late_inputs() == 0);
    CHECK(braked_frames(simulation, racing_tick) == 0);
  }
}

/// A page in a race that is under way, to which a test plays the server.
class ScriptedPage {
 public:
  /// It has had the Start, and waits for the Snapshot.
  ScriptedPage() {
    Simulation simulation(ring_room(Mode::race, Pace::realtime, 1));
    simulation.join(request_of("Ann"));
    race_until(simulation, racing_tick);
    pause_for(simulation, 1s);
    tick = server_tick(simulation);
    simulation.server.edit = [this](const OutgoingMessage& sent) { overhear(sent.message); };
    JoinRequest watcher = request_of("Bob");
    watcher.spectator = true;
    simulation.join(watcher);
    simulation.run_until([this] { return snapshot != nullptr; });
  }

  void hear(const Message& message) { socket.receive(*encode_message(message), now); }

  /// False if the page gave the socket up in that time.
  bool waits_for(Instant duration, bool has_heartbeat = true) {
    for (const Instant end = now + duration; now < end;) {
      now += 250ms;
      if (has_heartbeat && now % heartbeat_period == 0s) {
        hear(message::Heartbeat{});
      }
      if (socket.update(now) != SocketAction::keep) {
        return false;
      }
    }
    return true;
  }

  Instant now{};
  WebSocketClient socket{request_of("Bob"), "", now};
  SharedBytes snapshot;
  Tick tick = 0;

 private:
  void overhear(const SharedBytes& bytes) {
    const Message message = *decode_message(*bytes);
    if (std::holds_alternative<message::Snapshot>(message)) {
      snapshot = bytes;
    } else if (!std::holds_alternative<message::Pause>(message) &&
               !std::holds_alternative<message::Roster>(message)) {
      hear(message);
    }
  }
};

TEST_CASE("a Pause between Start and its Snapshot holds the heat") {
  ScriptedPage page;
  page.hear(message::Pause{5s});
  page.socket.receive(*page.snapshot, page.now + 1s);
  REQUIRE(page.socket.lockstep().state() == ClientState::watching);
  ClientHeat& heat = page.socket.lockstep().heat();
  CHECK(heat.present(page.now + 4s).state.tick == page.tick);
  CHECK(heat.present(page.now + 6001ms).state.tick == page.tick + ticks_per_second);
}

TEST_CASE("a page keeps its socket through a pause, but not if its heartbeat stops") {
  ScriptedPage page;
  page.socket.receive(*page.snapshot, page.now);
  page.hear(message::Pause{});
  CHECK(page.waits_for(1h));
  CHECK_FALSE(page.socket.is_stalled());
  CHECK_FALSE(page.waits_for(silence_limit + 1s, false));
}

TEST_CASE("a client that announces no features is sent nothing new, and races on") {
  for (const Pace pace : {Pace::realtime, Pace::stepped}) {
    CAPTURE(pace);
    Simulation simulation(ring_room(Mode::race, pace, 2));
    JoinRequest released = request_of("Old");
    released.features = {};
    JoinRequest current = request_of("New");
    current.features.chat = true;
    simulation.join(released, poor_link);
    SimulatedClient& talker = simulation.join(current, poor_link);
    std::set<PeerId> told;
    simulation.server.edit = [&](const OutgoingMessage& sent) {
      const Message message = *decode_message(*sent.message);
      if (std::holds_alternative<message::Pause>(message) ||
          std::holds_alternative<message::Chat>(message) ||
          std::holds_alternative<message::Heartbeat>(message)) {
        told.insert(sent.peer);
      }
    };
    race_until(simulation, racing_tick);
    REQUIRE(talker.lockstep().say("hello"));
    REQUIRE(simulation.server.room().chat().announce("red flag"));
    pause_for(simulation, long_pause);
    CHECK(talker.lockstep().heat().paused_until() == never);
    CHECK(talker.lockstep().take_chat_lines().size() == 2);
    resume(simulation);
    check_all_finish(simulation);
    CHECK(told.size() == 1);
  }
}

}  // namespace
}  // namespace chicane::test
