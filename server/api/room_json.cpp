#include "server/api/room_json.hpp"

#include <array>

#include "server/api/standing_json.hpp"
#include "shared/cli/endurance_text.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/net/room_name.hpp"

namespace chicane {
namespace {

// Each is in the order of its enumeration.
constexpr std::array<std::string_view, 4> hold_names{"none", "drivers", "ready", "admin"};
constexpr std::array<std::string_view, 6> season_hold_names{"none",      "schedule",  "grid",
                                                            "recording", "elsewhere", "finished"};
constexpr std::array<std::string_view, 4> phase_names{"countdown", "racing", "chequered_flag",
                                                      "over"};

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

}  // namespace

Json room_json(const RegisteredRoom& registered, const Viewer& viewer) {
  const std::shared_ptr<const RoomStatus> status = registered.status->get();
  const RoomSettings& room = status->definition->settings;
  if (!registered.is_shown_to(viewer)) {
    return locked_room_json(room.name);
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
      {"draining", view.draining},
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

Json locked_room_json(const std::string& name) {
  return {{"name", name}, {"has_password", true}};
}

Json with_host(Json room, const DirectoryServer& server) {
  if (room.contains("mode")) {
    room["qualified_name"] = RoomName{room.value("name", ""), server.id}.text();
    room["server"] = server.id;
    room["server_name"] = server.name;
    room["address"] = server.public_address;
  }
  return room;
}

std::string room_summary(const RegisteredRoom& registered) {
  Json json = room_json(registered, {.is_admin = true});
  const Json standings = std::exchange(json["standings"], Json::array());
  const auto place_of = [&](const Json& driver) {
    const auto is_it = [&](const Json& line) { return line["name"] == driver["name"]; };
    return std::find_if(standings.begin(), standings.end(), is_it) - standings.begin();
  };
  std::ranges::stable_sort(json["drivers"].get_ref<Json::array_t&>(), {}, place_of);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace chicane
