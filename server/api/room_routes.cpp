#include "server/api/fleet_routes.hpp"
#include "server/api/room_json.hpp"
#include "server/api/routes.hpp"
#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

const ContentFile* find_file(const std::vector<ContentFile>& files, std::string_view id) {
  const auto found = std::ranges::find(files, id, &ContentFile::id);
  return found == files.end() ? nullptr : &*found;
}

std::optional<HttpResponse> download_from(const RoomDefinition& room, std::string_view id) {
  const ContentFile* track = find_file(room.tracks, id);
  const ContentFile* file = track != nullptr ? track : find_file(room.cars, id);
  if (file == nullptr) {
    return std::nullopt;
  }
  return as_download({.type = "application/octet-stream", .body = file->bytes},
                     file->name + (track != nullptr ? ".track" : ".car"));
}

std::optional<HttpResponse> find_download(const RoomList& list, std::string_view id,
                                          const Viewer& viewer) {
  for (const RegisteredRoom& room : list.rooms) {
    for (const auto& definition : {room.definition, room.status->get()->definition}) {
      if (auto download = download_from(*definition, id); download && room.is_shown_to(viewer)) {
        return download;
      }
    }
  }
  return std::nullopt;
}

/// Only what an open room offers may be cached.
HttpResponse content_response(const RoomList& list, const HttpRequest& request,
                              const Viewer& viewer) {
  const std::string id = lower_case(request.parameters.at("id"));
  if (std::optional<HttpResponse> open = find_download(list, id, {})) {
    return as_immutable(*std::move(open));
  }
  return find_download(list, id, viewer)
      .value_or(error_response(404,
                               "this server hosts no track or car with that id; those of a locked "
                               "room need its password"));
}

HttpResponse room_response(const Directory* directory, const RoomList& list,
                           const HttpRequest& request, const Viewer& viewer) {
  const std::string& name = request.parameters.at("name");
  const RegisteredRoom* room = list.find(name);
  if (room == nullptr) {
    return error_response(404, "there is no room " + excerpt(name));
  }
  const Json json = room_json(*room, viewer);
  return json_response(directory != nullptr ? with_host(json, directory->self()) : json);
}

}  // namespace

void add_room_routes(Router& router, const ServerInfo& server, const RoomRegistry& rooms,
                     MemberAuthenticator& members, FleetView* fleet) {
  const auto get = [&](const std::string& pattern, auto respond) {
    const auto handler = [&rooms, respond](const HttpRequest& request, const Viewer& viewer,
                                           const Reply& reply) {
      reply(respond(*rooms.get(), request, viewer));
    };
    router.add("GET", pattern, members.guard(handler));
  };

  router.add("GET", "/api/v1/server", [server, &members](const HttpRequest&, const Reply& reply) {
    reply(json_response({{"name", server.name},
                         {"version", CHICANE_VERSION},
                         {"physics_revision", base_physics_revision},
                         {"protocol_version", protocol_version},
                         {"key", format_hex(server.key)},
                         {"port", server.udp_port},
                         {"url", server.url},
                         {"challenge", members.challenge()}}));
  });
  add_room_list_route(router, rooms, members, fleet);
  get("/api/v1/rooms/{name}",
      std::bind_front(room_response, fleet != nullptr ? &fleet->directory : nullptr));
  get("/api/v1/content/{id}", content_response);
}

}  // namespace chicane
