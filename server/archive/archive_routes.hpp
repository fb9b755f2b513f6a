// Results and replays over HTTP. docs/openapi.yaml describes the routes.
#pragma once

#include "server/access/member_check.hpp"
#include "server/archive/archive.hpp"

namespace chicane {

/// The references outlive the router.
void add_archive_routes(Router& router, Archive& archive, MemberCheck& members);

}  // namespace chicane
