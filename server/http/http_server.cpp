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
#include "server/io/endpoints.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

namespace net = boost::asio;
using net::ip::tcp;
using SteadyClock = std::chrono::steady_clock;

constexpr std::chrono::seconds http_stop_limit{2};
constexpr std::chrono::milliseconds accept_retry_interval{100};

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

void run_logged(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    spdlog::error("a handler failed: {}", error.what());
  }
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
    net::post(*context_, std::bind_front(run_logged, std::move(work)));
  }
}

void HttpExecutor::attach(net::io_context* context) {
  const std::lock_guard lock(mutex_);
  context_ = context;
}

struct HttpServer::Engine {
  Engine(Site site, Metrics& metrics, const HttpLimits& limits)
      : shared{{std::move(site), metrics, limits}} {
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
    const auto deadline = SteadyClock::now() + http_stop_limit;
    while (shared.answering.use_count() > 1 && context.run_one_until(deadline) > 0) {
    }
  }
};

std::unique_ptr<HttpServer> HttpServer::unbound(Metrics& metrics) {
  return std::unique_ptr<HttpServer>(
      new HttpServer(std::make_unique<Engine>(Site(), metrics, HttpLimits())));
}

Result<std::unique_ptr<HttpServer>> HttpServer::bind(Site site, Metrics& metrics,
                                                     HttpLimits limits) {
  const Address listen = site.listen;
  limits.connections = affordable_connections(limits.connections);
  auto engine = std::make_unique<Engine>(std::move(site), metrics, limits);
  try {
    engine->acceptor = tcp::acceptor(engine->context, endpoint_of<tcp>(listen));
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

void HttpServer::trust_fleet(const std::string& token) {
  engine_->shared.filter.set_fleet_credentials(fleet_credentials(token));
}

std::function<void(std::function<void()>)> HttpServer::executor() const {
  return std::bind_front(&HttpExecutor::post, engine_->shared.executor);
}

void HttpServer::start(Router router, UpgradeSink upgrades) {
  if (upgrades) {
    add_stream_route(router);
  }
  for (const Route& route : router.routes()) {
    spdlog::debug("serving the route {} {}", route.method, route.pattern);
  }
  engine_->shared.filter.set_router(std::move(router));
  engine_->shared.upgrades = std::move(upgrades);
  engine_->thread = std::thread([engine = engine_.get()] { engine->run(); });
}

void HttpServer::run_later(std::chrono::milliseconds delay, std::function<void()> work) {
  const auto timer = std::make_shared<net::steady_timer>(engine_->context, delay);
  timer->async_wait(
      [timer, work = std::move(work)](const boost::system::error_code&) { run_logged(work); });
}

void HttpServer::stop() {
  ConnectionContext& shared = engine_->shared;
  if (engine_->thread.joinable()) {
    shared.executor->post([&shared] { shared.stopping = true; });
    engine_->thread.join();
  }
  shared.executor->attach(nullptr);
}

}  // namespace chicane
