#include <string>

#include <doctest/doctest.h>

#include "shared/base/format.hpp"
#include "shared/net/udp/address.hpp"
#include "shared/net/udp/client_connection.hpp"

namespace chicane {
namespace {

using namespace std::chrono_literals;

Bytes hex(const std::string& digits) {
  Bytes bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(digits.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

noise::DhPair pair_of(const std::string& digits) {
  return noise::DhPair(*parse_public_key(digits));
}

template <class Body>
Body body_of(const Bytes& datagram) {
  return std::get<Body>(decode_packet(datagram).value().body);
}

// From the test vectors of Cacophony, which is another implementation of Noise.
TEST_CASE("the handshake gives the published bytes of Noise_NX_25519_ChaChaPoly_SHA256") {
  const Bytes prologue = hex("4a6f686e2047616c74");
  const auto client = pair_of("893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a");
  const auto server = pair_of("4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893");
  const auto fresh = pair_of("bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b");
  const Bytes payload = hex("4d757272617920526f746862617264");

  const Bytes first = noise::initiate(client, hex("4c756477696720766f6e204d69736573"));
  CHECK(format_hex(first) ==
        "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c7944"
        "4c756477696720766f6e204d69736573");
  const auto response = noise::respond(prologue, first, server, fresh, payload).value();
  CHECK(format_hex(response.message) ==
        "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f1448088430da8899553a0e2d1"
        "8bb3bcdf632634e25dd60e400ecc50c371de2cd83257c7636c5913e463b6bd3f3efe3eb1c9e92f10"
        "dde5d45c312e42ff98cfadd9f9e92b01ec7604e5d2150eef5db0aed53ab203");
  const auto done = noise::complete(prologue, first, client, response.message).value();
  CHECK(done.payload == payload);
  CHECK(done.remote_static == server.public_key);
  CHECK(done.session.handshake_hash == response.session.handshake_hash);
  CHECK(format_hex(done.session.handshake_hash) ==
        "6959d38aed4b70824a50c722b47c07e00e88eb3eb14f351c11cbee4f56dac33b");

  const auto sealed = [](PacketCipher& cipher, const std::string& digits) {
    const Bytes datagram = cipher.seal(hex(digits));
    return format_hex(body_of<packet::Sealed>(datagram).ciphertext);
  };
  PacketCipher up(1, done.session);
  PacketCipher down(1, response.session);
  CHECK(sealed(up, "462e20412e20486179656b") ==
        "deefd230bea16077f1ceecaad5e4284c3bf2c564e20f694a61b9d4");
  CHECK(sealed(down, "4361726c204d656e676572") ==
        "6bfa60de93cf432f460dcc86cf66716c22ffb502125832433808c0");
  CHECK(sealed(up, "4a65616e2d426170746973746520536179") ==
        "9c9608d8fc3ef689ae393775e8bb60c16f28ab12ff5c94015961e54addb3d64983");
}

struct Handshakes {
  noise::Response answer() { return server.answer(client.connection(), client.hello({})).value(); }

  const KeyPair key{KeySeed{1}};
  ServerHandshake server{key, Secret{2}};
  const ClientHandshake client{Secret{3}};
};

TEST_CASE_FIXTURE(Handshakes, "a server proves its key, and no byte of the proof can change") {
  Bytes message = answer().message;
  CHECK(client.complete({message}).value().key == key.public_key());
  CHECK_FALSE(ClientHandshake(Secret{4}).complete({message}));
  for (std::size_t i = 0; i < message.size(); ++i) {
    message[i] ^= 1U;
    CHECK_FALSE(client.complete({message}));
    message[i] ^= 1U;
    CHECK_FALSE(client.complete({ByteView(message).first(i)}));
  }
}

TEST_CASE_FIXTURE(Handshakes, "a server's certificate is of no use with another static key") {
  Bytes prologue{'C', 'H', 'I', 'C', 1, 0};
  append_little_endian(prologue, client.connection());
  const noise::DhPair own(noise::Key{8});
  const auto answer_certifying = [&](const noise::Key& certified) {
    const Bytes certificate =
        hex(format_hex(key.public_key()) + format_hex(key.sign("chicane noise key 1", certified)));
    return noise::respond(prologue, client.hello({}).handshake, own, noise::DhPair({16}),
                          certificate)
        .value()
        .message;
  };
  CHECK(client.complete({answer_certifying(own.public_key)}));
  CHECK_FALSE(client.complete({answer_certifying(noise::DhPair({24}).public_key)}));
}

TEST_CASE_FIXTURE(Handshakes, "a Hello never gives the same keys twice, or any for a weak key") {
  CHECK(answer().session.sending_key != answer().session.sending_key);
  CHECK_FALSE(server.answer(1, packet::Hello{.handshake = {}}));
}

TEST_CASE_FIXTURE(Handshakes, "a dialer returns the cookie, and heeds only its own connection") {
  const ConnectionId id = client.connection();
  ClientConnection connection(Secret{3}, std::nullopt, 0s);
  CHECK(connection.flush(0s) == std::vector<Bytes>{encode_packet({id, client.hello({})})});
  connection.receive(encode_packet({id + 1, packet::Refuse{}}), 1ms);
  connection.receive(encode_packet({id, packet::Retry{{1, 2}}}), 1ms);
  CHECK(connection.flush(1ms) == std::vector<Bytes>{encode_packet({id, client.hello({1, 2})})});
  CHECK_FALSE(connection.disconnect());

  const Bytes refusal = encode_packet({id, packet::Refuse{2, Refusal::wrong_version}});
  SUBCASE("a refusal ends the dialling") {
    connection.receive(refusal, 2ms);
    CHECK(connection.disconnect().value().error.message ==
          "the server speaks protocol version 2, and this program version 1");
  }
  SUBCASE("but not an open connection") {
    connection.receive(encode_packet({id, packet::Accept{answer().message}}), 2ms);
    connection.receive(refusal, 2ms);
    CHECK(connection.server_key() == key.public_key());
    CHECK_FALSE(connection.disconnect());
  }
}

struct Tunnels {
  explicit Tunnels(std::uint64_t first = 0)
      : near(1, {{1}, {2}}, first), far(1, {{2}, {1}}, first) {}

  std::vector<Bytes> seal(std::size_t count) {
    std::vector<Bytes> datagrams(count);
    for (Bytes& datagram : datagrams) {
      datagram = near.seal(Bytes{7});
    }
    return datagrams;
  }

  std::optional<Opened> open(const Bytes& datagram) {
    return far.open(body_of<packet::Sealed>(datagram));
  }

  PacketCipher near;
  PacketCipher far;
};

TEST_CASE_FIXTURE(Tunnels, "a packet opens once, in any order within the window") {
  const std::vector<Bytes> sent = seal(replay_window_packets + 1);
  CHECK(open(sent[2]).value().is_newest);
  CHECK_FALSE(open(sent[2]));
  CHECK(open(sent.back()).value().plaintext == Bytes{7});
  CHECK_FALSE(open(sent[2]));
  CHECK_FALSE(open(sent[1]).value().is_newest);
  CHECK_FALSE(open(sent[1]));
  CHECK_FALSE(open(sent[0]));
}

TEST_CASE_FIXTURE(Tunnels, "a packet that was changed or reflected is refused, and does no harm") {
  Bytes datagram = seal(1).front();
  CHECK(datagram.size() == 1 + 29);
  for (std::size_t i = 9; i < datagram.size(); ++i) {
    datagram[i] ^= 0x40U;
    CHECK_FALSE(open(datagram));
    datagram[i] ^= 0x40U;
  }
  CHECK_FALSE(near.open(body_of<packet::Sealed>(datagram)));
  CHECK(open(datagram));
}

TEST_CASE("nonces go on rising when the counter on the wire wraps round") {
  Tunnels tunnels((std::uint64_t{1} << 32U) - 2);
  const std::vector<Bytes> sent = tunnels.seal(4);
  CHECK(body_of<packet::Sealed>(sent[2]).counter == 0);
  CHECK_FALSE(tunnels.open(Tunnels().seal(1).front()));
  for (const std::size_t i : {0, 3, 1, 2}) {
    CHECK(tunnels.open(sent[i]));
  }
}

TEST_CASE("an origin is an IPv4 address, or the network of an IPv6 one") {
  const Address four{.ip = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 192, 0, 2, 7}};
  const Address six{.ip = {0x20, 0x01, 0x0d, 0xb8, 0, 0, 0, 1, 9, 9, 9, 9, 9, 9, 9, 9}};
  CHECK(origin_of(four) == four.ip);
  CHECK(origin_of(six) == Ip{0x20, 0x01, 0x0d, 0xb8, 0, 0, 0, 1});
  CHECK(format_origin(four) == "192.0.2.7");
  CHECK(format_origin(six) == "2001:db8:0:1::");
}

}  // namespace
}  // namespace chicane
