// The expected statuses are those of RFC 9110, RFC 9112 and RFC 6455.
#include <ctime>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/utc.hpp"
#include "tests/http/sample_site.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

constexpr std::string_view handshake_headers =
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: Y2hpY2FuZSB0ZXN0IGtleQ==\r\n";

/// Sends these bytes and no others, on a new connection.
WireResponse answer_to(const SampleSite& site, std::string_view request) {
  Wire wire(site.port);
  wire.write(request);
  return wire.read_response();
}

/// Whether its Date is in the standard form, and within a slow test's reach of the clock.
bool is_dated_now(WireResponse response) {
  std::tm fields{};
  const char* rest = strptime(response.headers["Date"].c_str(), "%a, %d %b %Y %T GMT", &fields);
  return rest != nullptr && *rest == '\0' &&
         std::abs(timegm(&fields) - std::time(nullptr)) < patience.count();
}

TEST_CASE("a date is written as the standard's own example is") {
  CHECK(http_date(std::chrono::system_clock::from_time_t(784'111'777)) ==
        "Sun, 06 Nov 1994 08:49:37 GMT");
}

TEST_CASE("every kind of response has the date") {
  const SampleSite site;
  for (const char* line : {"GET /healthz", "HEAD /healthz", "GET /who", "GET /bug", "?"}) {
    CHECK_MESSAGE(is_dated_now(Wire(site.port).ask(line)), std::string(line));
  }
  CHECK(is_dated_now(Wire(site.port).ask("POST /echo", "Expect: 100-continue\r\n", "x")));
  const WireResponse switched = Wire(site.port).upgrade();
  CHECK(switched.status == 101);
  CHECK(is_dated_now(switched));
  const SampleSite full({.connections = 0});
  CHECK(is_dated_now(Wire(full.port).ask("GET /healthz")));
}

TEST_CASE("an absolute target is served, and its host takes the place of Host") {
  const SampleSite site;
  Wire wire(site.port);
  const std::string foreign = "Host: rebound.example\r\n";
  CHECK(wire.ask("GET http://localhost:8240/who/a?q=b", foreign).body == "127.0.0.1|a|b|");
  CHECK(wire.ask("GET HTTPS://[::1]/healthz").body == "ok\n");
  CHECK(wire.ask("GET http://localhost?q").body == Contains("<title>Chicane"));
  CHECK(wire.ask("GET http://rebound.example/healthz").status == 403);
  CHECK(wire.ask("GET http://127.0.0.1.rebound.example/healthz").status == 403);
  CHECK(wire.ask("GET /healthz", "Host: 127.0.0.1.rebound.example\r\n").status == 403);
  for (const std::string target : {"http:///healthz", "http://me@localhost/", "ftp://localhost/",
                                   "localhost:8240", "%2fhealthz", "/healthz#top", "*"}) {
    CHECK_MESSAGE(wire.ask("GET " + target).status == 400, target);
  }
  const std::string_view stream = "http://localhost:1/api/v1/ws";
  CHECK(wire.upgrade("Origin: http://localhost\r\n", stream).status == 403);
  CHECK(wire.upgrade("Origin: http://localhost:1\r\n", stream).status == 101);
}

TEST_CASE("HTTP/1.1 needs one valid Host, and HTTP/1.0 may leave it out") {
  const SampleSite site({}, {.public_url = must(parse_public_url("https://race.example"))});
  const auto status = [&](std::string_view line, std::string_view headers) {
    return answer_to(site, fmt::format("GET {}\r\n{}\r\n", line, headers)).status;
  };
  CHECK(status("/ HTTP/1.1", "") == 400);
  CHECK(status("http://race.example/ HTTP/1.1", "") == 400);
  CHECK(status("/ HTTP/1.0", "") == 200);
  for (const std::string_view line : {"/ HTTP/1.0", "/ HTTP/1.1"}) {
    CHECK(status(line, "Host: a\r\nHost: a\r\n") == 400);
    CHECK(status(line, "Host:\r\nHost: a\r\n") == 400);
    for (const std::string host :
         {"", ":80", "a b", "a/b", "me@a", "a:x", "a:1:2", "::1", "[::1", "[a]", "[::1]x", "a%z"}) {
      CHECK_MESSAGE(status(line, "Host: " + host + "\r\n") == 400, host);
    }
    for (const std::string host :
         {"Race.Example", "a_b~:", "127.0.0.1:80", "[::1]", "[::1]:80", "192.0.2.7.example:80"}) {
      CHECK_MESSAGE(status(line, "Host: " + host + "\r\n") == 200, host);
    }
  }
}

TEST_CASE("an unknown method is not implemented, and a known one may not be allowed") {
  const SampleSite site;
  for (const std::string line : {"BREW /healthz", "get /healthz", "CONNECT localhost:1"}) {
    CHECK_MESSAGE(Wire(site.port).ask(line).status == 501, line);
  }
  Wire wire(site.port);
  CHECK(wire.ask("PUT /healthz").status == 405);
  CHECK(wire.ask("OPTIONS *").status == 204);
  CHECK(wire.ask("OPTIONS *", "Host: rebound.example\r\n").status == 403);
}

