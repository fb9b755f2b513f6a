#include <future>
#include <thread>

#include <doctest/doctest.h>

#include "client/cli/server_answer.hpp"
#include "shared/base/files.hpp"
#include "shared/io/http_client.hpp"
#include "shared/io/url.hpp"
#include "tests/http/sample_site.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

void check_json_error(WireResponse response, int status, std::string_view cause) {
  CHECK(response.status == status);
  CHECK(response.headers["Content-Type"] == "application/json");
  CHECK(nlohmann::json::parse(response.body).at("error").get<std::string>() == Contains(cause));
}

/// The server learns a little later that a connection has gone.
void await_status(int status, int port, std::string_view line) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (Wire(port).ask(line).status != status) {
    REQUIRE(std::chrono::steady_clock::now() < deadline);
    std::this_thread::sleep_for(50ms);
  }
}

TEST_CASE("a handler gets decoded parameters, and one connection serves many requests") {
  const SampleSite site;
  Wire wire(site.port, "127.0.0.7");
  WireResponse first = wire.ask("GET /who/a%20b+c?x&q=1+%26%3D2", "Authorization: bearer t0\r\n");
  CHECK(first.body == "127.0.0.7|a b+c|1 &=2|t0");
  CHECK(first.headers["Content-Security-Policy"] == Contains("default-src 'none'"));
  CHECK(first.headers["X-Content-Type-Options"] == "nosniff");
  CHECK(first.headers["Cache-Control"] == "no-store");
  CHECK(wire.ask("HEAD /healthz").headers["Content-Length"] == "3");
  CHECK(wire.ask("POST /echo", "", "lap").body == "lap");
  wire.write("GET /who/1 HTTP/1.1\r\nHost: localhost\r\n\r\nGET /who/2 HTTP/1.0\r\n\r\n");
  CHECK(wire.read_response().body == Contains("|1|"));
  CHECK(wire.read_response().body == Contains("|2|"));
  CHECK(wire.read_to_end().empty());
}

