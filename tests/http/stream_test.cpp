#include <cstdlib>

#include <doctest/doctest.h>

#include "shared/io/http_client.hpp"
#include "shared/io/url.hpp"
#include "tests/http/sample_site.hpp"
#include "tests/http/tls_proxy.hpp"
#include "tests/support/await_that.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

/// A site with one open WebSocket, whose id is 1.
struct OpenStream {
  explicit OpenStream(const HttpLimits& limits = {})
      : site(limits), wire(std::in_place, site.port) {
    REQUIRE(wire->upgrade().status == 101);
    REQUIRE(site.events.next() == "opened 1 127.0.0.1 ");
  }

  /// Answers the server's close, as a browser does.
  int finish() {
    const int code = wire->read_close_code();
    wire->write_frame("", Opcode::close);
    wire.reset();
    return code;
  }

  SampleSite site;
  std::optional<Wire> wire;
};

TEST_CASE_FIXTURE(OpenStream, "messages pass whole, and a close comes after all that was sent") {
  const std::string longest(max_client_message_bytes, 'm');
  wire->write_frame(longest);
  wire->write_frame("ab", Opcode::binary, false);
  wire->write_frame("c", Opcode::continuation);
  CHECK(wire->read_frame().payload == longest);
  CHECK(wire->read_frame().payload == "abc");

  const std::string welcome(max_server_message_bytes, 'w');
  site.send(1, message_of(welcome));
  site.send(1, message_of("bye"));
  site.close(1);
  site.send(1, message_of("too late"));
  CHECK((wire->read_frame().payload == welcome));
  CHECK(wire->read_frame().payload == "bye");
  CHECK(finish() == 1000);
  CHECK(site.events.next() == "clean 1");
  CHECK(site.metrics.text() == Contains(R"(direction="in",transport="websocket"} 1123)"));
}

TEST_CASE_FIXTURE(OpenStream, "each way in which a stream ends is reported as clean or broken") {
  std::string expected = "broken 1";
  SUBCASE("the client closes") {
    wire->write_frame("\x03\xe8", Opcode::close);
    CHECK(finish() == 1000);
    expected = "clean 1";
  }
  SUBCASE("the link is lost") {
    wire.reset();
  }
  SUBCASE("a message is text") {
    wire->write_frame("hello", Opcode::text);
    CHECK(finish() == 1003);
  }
  SUBCASE("a message is too long") {
    wire->write_frame(std::string(max_client_message_bytes + 1, 'm'));
    CHECK(finish() == 1009);
  }
  SUBCASE("the client does not read") {
    const SharedBytes megabyte = message_of(std::string(1 << 20, 'm'));
    for (int sent = 0; sent < 64; ++sent) {
      site.send(1, megabyte);
    }
  }
  SUBCASE("the server stops, and the client does not answer") {
    site.stop();
    CHECK(wire->read_close_code() == 1001);
    site.send(1, message_of("too late"));
  }
  CHECK(site.events.next() == expected);
}

TEST_CASE("too many messages or pings end a stream") {
  for (const Opcode opcode : {Opcode::binary, Opcode::ping}) {
    OpenStream open({.stream_silence = 2 * patience, .stream_messages = {1, 10}});
    for (int sent = 0; sent < 200; ++sent) {
      open.wire->write_frame("m", opcode);
    }
    CHECK(open.site.events.next() == "broken 1");
  }
}

TEST_CASE("a silent stream is pinged, and then broken") {
  OpenStream open({.stream_silence = 1s});
  CHECK(open.wire->read_frame().opcode == Opcode::ping);
  CHECK(open.site.events.next() == "broken 1");
}

TEST_CASE("a stream counts against its address's connections until it ends") {
  OpenStream open({.connections_per_origin = 1});
  CHECK(Wire(open.site.port).upgrade().status == 429);
  open.wire.reset();
  await_that([&] { return Wire(open.site.port).upgrade().status == 101; });
}

TEST_CASE("only the server's own page may open a stream") {
  SampleSite site;
  const auto status = [&](std::string_view host, std::string_view origin) {
    return Wire(site.port).upgrade(fmt::format("Host: {}\r\nOrigin: {}\r\n", host, origin)).status;
  };
  CHECK(status("localhost:8240", "http://localhost:8240") == 101);
  CHECK(site.events.next() == "opened 1 127.0.0.1 http://localhost:8240");
  CHECK(status("localhost:8240", "http://localhost:3000") == 403);
  CHECK(status("localhost:8240", "null") == 403);
  CHECK(status("rebound.example:8240", "http://rebound.example:8240") == 403);
  const Site on_a_network{must(parse_address("0.0.0.0", 0))};
  CHECK(on_a_network.check_host("garage.local:8240"));
}

