#include "server/io/udp_socket.hpp"

#include <set>

#include <doctest/doctest.h>

#include "shared/io/network.hpp"
#include "shared/net/udp/packet.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

/// Two sockets on loopback.
struct SocketPair {
  std::unique_ptr<UdpSocket> listen() {
    return must(UdpSocket::listen(loop, must(parse_address("127.0.0.1", 0)),
                                  [this](const Address& from, ByteView bytes, Instant) {
                                    CHECK(from == sender->local_address());
                                    arrived.emplace(bytes.begin(), bytes.end());
                                  }));
  }

  void await(std::size_t count) {
    const Instant deadline = Network::now() + std::chrono::seconds(30);
    while (arrived.size() < count && Network::now() < deadline) {
      loop.wait_until(deadline);
    }
  }

  EventLoop loop;
  std::multiset<Bytes> arrived;
  std::unique_ptr<UdpSocket> sender = listen();
  std::unique_ptr<UdpSocket> receiver = listen();
};

TEST_CASE_FIXTURE(SocketPair, "a crowd of datagrams arrives, though some among them cannot leave") {
  const Address no_port = must(parse_address("127.0.0.1", 0));
  std::vector<Datagram> datagrams;
  std::multiset<Bytes> expected;
  for (std::uint8_t i = 0; i < 200; ++i) {
    const bool is_lost = i == 0 || i == 70 || i == 71 || i == 199;
    datagrams.push_back({is_lost ? no_port : receiver->local_address(), Bytes(1 + i % 7, i)});
    if (!is_lost) {
      expected.insert(datagrams.back().bytes);
    }
  }
  sender->send(datagrams);
  await(expected.size());
  CHECK((arrived == expected));
}

TEST_CASE_FIXTURE(SocketPair, "a datagram that is too long does not pass for a whole one") {
  sender->send(std::vector<Datagram>{{receiver->local_address(), Bytes(2 * max_datagram_bytes)}});
  await(1);
  REQUIRE(arrived.size() == 1);
  CHECK(arrived.begin()->size() > max_datagram_bytes);
}

}  // namespace
}  // namespace chicane::test