TEST_CASE("every refusal is JSON that names its cause") {
  const SampleSite site;
  const auto ask = [&](const auto&... words) { return Wire(site.port).ask(words...); };
  check_json_error(ask("GET /who"), 404, "nothing at /who");
  check_json_error(ask("GET /who/a/%ff%22"), 404, "nothing at");
  check_json_error(ask("POST /nothing"), 404, "nothing at");
  check_json_error(ask("GET /echo"), 405, "expected POST");
  CHECK(ask("DELETE /healthz").headers["Allow"] == "GET, HEAD");
  for (const char* line : {"GET /who/%zz", "GET /who/%0", "GET /%00", "GET /?q=%", "GET x", "?"}) {
    check_json_error(ask(line), 400, "malformed");
  }
  check_json_error(ask("GET /", "X: " + std::string(20'000, 'x') + "\r\n"), 431, "16384 bytes");
  check_json_error(ask("GET /healthz", "", "x"), 413, "at most 0 bytes");
  check_json_error(ask("GET /bug"), 500, "log");
  check_json_error(ask("GET /api/v1/ws"), 426, "WebSocket");
  check_json_error(ask("GET /healthz", "Host: rebound.example:8240\r\n"), 403, "--public-url");
  CHECK(ask("GET /healthz", "Host: [::1]:8240\r\n").status == 200);
}

TEST_CASE("a body is taken up to its route's limit, however it is sent") {
  const SampleSite site;
  const std::string most(SampleSite::max_echo_bytes, 'x');
  CHECK((Wire(site.port).ask("POST /echo", "", most).body == most));
  check_json_error(Wire(site.port).ask("POST /echo", "", most + 'x'), 413, "2097152 bytes");

  Wire wire(site.port);
  const std::string head =
      "POST /echo HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n";
  wire.write(head + "Expect: 100-continue\r\n\r\n");
  CHECK(wire.read_response().status == 100);
  wire.write("2\r\nab\r\n1\r\nc\r\n0\r\n\r\n");
  CHECK(wire.read_response().body == "abc");
  wire.write(head + "\r\n200000\r\n" + most + "\r\n1\r\nx\r\n0\r\n\r\n");
  check_json_error(wire.read_response(), 413, "2097152 bytes");
}

TEST_CASE("the bodies that are being read share one budget") {
  const SampleSite site({.body_bytes_in_all = 1000});
  check_json_error(Wire(site.port).ask("POST /echo", "", std::string(1001, 'x')), 503, "uploads");
  for (int upload = 0; upload < 3; ++upload) {
    CHECK(Wire(site.port).ask("POST /echo", "", std::string(1000, 'x')).status == 201);
  }
}

TEST_CASE("a reply may come later from another thread, or after the server has gone") {
  SampleSite site;
  Wire wire(site.port);
  wire.write("GET /later HTTP/1.1\r\nHost: localhost\r\n\r\n");
  const Reply reply = site.replies.next();
  CHECK(Wire(site.port).ask("GET /healthz").status == 200);
  reply(as_download(text_response("text/csv", "done"), "a\"\r\n/b.csv"));
  WireResponse response = wire.read_response();
  CHECK(response.body == "done");
  CHECK(response.headers["Content-Disposition"] == "attachment; filename=\"a____b.csv\"");

  wire.write("GET /later HTTP/1.1\r\nHost: localhost\r\n\r\n");
  site.replies.next()({.file = site.folder / "pruned.replay"});
  check_json_error(wire.read_response(), 404, "no such file");

  Reply orphan;
  {
    SampleSite impatient({.reply_time = 10ms});
    check_json_error(Wire(impatient.port).ask("GET /later"), 503, "too long");
    orphan = impatient.replies.next();
  }
  orphan({});
}

TEST_CASE("a client that trickles its request is cut off") {
  const auto trickle = [](const HttpLimits& limits, std::string_view start) {
    const SampleSite site(limits);
    Wire wire(site.port);
    wire.write(start);
    for (int bytes = 0; bytes < 3000 && wire.write("x"); ++bytes) {
      std::this_thread::sleep_for(2ms);
    }
    CHECK_FALSE(wire.write("x"));
  };
  trickle({.header_time = 100ms}, "GET / HTTP/1.1\r\nHost: localhost\r\nX: ");
  trickle({.body_grace = 100ms},
          "POST /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n\r\n");
}

TEST_CASE("a client that does not read its response loses its connection") {
  SampleSite site({.connections = 1, .body_grace = 500ms});
  Wire deaf(site.port);
  deaf.write("GET /later HTTP/1.1\r\nHost: localhost\r\n\r\n");
  const Reply reply = site.replies.next();
  check_json_error(Wire(site.port).ask("GET /healthz"), 503, "too many connections");
  reply({.body = std::make_shared<Bytes>(32 << 20)});
  await_status(200, site.port, "GET /healthz");
}

TEST_CASE("rates and connections are limited for each address") {
  const SampleSite site({.connections_per_origin = 1, .header_time = patience});
  {
    Wire wire(site.port);
    CHECK(wire.ask("GET /scarce").status == 200);
    CHECK(wire.ask("GET /scarce").status == 200);
    WireResponse refused = wire.ask("GET /scarce", "X-Forwarded-For: 127.0.0.9\r\n");
    CHECK(refused.headers["Retry-After"] == "60");
    check_json_error(refused, 429, "1 a minute");
    check_json_error(Wire(site.port).ask("GET /healthz"), 429, "connections from 127.0.0.1");
    CHECK(Wire(site.port, "127.0.0.2").ask("GET /scarce").status == 200);
  }
  await_status(200, site.port, "GET /healthz");
}

TEST_CASE("a rate allows one more request after its interval") {
  Router router;
  router.add("GET", "/", {}, {.rate = {.per_minute = 6, .burst = 1}});
  HttpRequest request{.method = "GET", .path = "/"};
  CHECK_FALSE(router.match(request, 100s).refusal);
  CHECK(router.match(request, 109s).refusal);
  CHECK_FALSE(router.match(request, 111s).refusal);
}

TEST_CASE("paging is checked") {
  const Paging paging = must(read_paging({.query = {{"offset", "7"}, {"limit", "500"}}}));
  CHECK(paging.offset == 7);
  CHECK(paging.limit == 500);
  CHECK(must(read_paging({})).limit == 50);
  for (const char* limit : {"0", "501", "-1", "1e2", "4294967297"}) {
    CHECK(read_paging({.query = {{"limit", limit}}}).error().message == Contains("from 1 to 500"));
  }
}

TEST_CASE("the web folder is served, and nothing outside it") {
  const SampleSite site;
  Wire wire(site.port);
  CHECK(wire.ask("GET /").body == Contains("without its browser client"));

  std::filesystem::create_directories(site.folder / "web/assets");
  std::string large;
  for (int number = 0; large.size() < 200'000; ++number) {
    large += std::to_string(number);
  }
  for (const char* name : {"web/index.html", "web/assets/a.wasm.gz", "web/.hidden", "web-key"}) {
    must(write_file(site.folder / name, name));
  }
  must(write_file(site.folder / "web/assets/a.wasm", large));
  std::filesystem::create_symlink("../web-key", site.folder / "web/link");

  CHECK(wire.ask("GET /?room=1").body == "web/index.html");
  WireResponse plain = wire.ask("GET /assets/a.wasm", "Accept-Encoding: gzip;q=0\r\n");
  CHECK((plain.body == large));
  WireResponse packed = wire.ask("GET /assets/a.wasm", "Accept-Encoding: br, gzip\r\n");
  CHECK(packed.body == "web/assets/a.wasm.gz");
  CHECK(packed.headers["Content-Encoding"] == "gzip");
  CHECK(packed.headers["Content-Type"] == "application/wasm");
  const std::string cached = "If-None-Match: " + plain.headers["ETag"] + "\r\n";
  CHECK(wire.ask("GET /assets/a.wasm", cached).status == 304);
  must(write_file(site.folder / "web/assets/a.wasm", "new"));
  CHECK(wire.ask("GET /assets/a.wasm", cached).body == "new");

  for (const std::string& path :
       Arguments{"/../web-key", "/%2e%2e/web-key", "/assets/..%2f..%2fweb-key", "/link", "/.hidden",
                 "/assets", "/assets/", "/" + (site.folder / "web-key").string(),
                 "/" + std::string(5000, 'x')}) {
    check_json_error(wire.ask("GET " + path), 404, "nothing at");
  }
}

TEST_CASE("promtool accepts the metrics, which hold what was counted") {
  SampleSite site;
  const RoomMetrics room = site.metrics.room(site.shown_rooms.front());
  room.tick_time.observe(300us);
  room.players.set(3);
  site.metrics.udp_in.count(70);
  Wire wire(site.port);
  wire.ask("GET /who/me");
  const std::string text = wire.ask("GET /metrics").body;
  for (const char* line : {R"(chicane_players{room="a \"b\"\\\n"} 3)",
                           R"(chicane_tick_seconds_count{room="a \"b\"\\\n"} 1)",
                           R"(chicane_traffic_bytes_total{direction="in",transport="udp"} 70)",
                           R"(chicane_http_requests_total{route="/who/{name}",status="200"} 1)",
                           "chicane_http_connections 1"}) {
    CHECK(text == Contains(line));
  }
  must(write_file(site.folder / "metrics", text));
  const Finished checked = run(
      "/bin/sh", {"-c", R"("$1" check metrics <"$0")", site.folder / "metrics", tool("promtool")});
  CHECK_MESSAGE(checked.status == 0, checked.err);
}

