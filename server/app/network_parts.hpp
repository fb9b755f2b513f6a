// The parts of a server that clients and the other servers reach.
#pragma once

#include "server/api/routes.hpp"
#include "server/app/directory_setup.hpp"
#include "server/app/server_setup.hpp"

namespace chicane {

/// Each outlives those after it.
struct NetworkParts {
  /// The metrics outlive it.
  NetworkParts(const ServerSetup& setup, const KeyPair& key, Metrics& metrics);

  /// With `--deliver` it opens no port.
  Status listen(const ServerSetup& setup, const KeyPair& key, Metrics& metrics);

  /// What the server prints when it listens.
  std::string greeting(const ServerSetup& setup) const;

  std::optional<SharedDatabase> shared;
  RoomRegistry registry;
  std::shared_ptr<KnownLocks> locks;
  MemberAuthenticator members;
  std::unique_ptr<HttpServer> http;
  NetworkThread thread;
  Address udp;
  std::unique_ptr<Directory> directory;  // Null without a shared database.
  ServerInfo info;
};

}  // namespace chicane
