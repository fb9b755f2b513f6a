
#include "server/api/routes.hpp"
#include "server/base/storage_budget.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/metrics/metrics.hpp"
#include "server/runtime/room_manager.hpp"

namespace chicane {
namespace {

HttpResponse metrics_response(const Monitored& server, const Viewer& viewer) {
  const std::shared_ptr<const RoomList> list = server.rooms.get();
  std::vector<std::string> shown;
  for (const RegisteredRoom& room : list->rooms) {
    if (room.is_shown_to(viewer)) {
      shown.push_back(room.settings().name);
    }
  }
  return text_response("text/plain; version=0.0.4; charset=utf-8", server.metrics.text(shown));
}

HttpResponse readiness_response(const Monitored& server) {
  if (server.running.is_draining()) {
    return error_response(503, "the server is being retired");
  }
  if (!server.leaderboard.is_database_up()) {
    return error_response(503, "the database is unavailable; the log has the cause");
  }
  const Status disk = server.budget.check_disk();
  return disk ? text_response("text/plain; charset=utf-8", "ok\n")
              : error_response(503, disk.error().message);
}

}  // namespace

void add_monitoring_routes(Router& router, const Monitored& server) {
  router.add(
      "GET", "/metrics",
      server.members.guard([server](const HttpRequest&, const Viewer& viewer, const Reply& reply) {
        reply(metrics_response(server, viewer));
      }),
      {.rate = {.per_minute = 120, .burst = 60}});
  router.add("GET", "/readyz", [server](const HttpRequest&, const Reply& reply) {
    reply(readiness_response(server));
  });
}

}  // namespace chicane