TEST_CASE("the API's description is served") {
  const SampleSite site;
  const Bytes file = must(read_file(source_file("docs/openapi.yaml"), 1 << 20));
  CHECK(must(http_get(site.url() + "/api/v1/openapi.yaml")).body == file);
}

TEST_CASE("a target may hold what browsers leave unescaped") {
  const SampleSite site;
  CHECK(Wire(site.port).ask("GET /who/[a+é]?q=1&&q={b|é}+%2B=").body ==
        "127.0.0.1|[a+é]|{b|é} +=|");
}

TEST_CASE("a URL is extended with any text, and only if it is one") {
  CHECK(
      must(extend_url("HTTPS://u:P@Race.Example/A//", {"b/c ?", "é"}, {{"n", "+&"}, {"m", "1"}})) ==
      "https://u:P@race.example/A/b%2Fc%20%3F/%C3%A9?n=%2B%26&m=1");
  CHECK(must(extend_url("http://192.0.2.7.example:81", {"a"})) == "http://192.0.2.7.example:81/a");
  for (const char* bad : {"", "http://", "ftp://a", "http://a b", "http://a:x", "http://a:65536",
                          "http://a?b", "http://a#b"}) {
    CHECK(extend_url(bad, {"a"}).error().message == Contains("is no web address"));
  }
}

