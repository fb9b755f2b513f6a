// Joins a server's locks, bans and leaderboard to the shared database.
#pragma once

#include "server/admin/ban_keeper.hpp"
#include "server/api/member_authenticator.hpp"
#include "server/base/deliveries.hpp"
#include "server/config/config.hpp"
#include "server/database/access_mirror.hpp"
#include "server/http/http_server.hpp"

namespace chicane {

/// They outlive the mirror.
struct AccessParts {
  KnownLocks& locks;
  MemberAuthenticator& members;
  HttpServer& http;
  BanKeeper& bans;
  Leaderboard& leaderboard;
  Deliveries& deliveries;
};

/// Null for a server that shares no database.
Result<std::unique_ptr<AccessMirror>> share_access(const ServerConfig& config,
                                                   const AccessParts& parts);

}  // namespace chicane
