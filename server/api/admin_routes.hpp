#pragma once

#include <string>

#include "server/admin/admin_service.hpp"
#include "server/http/router.hpp"

namespace chicane {

/// Never, if the server's `token` is empty.
bool is_admin_token(std::string_view token, std::string_view given);

/// Under /api/v1/admin. With an empty token they refuse everybody. The service outlives the router.
void add_admin_routes(Router& router, AdminService& admin, const std::string& token);

}  // namespace chicane