TEST_CASE("a body whose end is in doubt is refused, and never read as a request") {
  const SampleSite site;
  const auto status = [&](std::string_view version, std::string_view headers) {
    Wire wire(site.port);
    wire.write(fmt::format(
        "POST /echo HTTP/{}\r\nHost: localhost\r\nConnection: keep-alive\r\n{}\r\n\r\n0\r\n\r\n"
        "GET /healthz HTTP/1.0\r\n\r\n",
        version, headers));
    const int first = wire.read_response().status;
    CHECK_MESSAGE(wire.read_to_end().empty() == (first != 201), headers);
    return first;
  };
  CHECK(status("1.1", "Transfer-Encoding: Chunked") == 201);
  CHECK(status("1.0", "Transfer-Encoding: chunked") == 400);
  CHECK(status("1.1", "Transfer-Encoding: gzip, chunked") == 501);
  CHECK(status("1.1", "Transfer-Encoding: gzip\r\nTransfer-Encoding: chunked") == 501);
  for (const std::string headers :
       {"Transfer-Encoding: gzip", "Transfer-Encoding:", "Transfer-Encoding: chunked, gzip",
        "Transfer-Encoding: chunked, chunked", "Transfer-Encoding : chunked",
        "Transfer-Encoding: chunked\r\nContent-Length: 5",
        "Content-Length: 5\r\nTransfer-Encoding: chunked",
        "Transfer-Encoding: gzip\r\nContent-Length: 5", "Content-Length: 5\r\nContent-Length: 4"}) {
    CHECK_MESSAGE(status("1.1", headers) == 400, headers);
  }
}

TEST_CASE("only 100-continue can be expected, and HTTP/1.0 can expect nothing") {
  const SampleSite site;
  CHECK(Wire(site.port).ask("POST /echo", "Expect: 100-Continue\r\n", "x").status == 100);
  CHECK(Wire(site.port).ask("POST /echo", "Expect: a-tow\r\n", "x").status == 417);
  CHECK(answer_to(site, "POST /echo HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\nx")
            .status == 201);
}

TEST_CASE("no refusal of HEAD has a body") {
  const auto status = [](const HttpLimits& limits, const std::string& rest) {
    const SampleSite site(limits);
    Wire wire(site.port);
    wire.write("HEAD " + rest + "\r\nConnection: close\r\n\r\n");
    const int refused = wire.read_response(false).status;
    CHECK_MESSAGE(wire.read_to_end().empty(), refused);
    return refused;
  };
  const std::string filler(20'000, 'x');
  CHECK(status({}, "/who HTTP/1.0") == 404);
  CHECK(status({}, "/ HTTP/1.1") == 400);
  CHECK(status({}, "/ HTTP/1.0\r\nno colon") == 400);
  CHECK(status({}, "/" + filler + " HTTP/1.0") == 414);
  CHECK(status({}, "/ HTTP/1.0\r\nX: " + filler) == 431);
  CHECK(status({}, "/ HTTP/3.0") == 505);
  CHECK(status({.connections = 0}, "/ HTTP/1.0") == 503);
}

TEST_CASE("If-None-Match takes a list, a weak tag and a star") {
  const SampleSite site;
  std::filesystem::create_directories(site.folder / "web");
  must(write_file(site.folder / "web/a.txt", "a"));
  Wire wire(site.port);
  const std::string tag = wire.ask("GET /a.txt").headers["ETag"];
  for (const std::string& tags : Arguments{"W/" + tag, "\"other\", " + tag, "*"}) {
    CHECK_MESSAGE(wire.ask("GET /a.txt", "If-None-Match: " + tags + "\r\n").status == 304, tags);
  }
  CHECK(wire.ask("GET /a.txt", "If-None-Match: \"*\"\r\n").status == 200);
  CHECK(wire.ask("GET /b.txt", "If-None-Match: *\r\n").status == 404);
}

TEST_CASE("a request that cannot become a WebSocket is told what could") {
  const SampleSite site;
  const auto handshake = [&](std::string_view version, std::string_view from, std::string_view to) {
    std::string headers(handshake_headers);
    headers.replace(headers.find(from), from.size(), to);
    return answer_to(
        site, fmt::format("GET /api/v1/ws HTTP/{}\r\nHost: localhost\r\n{}\r\n", version, headers));
  };
  for (WireResponse response : {handshake("1.1", "websocket", "h2c"), handshake("1.1", "13", "8"),
                                handshake("1.0", "", "")}) {
    CHECK(response.status == 426);
    CHECK(response.headers["Upgrade"] == "websocket");
    CHECK(response.headers["Connection"] == Contains("upgrade"));
    CHECK(response.headers["Sec-WebSocket-Version"] == "13");
  }
  CHECK(handshake("1.1", "Y2hp", "").status == 400);
  CHECK(handshake("1.1", "", "").status == 101);
}

TEST_CASE("a later minor version is served, and another major one is not") {
  const SampleSite site;
  const auto status = [&](std::string_view version) {
    return answer_to(site, fmt::format("GET / {}\r\nHost: localhost\r\n\r\n", version)).status;
  };
  CHECK(status("HTTP/1.2") == 200);
  CHECK(status("HTTP/2.0") == 505);
  CHECK(status("HTTP/0.9") == 505);
  CHECK(status("HTTP/1.x") == 400);
  CHECK(status("http/1.1") == 400);
  CHECK(answer_to(site, "\x16\x03\x01").status == 400);  // How TLS begins.
}

TEST_CASE("empty lines before a request are ignored, up to the limit for headers") {
  const SampleSite site;
  Wire wire(site.port);
  for (int request = 0; request < 2; ++request) {
    wire.write("\r\n");
    CHECK(wire.ask("GET /healthz").status == 200);
  }
  wire.write(std::string(20'000, '\n'));
  CHECK(wire.read_response().status == 414);
}

}  // namespace
}  // namespace chicane::test
