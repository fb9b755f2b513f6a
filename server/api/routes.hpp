// Every HTTP route, by subject. docs/openapi.yaml describes them. What these functions are given by
// reference outlives the router.
#pragma once

#include <filesystem>
#include <string>

#include "server/api/member_authenticator.hpp"

namespace chicane {

class AdminService;
class Archive;
class Broadcasts;
class Inbox;
class Leaderboard;
class League;
class Metrics;
class RoomManager;
class StorageBudget;
struct FleetView;

struct ServerInfo {
  std::string name;
  PublicKey key{};
  std::uint16_t udp_port = 0;
  std::string url;
};

struct Monitored {
  const Metrics& metrics;
  const RoomRegistry& rooms;
  const Leaderboard& leaderboard;
  const StorageBudget& budget;
  MemberAuthenticator& members;
  const RoomManager& running;
};

struct InboxParts {
  Inbox& inbox;
  const League& league;
  const RoomRegistry& rooms;
  Archive& archive;
  MemberAuthenticator& members;
};

/// /healthz and /api/v1/openapi.yaml.
void add_standard_routes(Router& router);
/// /metrics and /readyz.
void add_monitoring_routes(Router& router, const Monitored& server);
/// /api/v1/server, /api/v1/rooms and /api/v1/content. `fleet` is null for a server on its own.
void add_room_routes(Router& router, const ServerInfo& server, const RoomRegistry& rooms,
                     MemberAuthenticator& members, FleetView* fleet);
/// /api/v1/rooms/ROOM/live, and its pieces.
void add_broadcast_routes(Router& router, Broadcasts& broadcasts, const RoomRegistry& rooms,
                          MemberAuthenticator& members);
void add_archive_routes(Router& router, Archive& archive, MemberAuthenticator& members);
// These two come before `add_archive_routes`, whose route for tables fits their paths too.
/// The list of results, the choices for its filters, and a session's context.
void add_catalogue_routes(Router& router, Archive& archive, const League& league,
                          const RoomRegistry& rooms, MemberAuthenticator& members);
void add_assetto_corsa_route(Router& router, Archive& archive, const League& league,
                             const RoomRegistry& rooms, MemberAuthenticator& members);
void add_leaderboard_routes(Router& router, Leaderboard& leaderboard, MemberAuthenticator& members);
/// Championships, calendars, drivers and ledgers.
void add_league_routes(Router& router, const ServerInfo& server, const League& league,
                       const RoomRegistry& rooms, MemberAuthenticator& members);
/// Sign-ups and reports.
void add_inbox_routes(Router& router, const InboxParts& parts);
/// With an empty token they refuse everybody.
void add_admin_routes(Router& router, AdminService& admin, const std::string& token);
/// The browser client, at every path that has no other route. Without an index.html in the
/// folder, `/` is a plain page that says so.
void add_web_routes(Router& router, std::filesystem::path folder);

// Each is the same for what is private as for what is not there.
HttpResponse no_such_championship();
/// `what` is such as `is no replay`.
HttpResponse no_such_stored(std::string_view what);

/// An error becomes a 503 with Retry-After.
HttpResponse or_try_again(Result<HttpResponse> response);
HttpResponse archive_is_busy();

}  // namespace chicane
