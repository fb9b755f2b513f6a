#include "server/fleet/relay.hpp"

#include <thread>

#include <boost/asio/co_spawn.hpp>

#include "server/fleet/relay_link.hpp"
#include "server/fleet/relay_messages.hpp"

namespace chicane {

namespace net = boost::asio;

struct Relay::Engine {
  explicit Engine(const RelayLimits& given) : limits(given) {}

  RelayLimits limits;
  std::size_t requests = 0;
  std::map<std::string, std::size_t> requests_by_address;
  ByteCount held_bytes = std::make_shared<std::atomic<std::size_t>>();
  net::io_context context{1};
  net::executor_work_guard<net::io_context::executor_type> work{context.get_executor()};
  std::thread thread{[this] { context.run(); }};

  net::awaitable<HttpResponse> exchange(RelayLink& link, std::string address, std::string request) {
    const auto entry = requests_by_address.try_emplace(address).first;
    HttpResponse response = relay_is_busy();
    ++entry->second;
    ++requests;
    if (requests <= limits.requests && entry->second <= limits.requests_per_server) {
      response = co_await link.exchange(std::move(address), std::move(request), held_bytes);
    }
    --requests;
    if (--entry->second == 0) {
      requests_by_address.erase(entry);
    }
    co_return response;
  }

  net::awaitable<void> pass_request(std::string address, std::string request, Reply reply) {
    const auto link = std::make_shared<RelayLink>(context, limits);
    reply(co_await exchange(*link, std::move(address), std::move(request)));
  }

  net::awaitable<void> pass_stream(RelayTarget target, Upgrade upgrade) {
    const auto link = std::make_shared<RelayLink>(context, limits);
    if (link->adopt(upgrade)) {
      HttpResponse response =
          co_await exchange(*link, target.address, relayed_handshake(target, upgrade));
      co_await link->answer_client(std::move(response));
    }
  }

  net::awaitable<void> refuse_stream(Upgrade upgrade, HttpResponse refusal) {
    const auto link = std::make_shared<RelayLink>(context, limits);
    if (link->adopt(upgrade)) {
      co_await link->answer_client(std::move(refusal));
    }
  }

  /// An exception is a client that has gone.
  void spawn(net::awaitable<void> task) {
    net::co_spawn(context.get_executor(), std::move(task), [](const std::exception_ptr&) {});
  }
};

Relay::Relay(RelayLimits limits) : engine_(std::make_unique<Engine>(limits)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be stopped is fatal.
Relay::~Relay() {
  stop();
}

void Relay::pass_request(RelayTarget target, const HttpRequest& request, Reply reply) {
  std::string text = relayed_request(target, request);
  engine_->spawn(
      engine_->pass_request(std::move(target.address), std::move(text), std::move(reply)));
}

void Relay::pass_stream(RelayTarget target, Upgrade upgrade) {
  engine_->spawn(engine_->pass_stream(std::move(target), std::move(upgrade)));
}

void Relay::refuse_stream(Upgrade upgrade, HttpResponse refusal) {
  engine_->spawn(engine_->refuse_stream(std::move(upgrade), std::move(refusal)));
}

void Relay::stop() {
  if (engine_->thread.joinable()) {
    engine_->context.stop();
    engine_->thread.join();
  }
}

}  // namespace chicane
