// Only a running session's own server knows who drives in it, so a report about one goes there.

#include <algorithm>

#include "server/api/fleet_routes.hpp"
#include "server/archive/archive_names.hpp"

namespace chicane {
namespace {

void pass_report_on(Directory& directory, const HttpResponse& missing, const HttpRequest& request,
                    const Reply& reply) {
  const std::string& id = request.parameters.at("id");
  const auto query = [id](Transaction& sql, const LiveServers& live) {
    return read_room_running(sql, live, id);
  };
  directory.read("session " + id, query, [=, &directory](const DirectoryReading& found) {
    if (found.rows->rooms.empty()) {
      reply(missing);
    } else {
      directory.ask(found.rows->servers.at(found.rows->rooms.front().server), request, reply);
    }
  });
}

}  // namespace

void relay_report_route(Router& router, FleetView& fleet) {
  Route& route = *std::ranges::find(router.routes(), "/api/v1/reports/{id}", &Route::pattern);
  route.handler = [&fleet, here = route.handler](const HttpRequest& request, const Reply& reply) {
    const auto look_further = [&fleet, request, reply](const HttpResponse& own) {
      if (own.status != 404 || request.is_from_fleet ||
          !is_archive_id(request.parameters.at("id"))) {
        reply(own);
      } else {
        pass_report_on(fleet.directory, own, request, reply);
      }
    };
    here(request, fleet.on_http_thread(look_further));
  };
}

}  // namespace chicane
