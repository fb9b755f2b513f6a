// The calls of the Agones sidecar's HTTP API. Any thread may make them, and they block. A change
// that succeeds has only been queued.
#pragma once

#include <functional>
#include <stop_token>

#include "server/agones/game_server.hpp"

namespace chicane {

class Sidecar {
 public:
  /// On this machine, at `AGONES_SDK_HTTP_PORT`.
  static Result<Sidecar> from_environment();
  explicit Sidecar(int port);

  const std::string& url() const { return url_; }

  Result<GameServer> game_server() const;
  /// Gives the present state, and then each change, until the stream breaks or `stop` is asked.
  Error watch(const std::function<void(GameServer)>& take, const std::stop_token& stop) const;

  /// For `ready`, `allocated` or `ended`.
  Status request(GameServerState state) const;
  Status report_health() const;

  /// With the changes that are still queued, which `GameServer::rooms` lacks.
  Result<AgonesCounter> rooms() const;
  Status add_rooms(std::int64_t difference) const;
  /// Sets the counter's capacity to 0, so that no allocation finds a place here.
  Status withdraw_rooms() const;

 private:
  Status post(std::string_view path) const;
  Status patch_rooms(std::string_view field, std::int64_t value) const;
  std::string rooms_url() const;

  std::string url_;
};

}  // namespace chicane
