// A room's chat, from one client through the server to another.

#include <doctest/doctest.h>

#include "shared/base/format.hpp"
#include "tests/server/simulation.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

constexpr LinkQuality lossy_chat_link{
    .delay = 40ms, .jitter = 100ms, .loss = 0.25F, .duplication = 0.25F};

/// It never starts.
RoomSettings waiting_room() {
  return ring_room(Mode::race, Pace::realtime, 8);
}

JoinRequest chatter(const std::string& name) {
  JoinRequest request = request_of(name);
  request.features.chat = true;
  return request;
}

LockstepClient& join_chat(Simulation& simulation, const JoinRequest& request,
                          const LinkQuality& quality = {}) {
  LockstepClient& client = simulation.join(request, quality).lockstep();
  simulation.run_until([&] { return client.has_chat(); });
  return client;
}

Texts texts_of(const auto& lines) {
  Texts texts;
  std::ranges::transform(lines, std::back_inserter(texts), &ChatLine::text);
  return texts;
}

TEST_CASE("a Chat that is repeated, overtaken or past lost lines gives each line at most once") {
  const auto chat_of = [](std::uint32_t first, std::uint32_t count) {
    message::Chat chat{first};
    for (std::uint32_t line = first; line < first + count; ++line) {
      chat.lines.push_back({.text = std::to_string(line)});
    }
    return chat;
  };
  ClientChat chat;
  CHECK(chat.receive(chat_of(0, 0)).next == 0);
  CHECK(chat.receive(chat_of(0, 2)).next == 2);
  CHECK(chat.receive(chat_of(0, 3)).next == 3);
  CHECK(chat.receive(chat_of(0, 1)).next == 3);
  CHECK(chat.receive(chat_of(9, 1)).next == 10);
  CHECK(chat.receive(chat_of(3, 3)).next == 10);
  CHECK(texts_of(chat.take_lines()) == Texts{"0", "1", "2", "9"});
}

TEST_CASE("over a lossy link every line arrives once and in order") {
  for (std::uint64_t seed = first_seed(); seed <= seed_count(5); ++seed) {
    CAPTURE(seed);
    Simulation simulation(waiting_room(), seed);
    LockstepClient& ann = join_chat(simulation, chatter("Ann"), lossy_chat_link);
    LockstepClient& bob = join_chat(simulation, chatter("Bob"), lossy_chat_link);
    std::vector<ChatLine> said;
    for (int line = 0; line < 60; ++line) {
      said.push_back({Speaker::driver, "Ann", fmt::format("line {}", line)});
      REQUIRE(ann.say(said.back().text));
      simulation.run_for(2s);
    }
    simulation.run_for(20s);
    CHECK(ann.take_chat_lines() == said);
    CHECK(bob.take_chat_lines() == said);
  }
}

TEST_CASE("a client says nothing until a Chat has shown that the server takes it") {
  Simulation simulation(waiting_room());
  // As a server of the first release, it does not hear of the feature.
  LockstepClient& silent = simulation.join(request_of("Ann")).lockstep();
  simulation.run_for(2s);
  REQUIRE(silent.state() == ClientState::waiting);
  CHECK(silent.say("hello").error().message == "the chat is not connected");

  LockstepClient& bob = join_chat(simulation, chatter("Bob"));
  CHECK(bob.say(std::string(201, 'x')).error().message ==
        "the message has 201 bytes; expected 1 to 200");
  CHECK(bob.say(std::string(200, 'x')));
  simulation.run_for(1s);
  CHECK(texts_of(bob.take_chat_lines()) == Texts{std::string(200, 'x')});
}

TEST_CASE("a driver gets five lines at once and then one a second, and alone hears of the rest") {
  Simulation simulation(waiting_room());
  LockstepClient& ann = join_chat(simulation, chatter("Ann"));
  LockstepClient& bob = join_chat(simulation, chatter("Bob"));
  for (int line = 0; line < 20; ++line) {
    REQUIRE(ann.say(std::to_string(line)));
  }
  simulation.run_for(1100ms);
  REQUIRE(ann.say("later"));
  simulation.run_for(1s);
  CHECK(texts_of(bob.take_chat_lines()) == Texts{"0", "1", "2", "3", "4", "later"});
  CHECK(texts_of(ann.take_chat_lines()) ==
        Texts{"0", "1", "2", "3", "4", "Not sent: too many messages; wait a moment", "later"});
}

TEST_CASE("a muted driver and a spectator can read, but not write") {
  Simulation simulation(waiting_room());
  JoinRequest watching = chatter("Cy");
  watching.spectator = true;
  LockstepClient& ann = join_chat(simulation, chatter("Ann"));
  LockstepClient& cy = join_chat(simulation, watching);
  RoomChat& chat = simulation.server.room().chat();
  REQUIRE(chat.set_muted(ann.driver().key, true));
  REQUIRE(ann.say("muted"));
  REQUIRE(cy.say("watching"));
  simulation.run_for(1s);
  REQUIRE(chat.announce("behave"));
  REQUIRE(chat.set_muted(ann.driver().key, false));
  REQUIRE(ann.say("sorry"));
  simulation.run_for(1s);
  CHECK(ann.take_chat_lines() ==
        std::vector<ChatLine>{{Speaker::server, "", "Not sent: race control has muted you"},
                              {Speaker::race_control, "", "behave"},
                              {Speaker::driver, "Ann", "sorry"}});
  CHECK(texts_of(cy.take_chat_lines()) ==
        Texts{"Not sent: only drivers can write in the chat", "behave", "sorry"});
}

/// When each tick was confirmed, for a driver whose link loses every datagram that is as long as a
/// line of the flood. Those of frames are shorter.
std::vector<Instant> confirmation_times(bool floods) {
  const std::string line(max_chat_bytes, 'x');
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 2));
  SimulatedClient& ann = simulation.join(chatter("Ann"), {.delay = 30ms});
  LockstepClient& bob = simulation.join(chatter("Bob")).lockstep();
  simulation.run_until([&] { return ann.lockstep().is_in_heat() && bob.has_chat(); });
  simulation.run_for(1s);
  ann.down.quality.longest_carried_bytes = line.size();

  std::vector<Instant> times;
  for (int turn = 0; turn < 6000; ++turn) {
    if (floods && turn % 10 == 0) {
      REQUIRE(bob.say(line));
      REQUIRE(simulation.server.room().chat().announce(line));
    }
    simulation.run_for(1ms);
    times.resize(ann.lockstep().heat().confirmed().tick(), simulation.now);
  }
  CHECK(ann.lockstep().take_chat_lines().empty());
  ann.down.quality.longest_carried_bytes = LinkQuality().longest_carried_bytes;
  simulation.run_for(3s);
  CHECK(ann.lockstep().take_chat_lines().size() == (floods ? kept_chat_lines : 0));
  return times;
}

TEST_CASE("a flood of chat that is all lost delays no frame") {
  const std::vector<Instant> quiet = confirmation_times(false);
  REQUIRE(quiet.size() > Tick{6} * ticks_per_second);
  CHECK(confirmation_times(true) == quiet);
}

}  // namespace
}  // namespace chicane::test
