// What only a room's own server knows is asked of that server.

#include <algorithm>

#include "server/api/fleet_routes.hpp"
#include "server/fleet/server_id.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::string_view room_route_prefix = "/api/v1/rooms/";
constexpr std::string_view room_route_pattern = "/api/v1/rooms/{name}";
constexpr std::string_view content_route_pattern = "/api/v1/content/{id}";

/// That server may be restarting, so a page should try again.
HttpResponse server_is_absent() {
  return error_response(503, "no running server has that id");
}

/// Another server's id stays in the name, so that no room here answers to it.
void answer_for_own_room(const FleetView& fleet, const HttpHandler& handler, HttpRequest request,
                         const Reply& reply) {
  const RoomName name = RoomName::parse(request.parameters.at("name"));
  const std::string id = fleet.directory.id();
  if (name.server.empty() || name.server == id) {
    request.parameters["name"] = name.room;
    request.parameters["qualified_name"] = RoomName{name.room, id}.text();
  } else if (is_server_id(name.server) && request.path.ends_with("/live")) {
    reply(server_is_absent());
    return;
  }
  handler(std::move(request), reply);
}

/// The host cannot tell a challenge of this server's from an old one, so a token is checked here.
void pass_on_for_viewer(FleetView& fleet, const RemoteRoom& room, HttpRequest request,
                        const Reply& reply) {
  request.path.replace(room_route_prefix.size(), request.parameters.at("name").size(),
                       room.qualified_name());
  const auto pass_on = [&fleet, server = room.server](const HttpRequest& checked, const Viewer&,
                                                      const Reply& to) {
    fleet.directory.ask(server, checked, to);
  };
  fleet.members.guard(pass_on)(std::move(request), reply);
}

HttpHandler relaying_room(FleetView& fleet, HttpHandler handler) {
  return [&fleet, handler = std::move(handler)](const HttpRequest& request, const Reply& reply) {
    const auto answer = [&fleet, &handler, request, reply](const std::optional<RemoteRoom>& room) {
      if (room) {
        pass_on_for_viewer(fleet, *room, request, reply);
      } else {
        answer_for_own_room(fleet, handler, request, reply);
      }
    };
    const RoomName name = RoomName::parse(request.parameters.at("name"));
    if (request.is_from_fleet || name.room.empty()) {
      answer(std::nullopt);
    } else {
      find_remote_room(fleet.directory, name, fleet.on_http_thread(answer));
    }
  };
}

/// While the database is away, the summaries that the list has shown tell who has it.
std::optional<DirectoryServer> content_host(FleetView& fleet, DirectoryReading found,
                                            const std::string& id, const Viewer& viewer) {
  const bool must_recall = found.is_stale && found.rows->rooms.empty();
  const std::vector<std::string> known =
      must_recall ? fleet.summaries.with_content(id) : std::vector<std::string>();
  const auto has_it = [&](const DirectoryRoom& room) {
    return !must_recall ||
           std::ranges::binary_search(known, RoomName{room.name, room.server}.text());
  };
  if (!known.empty()) {
    found = fleet.directory.recall(
        [&](const DirectoryRows& rows) { return std::ranges::any_of(rows.rooms, has_it); });
  }
  for (const DirectoryRoom& room : found.rows->rooms) {
    const DirectoryServer& server = found.rows->servers.at(room.server);
    if (has_it(room) && (!room.locked || viewer.may_read(LockedRoom{server.key, room.name}))) {
      return server;
    }
  }
  return std::nullopt;
}

void pass_on_for_content(FleetView& fleet, const HttpResponse& missing, const HttpRequest& request,
                         const Viewer& viewer, const Reply& reply) {
  constexpr std::size_t id_digits = 64;
  const std::string id = lower_case(request.parameters.at("id"));
  if (id.size() != id_digits || id.find_first_not_of("0123456789abcdef") != std::string::npos) {
    reply(missing);
    return;
  }
  const auto query = [id](Transaction& sql, const LiveServers& live) {
    return read_rooms_with_content(sql, live, id);
  };
  const auto pass_on = [&fleet, missing, request, viewer, reply,
                        id](const DirectoryReading& found) {
    if (const std::optional<DirectoryServer> host = content_host(fleet, found, id, viewer)) {
      fleet.directory.ask(*host, request, reply);
    } else {
      reply(missing);
    }
  };
  fleet.directory.read("content " + id, query, fleet.on_http_thread(pass_on));
}

HttpHandler relaying_content(FleetView& fleet, HttpHandler handler) {
  return [&fleet, handler = std::move(handler)](const HttpRequest& request, const Reply& reply) {
    const auto look_further = [&fleet, request, reply](const HttpResponse& own) {
      if (own.status != 404 || request.is_from_fleet) {
        reply(own);
      } else {
        fleet.members.guard(std::bind_front(pass_on_for_content, std::ref(fleet), own))(request,
                                                                                        reply);
      }
    };
    handler(request, fleet.on_http_thread(look_further));
  };
}

}  // namespace

void relay_room_routes(Router& router, FleetView& fleet) {
  for (Route& route : router.routes()) {
    if (route.pattern.starts_with(room_route_pattern)) {
      route.handler = relaying_room(fleet, std::move(route.handler));
    } else if (route.pattern == content_route_pattern) {
      route.handler = relaying_content(fleet, std::move(route.handler));
    }
  }
}

UpgradeSink relay_upgrades(FleetView& fleet, UpgradeSink here) {
  return [&directory = fleet.directory, here = std::move(here)](const Upgrade& upgrade) {
    if (!upgrade.room) {
      here(upgrade);
      return;
    }
    const RoomName name = RoomName::parse(*upgrade.room);
    find_remote_room(directory, name, [&, upgrade, name](const std::optional<RemoteRoom>& room) {
      if (room) {
        directory.pass_stream(room->server, upgrade);
      } else if (name.server.empty() || name.server == directory.id()) {
        here(upgrade);
      } else {
        directory.refuse_stream(upgrade, server_is_absent());
      }
    });
  };
}

}  // namespace chicane
