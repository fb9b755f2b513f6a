#include "server/fleet/relay.hpp"

#include <future>

#include <doctest/doctest.h>

#include "shared/io/network.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

/// `/never` never answers, and `/echo/...` says what it was asked.
struct RelayHost {
  Metrics metrics;
  std::unique_ptr<HttpServer> http =
      must(HttpServer::bind({.listen = must(parse_address("127.0.0.1", 0))}, metrics,
                            {.reply_time = std::chrono::hours(1)}));

  RelayHost() {
    Router router;
    router.add("GET", "/never", [](const HttpRequest&, const Reply&) {});
    router.add("GET", "/echo/{text}", [](const HttpRequest& request, const Reply& reply) {
      const std::string text =
          fmt::format("{}|{}|{}", request.parameters.at("text"), request.query_value("q"),
                      format_origin(request.address));
      reply(text_response("text/plain", text));
    });
    http->trust_fleet("right");
    http->start(std::move(router));
  }

  std::future<HttpResponse> ask(Relay& relay, const HttpRequest& request,
                                const std::string& token = "right") const {
    const auto answer = std::make_shared<std::promise<HttpResponse>>();
    relay.pass_request({format_address(http->local_address()), token}, request,
                       [answer](HttpResponse response) { answer->set_value(std::move(response)); });
    return answer->get_future();
  }
};

TEST_CASE_FIXTURE(RelayHost, "a host gets a client's text as it was, and believes only its token") {
  Relay relay;
  const HttpRequest request{.method = "GET",
                            .path = "/echo/a b?%41\r\nX: y",
                            .query = {{"q", "1+1&r=#"}},
                            .address = must(parse_address("2001:db8::7", 9))};
  const HttpResponse echo = ask(relay, request).get();
  CHECK(std::string(echo.body->begin(), echo.body->end()) ==
        "a b?%41\r\nX: y|1+1&r=#|2001:db8:0:0::");
  CHECK(ask(relay, request, "wrong").get().status == 502);
}

TEST_CASE_FIXTURE(RelayHost, "a host that hangs costs the relay a bounded wait") {
  Relay relay({.response_time = std::chrono::milliseconds(20)});
  CHECK(ask(relay, {.method = "GET", .path = "/never"}).get().status == 504);
}

TEST_CASE_FIXTURE(RelayHost, "the relay refuses what is past its limits") {
  const HttpRequest echo{.method = "GET", .path = "/echo/0123456789"};
  SUBCASE("of requests to one server") {
    Relay relay({.requests_per_server = 1, .response_time = std::chrono::hours(1)});
    ask(relay, {.method = "GET", .path = "/never"});
    CHECK(ask(relay, echo).get().status == 503);
  }
  SUBCASE("of a response") {
    Relay relay({.response_bytes = 9});
    CHECK(ask(relay, echo).get().status == 502);
  }
  SUBCASE("of the responses that it holds") {
    Relay relay({.response_bytes_in_all = 30});
    const HttpResponse held = ask(relay, echo).get();
    CHECK(held.status == 200);
    CHECK(ask(relay, echo).get().status == 503);
  }
}

}  // namespace
}  // namespace chicane::test
