// A server's HTTP API, as anyone sees it or as the member of a locked room does.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "client/cli/server_answer.hpp"
#include "shared/cli/command_line.hpp"
#include "shared/io/url.hpp"

namespace chicane {

struct ServerFlags {
  std::string url;
  std::string password_file;
};

/// The address, and `--password-file`.
void add_server_flags(Command& command, ServerFlags& flags);

struct ApiRoute {
  std::vector<std::string> segments;  // Those after /api/v1.
  UrlQuery query;
};

/// Whether the user gave a URL, and not just `HOST:PORT`, which stands for plain HTTP.
bool names_scheme(std::string_view server);

/// `server` is `HOST:PORT`, or a URL with or without a path prefix.
Result<std::string> api_url(std::string_view server, ApiRoute route);

class ServerApi {
 public:
  /// Reads the password, and asks nothing of the server yet.
  explicit ServerApi(const ServerFlags& flags);

  const std::string& address() const { return address_; }

  /// From now on a GET that is answered 429 or 503 is sent again, after as long as the server asks.
  /// `on_wait` is told before each wait.
  void wait_when_busy(std::function<void(std::chrono::seconds)> on_wait) {
    on_wait_ = std::move(on_wait);
  }

  Result<Fetched> get(const ApiRoute& route, FetchOptions options = {});
  Result<Fetched> post(const ApiRoute& route, std::string_view type, ByteView body);

 private:
  Status renew_token();
  Result<Fetched> until_served(const std::function<Result<Fetched>()>& ask) const;

  std::string address_;
  std::string password_;
  std::string token_;
  std::chrono::steady_clock::time_point renew_at_;
  std::function<void(std::chrono::seconds)> on_wait_;
};

}  // namespace chicane