TEST_CASE("only a URL of this machine counts as loopback") {
  for (const char* url : {"http://LocalHost:1/a", "https://127.9.9.9", "http://[::1]:1?a"}) {
    CHECK_MESSAGE(is_loopback_url(url), url);
  }
  for (const char* url :
       {"http://127.0.0.1.example/", "http://127.0.0.1@example/", "http://localhost.example",
        "http://192.0.2.7", "http://[::2]", "http://127.0.0.1:x"}) {
    CHECK_FALSE_MESSAGE(is_loopback_url(url), url);
  }
}

TEST_CASE("threads may use the client at once") {
  const SampleSite site;
  std::vector<std::future<Result<Fetched>>> answers(8);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    answers[i] = std::async(std::launch::async, http_get, fmt::format("{}/who/{}", site.url(), i),
                            FetchOptions{});
  }
  for (std::size_t i = 0; i < answers.size(); ++i) {
    CHECK(must(answers[i].get()).text() == fmt::format("127.0.0.1|{}||", i));
  }
}

TEST_CASE("the client sends text as it is, and its errors name their cause") {
  SampleSite site;
  const std::string who = must(extend_url(site.url() + "/", {"who", "me"}, {{"q", "a&b=+ %é"}}));
  CHECK(must(http_get(who, {.bearer_token = "t0"})).text() == "127.0.0.1|me|a&b=+ %é|t0");
  for (const Bytes& body : {Bytes(), Bytes(SampleSite::max_echo_bytes, 0)}) {
    const Fetched echoed = must(http_post(site.url() + "/echo", "application/octet-stream", body));
    CHECK(check_answer(echoed));
    CHECK(echoed.body == body);
  }
  CHECK(check_answer(http_get(site.url() + "/%1b")).error().message ==
        Contains("there is nothing at /\\x1b (HTTP 404)"));
  CHECK(check_answer(Fetched{"u", 502, {'<'}}).error().message ==
        "u: the server answered HTTP 502");
  CHECK(http_get(who, {.max_bytes = 5}).error().message == Contains("at most 5 bytes"));
  CHECK(http_get(who, {.bearer_token = "a\r\nb"}).error().message == Contains("control"));
  CHECK(http_get("file://" + (site.folder / "x").string()).error().message == Contains("Protocol"));
  CHECK(http_get(site.url() + "/later", {.time_limit = 50ms}).error().message ==
        Contains(site.url() + "/later: "));
}

TEST_CASE("a port that is taken is an error that names it") {
  SampleSite site;
  CHECK(HttpServer::bind({site.server->local_address()}, site.metrics).error().message ==
        fmt::format("cannot listen on TCP 127.0.0.1:{}: Address already in use", site.port));
}

}  // namespace
}  // namespace chicane::test
