// The routes by which a server answers for all that share its database.
#pragma once

#include "server/api/member_authenticator.hpp"
#include "server/fleet/room_finder.hpp"
#include "server/fleet/room_summaries.hpp"

namespace chicane {

/// It outlives the router.
struct FleetView {
  using Executor = std::function<void(std::function<void()>)>;

  FleetView(Directory& all, MemberAuthenticator& authenticator, Executor http_executor)
      : directory(all), members(authenticator), executor(std::move(http_executor)) {}

  Directory& directory;
  MemberAuthenticator& members;
  Executor executor;
  RoomSummaries summaries{directory};

  /// Makes a callback for the directory, which does the work on the HTTP thread.
  template <class Work>
  auto on_http_thread(Work work) const {
    return [post = executor, work = std::move(work)](auto found) {
      post([work, found = std::move(found)] { work(found); });
    };
  }
};

/// /api/v1/rooms. `fleet` is null for a server on its own.
void add_room_list_route(Router& router, const RoomRegistry& rooms, MemberAuthenticator& members,
                         FleetView* fleet);

// These come after all other routes, since they go in front of some.
/// Has the hosting server answer for a room, a track or a car. The handler of a route below
/// /api/v1/rooms/{name} then gets the plain `name`, and also `qualified_name`.
void relay_room_routes(Router& router, FleetView& fleet);
/// Has the hosting server carry out the orders about a room or a connected driver.
void relay_admin_routes(Router& router, FleetView& fleet, const std::string& admin_token);
/// Has the hosting server take a report about a running session.
void relay_report_route(Router& router, FleetView& fleet);

/// Passes a WebSocket whose `room` is elsewhere on, and gives the others to `here`.
UpgradeSink relay_upgrades(FleetView& fleet, UpgradeSink here);

}  // namespace chicane
