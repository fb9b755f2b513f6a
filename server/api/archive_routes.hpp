// Results and replays over HTTP. docs/openapi.yaml describes the routes.
#pragma once

#include "server/api/member_authenticator.hpp"
#include "server/archive/archive.hpp"

namespace chicane {

/// The references outlive the router.
void add_archive_routes(Router& router, Archive& archive, MemberAuthenticator& members);

}  // namespace chicane
