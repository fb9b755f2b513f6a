#include <doctest/doctest.h>

#include "client/lockstep/server_address.hpp"
#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

std::string refusal_of(Simulation& simulation, const JoinRequest& request) {
  LockstepClient& client = simulation.join(request).lockstep();
  simulation.run_until([&] { return client.has_ended(); });
  CHECK(client.state() == ClientState::failed);
  return client.error().message;
}

/// An authenticator and its room, with no transport.
struct Reception {
  /// Rosters aside.
  Message last_post() {
    std::vector<OutgoingMessage> posts = outbox.take();
    std::erase_if(posts, [](const OutgoingMessage& post) {
      return std::holds_alternative<message::Roster>(*decode_message(*post.message));
    });
    return *decode_message(*posts.back().message);
  }

  void say(PeerId peer, const Message& message) {
    authenticator.receive(peer, *encode_message(message));
    for (const ClientEvent& call : authenticator.take_events()) {
      room.take(call, 0s);
    }
  }

  /// Opens a connection, and makes the Join that answers its challenge.
  std::pair<PeerId, message::Join> knock(const std::string& name, const Bytes& signed_binding) {
    const PeerId peer = authenticator.open(binding, {}, 0s);
    const JoinRequest request = request_of(name);
    const Bytes statement =
        join_statement(std::get<message::Challenge>(last_post()), signed_binding);
    return {peer, {.driver = request.driver, .signature = request.sign(join_purpose, statement)}};
  }

  Message answer_to(PeerId peer, const Message& message) {
    say(peer, message);
    return last_post();
  }

  const Bytes binding{1, 2, 3};
  Outbox outbox;
  Recorder recorder;
  Room room{ring_room(Mode::race, Pace::stepped, 2), 1, outbox, recorder};
  RoomRegistry registry{revise_rooms({}, {room.settings()})};
  ConnectionPolicy policy;
  Authenticator authenticator{registry, PublicKey{1}, Secret{2},
                              policy,   outbox,       [](std::string_view) {}};
};

Farewell reason_in(const Message& message) {
  return std::get<message::Goodbye>(message).reason;
}

TEST_CASE("each reason to refuse a driver has its own message") {
  RoomSettings settings = ring_room(Mode::race, Pace::realtime, 2);
  settings.bots = {{"House 1"}};
  Simulation simulation(settings);
  simulation.join(request_of("Ann"));
  simulation.run_for(1s);

  CHECK(refusal_of(simulation, request_of("Ann", "another key")) == "the name 'Ann' is taken");
  CHECK(refusal_of(simulation, request_of("House 1")) == "the name 'House 1' is taken");
  CHECK(refusal_of(simulation, request_of("Bob", "Ann")) == "this key is here already, as 'Ann'");
  CHECK(refusal_of(simulation, request_of("Bob\033[2J")) ==
        check_name("Bob\033[2J").error().message);

  JoinRequest lost = request_of("Bob");
  lost.room = "attic";
  CHECK(refusal_of(simulation, lost) == "there is no such room; expected 'main'");

  JoinRequest named_room = request_of("Bob");
  named_room.room = "main";
  simulation.join(named_room);
  simulation.run_for(1s);
  CHECK(simulation.recorder.grid.size() == 3);
  CHECK(refusal_of(simulation, request_of("Cy")) ==
        "the server's only session has already started");
}

JoinRequest with_password(JoinRequest request, const std::string& password) {
  request.prove_password = std::bind_front(prove_password, password);
  return request;
}

TEST_CASE("each room has its own password, and a ban holds for all") {
  RoomSettings attic = ring_room(Mode::race, Pace::stepped, 2);
  attic.name = "attic";
  attic.password = "sesame";
  Simulation simulation({ring_room(Mode::race, Pace::stepped, 2), attic}, 1,
                        {.bans = {.keys = {request_of("Eve").driver.key}}});

  JoinRequest ann = request_of("Ann");
  LockstepClient& downstairs = simulation.join(ann).lockstep();
  ann.room = "attic";
  CHECK(refusal_of(simulation, ann) == "the room needs a password");
  CHECK(refusal_of(simulation, with_password(ann, "Sesame")) == "the password is wrong");
  CHECK(refusal_of(simulation, request_of("Mallory", "Eve")) ==
        "this key is banned from the server");

  JoinRequest overheard = ann;
  overheard.prove_password = [](ByteView) { return prove_password("sesame", Bytes{1, 2, 3}); };
  CHECK(refusal_of(simulation, overheard) == "the password is wrong");

  LockstepClient& upstairs = simulation.join(with_password(ann, "sesame")).lockstep();
  simulation.run_for(1s);
  CHECK(upstairs.state() == ClientState::waiting);
  CHECK(downstairs.state() == ClientState::waiting);
}

TEST_CASE("a client that pins a key proves nothing to a server with another") {
  Simulation simulation(ring_room(Mode::race, Pace::stepped, 2));
  int proofs = 0;
  JoinRequest request = request_of("Ann");
  request.prove_password = [&](ByteView) { return Bytes(32, static_cast<std::uint8_t>(++proofs)); };
  request.server_key = request.driver.key;
  CHECK(refusal_of(simulation, request).starts_with("the server's key is "));
  CHECK(proofs == 0);

  request.server_key = server_key().public_key();
  LockstepClient& client = simulation.join(request).lockstep();
  simulation.run_for(1s);
  CHECK(client.state() == ClientState::waiting);
  CHECK(proofs == 1);
}

