// Which handler answers a request, and how much each route takes from one address.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/base/rate_limit.hpp"
#include "server/http/message.hpp"

namespace chicane {

/// Call it once: now or later, from any thread, even after the server has gone.
using Reply = std::function<void(HttpResponse)>;

/// Runs on the HTTP thread, and so must not block. An exception becomes a 500.
using HttpHandler = std::function<void(HttpRequest, Reply)>;

/// From one address, on one route.
struct RequestRate {
  std::int64_t per_minute = 1200;
  std::int64_t burst = 200;
};

struct RouteOptions {
  std::size_t max_body_bytes = 0;
  RequestRate rate;
  /// For a route that changes something, and asks for no proof. Another site's page is refused.
  bool only_own_pages = false;
};

struct Route {
  std::string method;
  std::string pattern;
  HttpHandler handler;
  RouteOptions options;
};

class Router {
 public:
  /// In `/api/v1/ghosts/{id}`, `{id}` stands for one segment. A last `{name...}` stands for all
  /// the rest, and only where no other pattern fits. Otherwise the first that fits is taken.
  void add(std::string method, std::string pattern, HttpHandler handler, RouteOptions options = {});

  const std::vector<Route>& routes() const { return routes_; }
  /// To put something in front of their handlers.
  std::vector<Route>& routes() { return routes_; }

  struct Match {
    const Route* route = nullptr;
    std::optional<HttpResponse> refusal;  // 404, 405 or 429.
  };

  /// Fills in the request's parameters, and counts it against its address.
  Match match(HttpRequest& request, Instant now);

 private:
  bool admits(const Route& route, const Address& address, Instant now);

  std::vector<Route> routes_;
  std::map<std::pair<std::size_t, Ip>, RateLimit> rates_;  // By route and origin.
  Instant next_sweep_ = Instant::min();
};

}  // namespace chicane
