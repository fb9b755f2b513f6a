// The server's core against clients that write their own packets.

#include <doctest/doctest.h>

#include "tests/server/simulation.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

Address at(std::uint8_t host, std::uint16_t port = 1) {
  return {.ip = {host}, .port = port};
}

template <class Body>
Body body_of(const Datagram& datagram) {
  return std::get<Body>(decode_packet(datagram.bytes).value().body);
}

struct Caller {
  /// Numbered in the order of the calls.
  Bytes fragment(const Message& message) {
    return seal(packet::Data{{}, Cargo::last_fragment, fragments++, *encode_message(message)});
  }
  Bytes seal(const Sealable& content) { return cipher.seal(encode_sealable(content)); }

  /// A payload lasts until the next call.
  Sealable open(const Datagram& datagram) {
    plaintext = cipher.open(body_of<packet::Sealed>(datagram)).value().plaintext;
    return decode_sealable(plaintext).value();
  }

  PacketCipher cipher;
  Sequence fragments = 0;
  Bytes plaintext;
};

struct Doorstep {
  explicit Doorstep(const ConnectionPolicy& policy = {})
      : server({ring_room(Mode::race, Pace::stepped, 2)}, server_key(), {2}, recorder, policy) {}

  std::vector<Datagram> send(const Address& from, const Bytes& datagram) {
    server.receive(from, datagram, now);
    return server.update(now);
  }

  /// The one datagram that comes back, which is never the longer.
  Datagram reply_to(const Address& from, const Bytes& datagram) {
    const std::vector<Datagram> replies = send(from, datagram);
    REQUIRE(replies.size() == 1);
    CHECK(replies[0].address == from);
    CHECK(replies[0].bytes.size() <= datagram.size());
    return replies[0];
  }

  ClientHandshake stranger() { return ClientHandshake(derive_from({}, std::to_string(++calls))); }

  Bytes hello_with_cookie(const Address& from, const ClientHandshake& client) {
    const Datagram retry = reply_to(from, encode_packet({client.connection(), client.hello({})}));
    return encode_packet({client.connection(), client.hello(body_of<packet::Retry>(retry).cookie)});
  }

  std::vector<Datagram> knock(const Address& from) {
    return send(from, hello_with_cookie(from, stranger()));
  }

  Refusal refusal_at(const Address& from) {
    return body_of<packet::Refuse>(knock(from).at(0)).reason;
  }

  Caller call(const Address& from) {
    const ClientHandshake client = stranger();
    const std::vector<Datagram> answers = send(from, hello_with_cookie(from, client));
    const ProvenServer proven = client.complete(body_of<packet::Accept>(answers.at(0))).value();
    return {PacketCipher(client.connection(), proven.session)};
  }

  /// Where the server sends its next packets.
  Address heading() {
    now += 1s;
    return server.update(now).at(0).address;
  }

  Instant now = 100s;
  int calls = 0;
  Recorder recorder;
  WholeServer server;
};

TEST_CASE_FIXTURE(Doorstep, "the server keeps nothing for an address until its cookie returns") {
  const Bytes hello = hello_with_cookie(at(1), stranger());
  Bytes other_id = hello;
  other_id[1] ^= 1U;
  CHECK_NOTHROW(body_of<packet::Retry>(reply_to(at(1, 2), hello)));
  CHECK_NOTHROW(body_of<packet::Retry>(reply_to(at(2), hello)));
  CHECK_NOTHROW(body_of<packet::Retry>(reply_to(at(1), other_id)));
  CHECK(send(at(1), encode_packet({7, packet::Sealed{}})).empty());
  const Bytes shortest_hello{1, 0, 0, 0, 0, 0, 0, 0, 0, 'C', 'H', 'I', 'C', 2, 0};
  CHECK(body_of<packet::Refuse>(reply_to(at(1), shortest_hello)).reason == Refusal::wrong_version);
  CHECK(server.next_wake() == never);

  SUBCASE("in time") {
    now += 19s;
    const Bytes accept = send(at(1), hello).at(0).bytes;
    CHECK(server.next_wake() != never);
    CHECK(send(at(1), hello).at(0).bytes == accept);
    CHECK(send(at(2), hello).empty());
  }
  SUBCASE("too late") {
    now += 20s;
    CHECK_NOTHROW(body_of<packet::Retry>(reply_to(at(1), hello)));
  }
}