TEST_CASE("a full room refuses a driver, until another leaves") {
  RoomSettings settings = ring_room(Mode::race, Pace::stepped, 2);
  for (std::uint32_t i = 0; i < 29; ++i) {  // The ring has room for a grid of 30.
    settings.bots.push_back({std::to_string(i)});
  }
  Simulation simulation(settings);
  SimulatedClient& last = simulation.join(request_of("Ann"));
  simulation.run_for(1s);
  CHECK(refusal_of(simulation, request_of("Bob")) == "the room is full, with 30 drivers");

  last.lockstep().end(std::nullopt);
  SimulatedClient& next = simulation.join(request_of("Bob"));
  simulation.run_for(1s);
  CHECK(next.lockstep().state() == ClientState::waiting);
}

TEST_CASE_FIXTURE(Reception, "a Join counts only with this version, key, nonce and connection") {
  auto [peer, join] = knock("Ann", binding);

  SUBCASE("as it should be") {
    CHECK(std::holds_alternative<message::Welcome>(answer_to(peer, join)));
  }
  SUBCASE("another version") {
    join.version = 2;
    CHECK(reason_in(answer_to(peer, join)) == Farewell::wrong_version);
  }
  SUBCASE("another key") {
    join.driver.key = request_of("Bob").driver.key;
    CHECK(reason_in(answer_to(peer, join)) == Farewell::bad_signature);
  }
  SUBCASE("another challenge") {
    CHECK(reason_in(answer_to(knock("Ann", binding).first, join)) == Farewell::bad_signature);
  }
  SUBCASE("another connection") {
    const auto [other, elsewhere] = knock("Ann", {4, 5, 6});
    CHECK(reason_in(answer_to(other, elsewhere)) == Farewell::bad_signature);
  }
}

TEST_CASE_FIXTURE(Reception, "a client that speaks out of turn, or not at all, is sent away") {
  const auto [peer, join] = knock("Ann", binding);

  SUBCASE("before it has joined") {
    CHECK(reason_in(answer_to(peer, message::Ready{})) == Farewell::bad_message);
  }
  SUBCASE("with a server's message") {
    answer_to(peer, join);
    CHECK(reason_in(answer_to(peer, message::Frames{})) == Farewell::bad_message);
  }
  SUBCASE("no Join") {
    authenticator.update(join_limit);
    CHECK(reason_in(last_post()) == Farewell::silent);
  }
  SUBCASE("never ready") {
    answer_to(peer, join);
    room.update(loading_limit);
    CHECK(reason_in(last_post()) == Farewell::silent);
  }
}

TEST_CASE_FIXTURE(Reception, "a client steers only its own car, and only in open frames") {
  const auto enter = [&](const std::string& name) {
    const auto [peer, join] = knock(name, binding);
    answer_to(peer, join);
    say(peer, message::Ready{});
    return peer;
  };
  const PeerId ann = enter("Ann");
  const PeerId bob = enter("Bob");
  const PeerId stranger = knock("Cy", binding).first;
  room.update(0s);
  const std::uint32_t heat = std::get<message::Start>(last_post()).heat;
  const auto steer = [&](PeerId peer, Tick tick, std::int16_t angle) {
    say(peer, message::Inputs{heat, {{tick, 1, {.steer = angle}}}});
    room.update(0s);
  };

  steer(ann, 0, 1);
  steer(ann, 0, 9);
  steer(stranger, 0, 9);
  CHECK(recorder.frames.empty());
  steer(bob, 0, 2);
  steer(bob, 0, 9);
  steer(bob, 1, 4);
  steer(ann, 1, 3);
  REQUIRE(recorder.frames.size() == 2);
  CHECK(recorder.frames[0].inputs == std::vector<Input>{{.steer = 1}, {.steer = 2}});
  CHECK(recorder.frames[1].inputs == std::vector<Input>{{.steer = 3}, {.steer = 4}});
}

TEST_CASE("a client refuses a server with other physics") {
  LockstepClient client(request_of("Ann"));
  client.receive(*encode_message(message::Challenge{.revision = 2}), 0s);
  CHECK(client.error().message ==
        "the server runs physics revision 2, and this program revision 1");
  CHECK(client.take_outgoing(0s).empty());
}

TEST_CASE("a server's address is a host, a port and perhaps a room") {
  CHECK(*parse_server_address("localhost:7240") == ServerAddress{"localhost", 7240, ""});
  CHECK(*parse_server_address("127.0.0.1:1/main") == ServerAddress{"127.0.0.1", 1, "main"});
  CHECK(*parse_server_address("[::1]:65535/a:b") == ServerAddress{"::1", 65535, "a:b"});
  for (const char* bad : {"", "localhost", ":7240", "localhost:", "localhost:0", "localhost:65536",
                          "localhost:-1", "localhost:72x", "::1:7240", "[::1]", "[]:7240",
                          "localhost/main:7240", "udp://localhost:7240"}) {
    CHECK_MESSAGE(!parse_server_address(bad), bad);
  }
}

}  // namespace
}  // namespace chicane::test
