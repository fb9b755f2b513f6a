#include "server/api/room_routes.hpp"

#include <array>

#include "server/api/standing_json.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/car_id.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

// Each is in the order of its enumeration.
constexpr std::array<std::string_view, 4> hold_names{"none", "drivers", "ready", "admin"};
constexpr std::array<std::string_view, 4> phase_names{"countdown", "racing", "chequered_flag",
                                                      "over"};

bool is_shown(const RoomSettings& room, const Viewer& viewer) {
  return room.password.empty() || viewer.may_read(room.name);
}

/// What never changes, made once.
struct Catalogue {
  struct Offer {
    Json tracks = Json::array();
    Json cars = Json::array();
  };

  struct File {
    HttpResponse response;
    std::vector<const RoomSettings*> rooms;
  };

  std::vector<Offer> offers;            // For each room.
  std::map<std::string, File> content;  // By id.

  std::string add(const RoomSettings& room, const ContentId& id, Bytes bytes,
                  const std::string& file_name) {
    const HttpResponse response{.type = "application/octet-stream",
                                .body = std::make_shared<const Bytes>(std::move(bytes))};
    auto& [digits, file] =
        *content.try_emplace(format_hex(id), File{as_download(response, file_name)}).first;
    file.rooms.push_back(&room);
    return digits;
  }

  void add(const RoomSettings& room) {
    Offer& offer = offers.emplace_back();
    for (const auto& track : room.tracks) {
      const TrackSpec& spec = track->spec();
      offer.tracks.push_back(
          {{"name", spec.name},
           {"id", add(room, track_id(spec), encode_track(spec), spec.name + ".track")},
           {"length_m", track->length_m()}});
    }
    for (const auto& car : room.cars) {
      const CarSpec& spec = car->spec();
      offer.cars.push_back({{"name", spec.name},
                            {"id", add(room, car_id(spec), encode_car(spec), spec.name + ".car")}});
    }
  }

  /// Only what an open room offers may be cached.
  HttpResponse serve(const std::string& id, const Viewer& viewer) const {
    const auto found = content.find(lower_case(id));
    const auto is_shown_to = [&](const Viewer& whom) {
      return found != content.end() && std::ranges::any_of(found->second.rooms, [&](auto* room) {
               return is_shown(*room, whom);
             });
    };
    if (!is_shown_to(viewer)) {
      return error_response(404,
                            "this server hosts no track or car with that id; those of a locked "
                            "room need its password");
    }
    return is_shown_to({}) ? as_immutable(found->second.response) : found->second.response;
  }
};

Json drivers_json(const RoomSettings& room, const message::Roster& roster) {
  Json drivers = Json::array();
  for (const RosterLine& line : roster.lines) {
    if (line.here) {
      drivers.push_back({{"name", line.name},
                         {"bot", line.bot},
                         {"car", room.cars[line.car]->spec().name},
                         {"ready", !line.waiting}});
    }
  }
  return drivers;
}

Json room_json(const RoomSettings& room, const Catalogue::Offer& offer, const RoomView& view) {
  const RaceSettings& session = view.session;
  const SessionProgress progress = view.progress.value_or(SessionProgress{});
  Json json{
      {"name", room.name},
      {"mode", name_of(room.mode)},
      {"pace", name_of(room.pace)},
      {"has_password", !room.password.empty()},
      {"allow_bots", room.admits_bots},
      {"seats", capacity_of(room)},
      {"track", offer.tracks[view.round]},
      {"tracks", offer.tracks},
      {"cars", offer.cars},
      {"session", room.mode == Mode::race ? name_of(session.kind) : name_of(room.mode)},
      {"under_way", view.roster.under_way},
      {"hold", hold_names[static_cast<std::size_t>(view.roster.hold)]},
      {"phase",
       view.progress ? Json(phase_names[static_cast<std::size_t>(progress.phase)]) : Json()},
      {"time_left_s", progress.time_left_us ? Json(to_seconds(*progress.time_left_us)) : Json()},
      {"laps_left", progress.laps_left ? Json(*progress.laps_left) : Json()},
      {"spectators", view.roster.spectators},
      {"drivers", drivers_json(room, view.roster)},
      {"standings", standings_json(view.placings, room)}};
  json.update(settings_json(room.world));
  json.update(limits_json(session));
  return json;
}

}  // namespace

void add_room_routes(Router& router, const ServerInfo& server, const RoomManager& rooms,
                     MemberAuthenticator& members) {
  const auto catalogue = std::make_shared<Catalogue>();
  for (const RoomSettings& room : rooms.settings()) {
    catalogue->add(room);
  }
  const auto describe = [catalogue, &rooms](std::size_t number, const Viewer& viewer) {
    const RoomSettings& room = rooms.settings()[number];
    return is_shown(room, viewer) ? room_json(room, catalogue->offers[number], *rooms.view(number))
                                  : Json{{"name", room.name}, {"has_password", true}};
  };
  const auto get = [&](const std::string& pattern, const auto& respond) {
    router.add("GET", pattern,
               members.guard([respond](const HttpRequest& request, const Viewer& viewer,
                                       const Reply& reply) { reply(respond(request, viewer)); }));
  };

  router.add("GET", "/api/v1/server", [server, &members](const HttpRequest&, const Reply& reply) {
    reply(json_response({{"name", server.name},
                         {"version", CHICANE_VERSION},
                         {"physics_revision", physics_revision},
                         {"protocol_version", protocol_version},
                         {"key", format_hex(server.key)},
                         {"port", server.udp_port},
                         {"url", server.url},
                         {"challenge", members.challenge()}}));
  });
  get("/api/v1/rooms", [describe, &rooms](const HttpRequest&, const Viewer& viewer) {
    Json all = Json::array();
    for (std::size_t room = 0; room < rooms.settings().size(); ++room) {
      all.push_back(describe(room, viewer));
    }
    return json_response({{"rooms", std::move(all)}});
  });
  get("/api/v1/rooms/{name}", [describe, &rooms](const HttpRequest& request, const Viewer& viewer) {
    const std::string& name = request.parameters.at("name");
    const std::optional<std::size_t> room = rooms.find(name);
    return room ? json_response(describe(*room, viewer))
                : error_response(404, "there is no room " + excerpt(name));
  });
  get("/api/v1/content/{id}", [catalogue](const HttpRequest& request, const Viewer& viewer) {
    return catalogue->serve(request.parameters.at("id"), viewer);
  });
}

}  // namespace chicane