TEST_CASE_FIXTURE(Doorstep, "only its own client can end a connection") {
  Caller owner = call(at(1));
  const Bytes leave = owner.seal(packet::Leave{});
  const ConnectionId id = decode_packet(leave).value().connection;
  send(at(1), encode_packet({id, packet::Refuse{}}));
  send(at(1), PacketCipher(id, {}).seal(encode_sealable(packet::Leave{})));
  CHECK(heading() == at(1));
  send(at(1), leave);
  CHECK(server.next_wake() == never);
}

TEST_CASE_FIXTURE(Doorstep, "a connection moves only to an address that echoes its probe") {
  Caller caller = call(at(1));
  const Bytes overtaken = caller.seal(packet::Data{});
  const Bytes moved = caller.seal(packet::Data{});
  const PathToken token = std::get<packet::Probe>(caller.open(reply_to(at(2), moved))).token;
  CHECK(send(at(3), moved).empty());
  CHECK(send(at(3), overtaken).empty());
  reply_to(at(3), caller.seal(packet::Echo{token}));
  reply_to(at(2), caller.seal(packet::Echo{}));
  CHECK(heading() == at(1));

  send(at(2), caller.seal(packet::Echo{token}));
  CHECK(heading() == at(2));
}

TEST_CASE("connections are limited in all and for each origin, and an origin can be banned") {
  Doorstep door({.bans = {.origins = {origin_of(at(9))}},
                 .max_connections = 3,
                 .max_connections_per_origin = 2});
  Caller first = door.call(at(1, 1));
  door.call(at(1, 2));
  Address neighbour = at(1);
  neighbour.ip.back() = 5;
  CHECK(door.refusal_at(neighbour) == Refusal::crowded);
  CHECK(door.refusal_at(at(9)) == Refusal::banned);

  Caller third = door.call(at(2));
  CHECK(door.refusal_at(at(3)) == Refusal::busy);
  CHECK(door.send(at(1, 3), third.seal(packet::Data{})).empty());
  CHECK(door.send(at(9), third.seal(packet::Data{})).empty());

  door.send(at(1, 1), first.seal(packet::Leave{}));
  CHECK_NOTHROW(door.call(neighbour));
}

TEST_CASE("handshakes are limited in all and for each origin") {
  Doorstep door({.handshakes = {100, 3}, .handshakes_per_origin = {10, 2}});
  const auto opens = [&](std::uint8_t host) { return !door.knock(at(host)).empty(); };
  CHECK(opens(1));
  CHECK(opens(1));
  CHECK_FALSE(opens(1));
  CHECK(opens(2));
  CHECK_FALSE(opens(3));
  door.now += 10ms;
  CHECK_FALSE(opens(1));
  CHECK(opens(3));
  door.now += 90ms;
  CHECK(opens(1));
}

TEST_CASE_FIXTURE(Doorstep, "a flood of Hellos gets 256 replies at once, and 10,000 a second") {
  const auto flood = [&] {
    for (ConnectionId id = 0; id < 1000; ++id) {
      server.receive(at(1), encode_packet({id, packet::Hello{}}), now);
    }
    return server.update(now).size();
  };
  CHECK(flood() == 256);
  now += 10ms;
  CHECK(flood() == 100);
}

TEST_CASE_FIXTURE(Doorstep,
                  "a connection is heard 500 times a second, and forgeries do not count") {
  Caller caller = call(at(1));
  // Each packet that is heard from a new address gets a probe.
  const auto heard = [&] {
    for (int i = 0; i < 1000; ++i) {
      Bytes datagram = caller.seal(packet::Data{});
      server.receive(at(2), datagram, now);
      datagram[10] ^= 0x80U;
      server.receive(at(2), datagram, now);
    }
    return server.update(now).size();
  };
  now += 10ms;
  CHECK(heard() == 250);
  now += 100ms;
  CHECK(heard() == 50);
}

TEST_CASE_FIXTURE(Doorstep, "a client that was refused cannot try again on that connection") {
  Caller caller = call(at(1));
  const std::vector<Datagram> answers = send(at(1), caller.fragment(message::Join{}));
  REQUIRE(answers.size() == 1);
  const Message answer = *decode_message(std::get<packet::Data>(caller.open(answers[0])).payload);
  CHECK(std::get<message::Goodbye>(answer).reason == Farewell::bad_signature);
  CHECK(send(at(1), caller.fragment(message::Join{})).empty());

  now += goodbye_limit;
  server.update(now);
  server.update(now);
  CHECK(server.next_wake() == never);
}

}  // namespace
}  // namespace chicane::test