TEST_CASE("a public URL is read as a browser would write it") {
  CHECK(must(parse_public_url("HTTPS://Race.Example:443")).text() == "https://race.example/");
  CHECK(must(parse_public_url("http://[::1]:81/a/B/")).text() == "http://[::1]:81/a/B/");
  CHECK(must(parse_public_url("http://192.0.2.7.Race.Example:81/a")).text() ==
        "http://192.0.2.7.race.example:81/a/");
  for (const std::string_view bad :
       {"", "race.example", "ftp://a", "https://", "https://a:x", "https://u@a", "https://a/?b",
        "https://a/../b", "https://[::1", "https://a b", "https://a:65536", "https://a#b",
        "https://a//b", "https://a'b", "https://[::1]x", "https://[v1.a]"}) {
    CHECK_FALSE_MESSAGE(parse_public_url(bad), bad);
  }
}

TEST_CASE("the real address is the rightmost hop that is no trusted proxy") {
  const Site site{
      .trusted_proxies = {must(parse_ip_range("10.0.0.0/9")), must(parse_ip_range("fd00::/8"))}};
  const auto real = [&](const char* peer, std::string_view hops) {
    return format_origin(site.real_address(must(parse_address(peer, 1)), hops));
  };
  CHECK(real("10.128.0.1", "192.0.2.1") == "10.128.0.1");
  CHECK(real("10.127.0.1", "192.0.2.1, 192.0.2.2 ,10.0.0.5") == "192.0.2.2");
  CHECK(real("fd12::1", "[2001:db8::7]:4000, fd00::2") == "2001:db8:0:0::");
  CHECK(real("10.0.0.1", "192.0.2.1:4000") == "192.0.2.1");
  CHECK(real("10.0.0.1", "192.0.2.1, unknown") == "10.0.0.1");
  CHECK(real("10.0.0.1", "2001:db8::7") == "2001:db8:0:0::");
  CHECK(real("10.0.0.1", "192.0.2.1.example") == "10.0.0.1");
  CHECK(must(parse_ip_range("10.1.2.3/8")).contains(must(parse_address("10.9.9.9", 1)).ip));
  CHECK_FALSE(must(parse_ip_range("0.0.0.0/0")).contains(must(parse_address("fd00::1", 1)).ip));
  CHECK(real("10.0.0.1", "") == "10.0.0.1");
  for (const std::string_view bad :
       {"", "proxy", "10", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1", "::/129",
        "10.0.0.0/4294967296", "::/4294967296", "fe80::1%1", "10.1"}) {
    CHECK_FALSE_MESSAGE(parse_ip_range(bad), bad);
  }
}

TEST_CASE("behind nginx with TLS, limits apply to each real address") {
  TlsProxy proxy;
  SampleSite site({.connections_per_origin = 2},
                  {.public_url = must(parse_public_url(proxy.origin() + "/league")),
                   .trusted_proxies = {must(parse_ip_range("127.0.0.1"))}});
  proxy.start(site.port);
  std::deque<Wire> wires;
  const auto from = [&](const char* source) -> Wire& {
    return wires.emplace_back(proxy.port(), source).start_tls(proxy.certificate_file());
  };

  const std::string forged = "X-Forwarded-For: 127.0.0.9\r\n";
  CHECK(from("127.0.0.2").ask("GET /league/scarce", forged).body == "127.0.0.2|||");
  CHECK(from("127.0.0.2").ask("GET /scarce").status == 200);
  CHECK(from("127.0.0.2").ask("GET /league/scarce", forged).status == 429);
  CHECK(from("127.0.0.3").ask("GET /league/scarce").status == 200);
  CHECK(from("127.0.0.3").ask("GET /league").headers["Location"] == "/league/");
  CHECK(from("127.0.0.3").ask("GET /league/metrics").status == 404);

  const std::string page = "Origin: " + proxy.origin() + "\r\n";
  const std::string_view path = "/league/api/v1/ws";
  CHECK(from("127.0.0.4").upgrade("Origin: https://localhost\r\n", path).status == 403);
  Wire& stream = from("127.0.0.5");
  REQUIRE(stream.upgrade(page, path).status == 101);
  CHECK(site.events.next() == "opened 1 127.0.0.5 " + proxy.origin());
  stream.write_frame("through");
  CHECK(stream.read_frame().payload == "through");
  CHECK(from("127.0.0.5").upgrade(page, path).status == 101);
  CHECK(from("127.0.0.5").upgrade(page, path).status == 429);
  CHECK(from("127.0.0.6").upgrade(page, path).status == 101);

  const std::string health = must(extend_url(proxy.origin() + "/league/", {"healthz"}));
  CHECK(http_get(health).error().message == Contains("certificate"));
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads the environment.
  setenv("SSL_CERT_FILE", proxy.certificate_file().c_str(), 1);
  CHECK(must(http_get(health)).text() == "ok\n");
  unsetenv("SSL_CERT_FILE");
  // NOLINTEND(concurrency-mt-unsafe)
}

}  // namespace
}  // namespace chicane::test
