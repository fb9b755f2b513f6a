// Who is connected to the other servers. The directory does not say, so each is asked.
#pragma once

#include "server/fleet/directory.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

struct ServerDrivers {
  DirectoryServer server;
  /// As GET /api/v1/admin/drivers lists them, but each `room` is a qualified name.
  Json drivers = Json::array();
  /// Why it gave no list, if it gave none.
  std::string error;
};

/// The `drivers` of such an answer, or else its error.
Result<Json> drivers_in(const HttpResponse& response);

/// Asks each server of this key that has a room, as the admin who made this request. `then` runs on
/// any thread.
void gather_drivers(Directory& directory, const HttpRequest& admin,
                    std::function<void(std::vector<ServerDrivers>)> then);

}  // namespace chicane
