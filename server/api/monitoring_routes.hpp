#pragma once

#include <string>

#include "server/api/member_authenticator.hpp"
#include "server/base/storage_budget.hpp"
#include "server/leaderboard/leaderboard.hpp"

namespace chicane {

/// The references outlive the router.
struct Monitored {
  const Metrics& metrics;
  const RoomRegistry& rooms;
  const Leaderboard& leaderboard;
  const StorageBudget& budget;
  MemberAuthenticator& members;
  std::string admin_token;
};

/// /metrics and /readyz.
void add_monitoring_routes(Router& router, const Monitored& server);

}  // namespace chicane
