#include "server/http/http_server.hpp"

#include <thread>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "server/http/connection.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

namespace net = boost::asio;
using net::ip::tcp;
using SteadyClock = std::chrono::steady_clock;

constexpr std::chrono::seconds http_stop_limit{2};
constexpr std::chrono::milliseconds accept_retry_interval{100};

Address address_of(const tcp::endpoint& endpoint) {
  const net::ip::address ip = endpoint.address();
  const auto wide = ip.is_v6() ? ip.to_v6() : make_address_v6(net::ip::v4_mapped, ip.to_v4());
  return {wide.to_bytes(), static_cast<std::uint32_t>(wide.scope_id()), endpoint.port()};
}

tcp::endpoint endpoint_of(const Address& address) {
  const net::ip::address_v6 wide(address.ip, address.scope);
  return wide.is_v4_mapped()
             ? tcp::endpoint(make_address_v4(net::ip::v4_mapped, wide), address.port)
             : tcp::endpoint(wide, address.port);
}

/// Leaves descriptors for the server's own files, whatever the clients do: a connection may take
/// two. Many systems give a process 1,024 unless it asks for more.
std::size_t affordable_connections(std::size_t wanted) {
  constexpr rlim_t reserved = 256;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::clamp<rlim_t>(2 * wanted + reserved, files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
  return std::min<rlim_t>(wanted, (std::max(files.rlim_cur, 2 * reserved) - reserved) / 2);
}

void add_stream_route(Router& router) {
  // Only a request that is no upgrade reaches the handler.
  router.add("GET", std::string(stream_path),
             [](const HttpRequest&, const Reply& reply) {
               reply(websocket_required("this route is a WebSocket; expected an upgrade"));
             },
             {.rate = {.per_minute = 600, .burst = 128}});
}

}  // namespace

void HttpExecutor::post(std::function<void()> work) {
  const std::lock_guard lock(mutex_);
  if (context_ != nullptr) {
    net::post(*context_, std::move(work));
  }
}

void HttpExecutor::attach(net::io_context* context) {
  const std::lock_guard lock(mutex_);
  context_ = context;
}

struct HttpServer::Engine {
  Engine(Site site, Metrics& metrics, const HttpLimits& limits)
      : shared{{std::move(site), metrics, limits}, {limits, metrics}} {
    shared.executor->attach(&context);
  }

  ConnectionContext shared;
  net::io_context context{1};  // It owns the connections, so it is destroyed before `shared`.
  tcp::acceptor acceptor{context};
  Address local;
  std::thread thread;

  net::awaitable<void> accept_all() {
    net::steady_timer pause(context);
    while (!shared.stopping) {
      boost::system::error_code error;
      tcp::socket socket(context);
      tcp::endpoint peer;
      co_await acceptor.async_accept(socket, peer, net::redirect_error(net::use_awaitable, error));
      if (error) {
        pause.expires_after(accept_retry_interval);
        co_await pause.async_wait(net::use_awaitable);
      } else {
        std::ignore = socket.set_option(tcp::no_delay(true), error);
        serve_connection(shared, context, {socket.release(), peer.address().is_v6()},
                         address_of(peer));
      }
    }
  }

  void run() {
    net::co_spawn(context.get_executor(), accept_all(), [](const std::exception_ptr&) {});
    while (!shared.stopping) {
      context.run_one();
    }
    acceptor.close();
    shared.streams.close_all();
    const auto deadline = SteadyClock::now() + http_stop_limit;
    while ((shared.answering.use_count() > 1 || !shared.streams.is_empty()) &&
           context.run_one_until(deadline) > 0) {
    }
    shared.streams.abandon_all();
  }
};

Result<std::unique_ptr<HttpServer>> HttpServer::bind(Site site, Metrics& metrics,
                                                     HttpLimits limits) {
  const Address listen = site.listen;
  limits.connections = affordable_connections(limits.connections);
  auto engine = std::make_unique<Engine>(std::move(site), metrics, limits);
  try {
    engine->acceptor = tcp::acceptor(engine->context, endpoint_of(listen));
    engine->local = address_of(engine->acceptor.local_endpoint());
  } catch (const boost::system::system_error& error) {
    return fail("cannot listen on TCP {}: {}", format_address(listen), error.code().message());
  }
  return std::unique_ptr<HttpServer>(new HttpServer(std::move(engine)));
}

HttpServer::HttpServer(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be stopped is fatal.
HttpServer::~HttpServer() {
  stop();
}

Address HttpServer::local_address() const {
  return engine_->local;
}

void HttpServer::start(Router router, StreamEvents events) {
  if (events.opened) {
    add_stream_route(router);
  }
  for (const Route& route : router.routes()) {
    spdlog::debug("serving the route {} {}", route.method, route.pattern);
  }
  engine_->shared.filter.set_router(std::move(router));
  engine_->shared.streams.set_events(std::move(events));
  engine_->thread = std::thread([engine = engine_.get()] { engine->run(); });
}

void HttpServer::stop() {
  ConnectionContext& shared = engine_->shared;
  if (engine_->thread.joinable()) {
    shared.executor->post([&shared] { shared.stopping = true; });
    engine_->thread.join();
  }
  shared.executor->attach(nullptr);
}

void HttpServer::send(StreamId stream, SharedBytes message) {
  engine_->shared.executor->post(
      [streams = &engine_->shared.streams, stream, message = std::move(message)] {
        streams->send(stream, message);
      });
}

void HttpServer::close(StreamId stream) {
  engine_->shared.executor->post(
      [streams = &engine_->shared.streams, stream] { streams->close(stream); });
}

}  // namespace chicane
