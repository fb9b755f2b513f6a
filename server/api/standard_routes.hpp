// The routes that need nothing from the rooms or the stores.
#pragma once

#include <filesystem>

#include "server/http/router.hpp"

namespace chicane {

/// /healthz and /api/v1/openapi.yaml.
void add_standard_routes(Router& router);

/// The browser client, at every path that has no other route. Without an index.html in the
/// folder, `/` is a plain page that says so.
void add_web_routes(Router& router, std::filesystem::path folder);

}  // namespace chicane
