// The leaderboard over HTTP. docs/openapi.yaml describes the routes.
#pragma once

#include "server/api/member_authenticator.hpp"
#include "server/leaderboard/leaderboard.hpp"

namespace chicane {

/// The references outlive the router.
void add_leaderboard_routes(Router& router, Leaderboard& leaderboard, MemberAuthenticator& members);

}  // namespace chicane
