#include "server/on_demand/room_offer.hpp"

#include <algorithm>
#include <set>

#include "server/config/load_rooms.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

Result<RoomOffer> checked_offer(NewRoomsConfig config) {
  // Else its house drivers would race, and store replays, before anybody has come.
  config.room.wait_for = std::max(config.room.wait_for, 1);
  Result<RoomSettings> room = load_lone_room(config.room);
  CHICANE_TRY(room);
  std::set<std::string> names;
  for (const auto& track : room->tracks) {
    if (!names.insert(track->spec().name).second) {
      return fail("two tracks are called {}; expected a track_name of its own for each",
                  excerpt(track->spec().name));
    }
  }
  return RoomOffer{std::move(config), *std::move(room)};
}

}  // namespace

int RoomOffer::race_laps() const {
  const bool has_length = config.room.laps > 0 || config.room.race_s > 0;
  return has_length ? config.room.laps : std::min(default_laps, config.max_laps);
}

int RoomOffer::max_bots() const {
  RoomSettings race = room;
  race.mode = Mode::race;
  const int places = static_cast<int>(capacity_of(race)) - config.room.wait_for;
  return std::clamp(places, 0, config.max_bots);
}

Result<std::shared_ptr<const RoomOffer>> load_offer(const ServerConfig& server) {
  if (!server.new_rooms) {
    return std::shared_ptr<const RoomOffer>();
  }
  if (!server.new_rooms->agones_fleet.empty() && !server.agones && server.database.empty()) {
    return fail("{}: new_rooms.agones_fleet needs the fleet's database; give --database",
                server.file);
  }
  Result<RoomOffer> offer = within(server.file + ": new_rooms", checked_offer(*server.new_rooms));
  CHICANE_TRY(offer);
  return std::make_shared<const RoomOffer>(*std::move(offer));
}

Json offer_json(const RoomOffer& offer) {
  Json tracks = Json::array();
  for (const auto& track : offer.room.tracks) {
    tracks.push_back({{"name", track->spec().name}, {"length_m", track->length_m()}});
  }
  Json cars = Json::array();
  for (const auto& car : offer.room.cars) {
    cars.push_back({{"name", car->spec().name}});
  }
  const RoomConfig& room = offer.config.room;
  return {{"tracks", std::move(tracks)},
          {"cars", std::move(cars)},
          {"mode", room.mode},
          {"laps", offer.race_laps() > 0 ? Json(offer.race_laps()) : Json()},
          {"max_laps", offer.config.max_laps},
          {"bots", std::min(std::max(room.bots, room.fill_to - 1), offer.max_bots())},
          {"max_bots", offer.max_bots()},
          {"empty_s", offer.config.empty_s}};
}

}  // namespace chicane
