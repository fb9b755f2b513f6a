// A real HttpServer on loopback, with a few routes and a WebSocket that echoes.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "server/api/routes.hpp"
#include "server/http/streams.hpp"
#include "shared/io/network.hpp"
#include "tests/http/wire.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane::test {

/// Brings what happens on the server's threads to the test's.
template <class T>
class Arrivals {
 public:
  void push(T value) {
    const std::lock_guard lock(mutex_);
    values_.push_back(std::move(value));
    pushed_.notify_one();
  }

  T next() {
    std::unique_lock lock(mutex_);
    if (!pushed_.wait_for(lock, patience, [this] { return !values_.empty(); })) {
      throw std::runtime_error("nothing arrived");
    }
    T value = std::move(values_.front());
    values_.pop_front();
    return value;
  }

 private:
  std::mutex mutex_;
  std::condition_variable pushed_;
  std::deque<T> values_;
};

inline SharedBytes message_of(std::string_view text) {
  return std::make_shared<const Bytes>(text.begin(), text.end());
}

class SampleSite {
 public:
  static constexpr std::size_t max_echo_bytes = 2 << 20;

  explicit SampleSite(const HttpLimits& limits = {}, Site site = {})
      : streams_(loop_, limits, metrics, echo()) {
    site.listen = must(parse_address("127.0.0.1", 0));
    server = must(HttpServer::bind(std::move(site), metrics, limits));
    port = server->local_address().port;
    server->start(routes(), std::bind_front(&Streams::adopt, &streams_));
    stream_thread_ = std::jthread([this](const std::stop_token& stop) {
      const std::stop_callback wake(stop, [this] { loop_.post([] {}); });
      while (!stop.stop_requested()) {
        loop_.wait_until(never);
      }
      streams_.stop();
    });
  }

  ~SampleSite() { stop(); }  // NOLINT(bugprone-exception-escape)

  void stop() {
    stream_thread_ = {};
    server->stop();
  }
  void send(StreamId id, const SharedBytes& message) {
    loop_.post([this, id, message] { streams_.send(id, message); });
  }
  void close(StreamId id) {
    loop_.post([this, id] { streams_.close(id); });
  }

  std::string url() const { return fmt::format("http://127.0.0.1:{}", port); }

  ScratchFolder folder;  // Its web/ is served.
  const std::vector<std::string> shown_rooms{"a \"b\"\\\n"};
  Metrics metrics;
  Arrivals<std::string> events;
  Arrivals<Reply> replies;  // To GET /later.
  std::unique_ptr<HttpServer> server;
  int port = 0;

 private:
  Router routes() {
    const auto describe = [](const HttpRequest& request, const Reply& reply) {
      const auto name = request.parameters.find("name");
      reply(text_response("text/plain",
                          fmt::format("{}|{}|{}|{}", format_origin(request.address),
                                      name == request.parameters.end() ? "" : name->second,
                                      request.query_value("q"), request.bearer_token)));
    };
    Router router;
    add_web_routes(router, folder / "web");
    add_standard_routes(router);
    router.add("GET", "/metrics", [this](const HttpRequest&, const Reply& reply) {
      reply(text_response("text/plain", metrics.text(shown_rooms)));
    });
    router.add("GET", "/who/{name}", describe);
    router.add("GET", "/scarce", describe, {.rate = {.per_minute = 1, .burst = 2}});
    router.add("GET", "/later",
               [this](const HttpRequest&, Reply r) { replies.push(std::move(r)); });
    router.add("GET", "/bug",
               [](const HttpRequest&, const Reply&) { throw std::logic_error("x"); });
    router.add("POST", "/echo",
               [](HttpRequest request, const Reply& reply) {
                 reply({.status = 201, .body = std::make_shared<Bytes>(std::move(request.body))});
               },
               {.max_body_bytes = max_echo_bytes});
    return router;
  }

  StreamEvents echo() {
    return {
        .opened =
            [this](StreamId id, const Address& real, const std::string& origin) {
              events.push(fmt::format("opened {} {} {}", id, format_origin(real), origin));
            },
        .received =
            [this](StreamId id, ByteView bytes) {
              streams_.send(id, std::make_shared<Bytes>(bytes.begin(), bytes.end()));
            },
        .closed =
            [this](StreamId id, StreamEnd end) {
              events.push(fmt::format("{} {}", end == StreamEnd::clean ? "clean" : "broken", id));
            }};
  }

  EventLoop loop_;
  Streams streams_;
  std::jthread stream_thread_;
};

}  // namespace chicane::test
