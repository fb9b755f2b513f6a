#include <array>

#include "server/api/routes.hpp"
#include "server/api/standing_json.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/endurance_text.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

// Each is in the order of its enumeration.
constexpr std::array<std::string_view, 4> hold_names{"none", "drivers", "ready", "admin"};
constexpr std::array<std::string_view, 6> season_hold_names{"none",      "schedule",  "grid",
                                                            "recording", "elsewhere", "finished"};
constexpr std::array<std::string_view, 4> phase_names{"countdown", "racing", "chequered_flag",
                                                      "over"};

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

Json tracks_json(const RoomDefinition& room) {
  Json tracks = Json::array();
  for (const ContentFile& track : room.tracks) {
    const double length_m = room.settings.tracks[tracks.size()]->length_m();
    tracks.push_back({{"name", track.name}, {"id", track.id}, {"length_m", length_m}});
  }
  return tracks;
}

Json cars_json(const RoomDefinition& room) {
  Json cars = Json::array();
  for (const ContentFile& car : room.cars) {
    cars.push_back({{"name", car.name}, {"id", car.id}});
  }
  return cars;
}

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

std::string_view hold_name(const RoomView& view) {
  return view.season_hold != SeasonHold::none
             ? season_hold_names[static_cast<std::size_t>(view.season_hold)]
             : hold_names[static_cast<std::size_t>(view.roster.hold)];
}

Json room_json(const RegisteredRoom& registered, const Viewer& viewer) {
  const std::shared_ptr<const RoomStatus> status = registered.status->get();
  const RoomSettings& room = status->definition->settings;
  if (!registered.is_shown_to(viewer)) {
    return {{"name", room.name}, {"has_password", true}};
  }
  const RoomView& view = status->view;
  const Json tracks = tracks_json(*status->definition);
  const RaceSettings& session = view.session;
  const SessionProgress progress = view.progress.value_or(SessionProgress{});
  Json json{
      {"name", room.name},
      {"mode", name_of(room.mode)},
      {"pace", name_of(room.pace)},
      {"has_password", !registered.settings().password.empty()},
      {"allow_bots", room.admits_bots},
      {"seats", capacity_of(room)},
      {"track", tracks[view.track]},
      {"tracks", tracks},
      {"cars", cars_json(*status->definition)},
      {"session", room.mode == Mode::race ? name_of(session.kind) : name_of(room.mode)},
      {"under_way", view.roster.under_way},
      {"hold", hold_name(view)},
      {"session_id", view.session_id.empty() ? Json() : Json(view.session_id)},
      {"paused", view.paused},
      {"paused_by_admin", view.paused_by_admin},
      {"championship", view.fixture ? Json(view.fixture->championship) : Json()},
      {"round", view.fixture ? Json(view.fixture->round) : Json()},
      {"closed", room.entrants_only},
      {"phase",
       view.progress ? Json(phase_names[static_cast<std::size_t>(progress.phase)]) : Json()},
      {"time_left_s", progress.time_left_us ? Json(to_seconds(*progress.time_left_us)) : Json()},
      {"laps_left", progress.laps_left ? Json(*progress.laps_left) : Json()},
      {"ends_in_s", progress.estimated_to_go_us
                        ? Json(std::round(to_seconds(*progress.estimated_to_go_us)))
                        : Json()},
      {"safety_car", name_of(progress.safety_car)},
      {"gives_way", view.gives_way},
      {"wait_for", room.wait_for},
      {"physics_revision", revision_of(room)},
      {"endurance", endurance_json(endurance_of(room, view.fixture ? &*view.fixture : nullptr))},
      {"spectators", view.roster.spectators},
      {"drivers", drivers_json(room, view.roster)},
      {"standings",
       standings_json(view.placings, room,
                      room.mode == Mode::race ? session.kind : SessionKind::practice)}};
  json.update(settings_json(room.world));
  json.update(limits_json(session));
  return json;
}

HttpResponse rooms_response(const RoomList& list, const HttpRequest& /*request*/,
                            const Viewer& viewer) {
  Json rooms = Json::array();
  for (const RegisteredRoom& room : list.rooms) {
    rooms.push_back(room_json(room, viewer));
  }
  return json_response({{"rooms", std::move(rooms)}});
}

HttpResponse room_response(const RoomList& list, const HttpRequest& request, const Viewer& viewer) {
  const std::string& name = request.parameters.at("name");
  const RegisteredRoom* room = list.find(name);
  return room != nullptr ? json_response(room_json(*room, viewer))
                         : error_response(404, "there is no room " + excerpt(name));
}

}  // namespace

void add_room_routes(Router& router, const ServerInfo& server, const RoomRegistry& rooms,
                     MemberAuthenticator& members) {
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
  get("/api/v1/rooms", rooms_response);
  get("/api/v1/rooms/{name}", room_response);
  get("/api/v1/content/{id}", content_response);
}

}  // namespace chicane
