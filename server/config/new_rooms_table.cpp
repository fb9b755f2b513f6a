#include <algorithm>

#include "server/config/config_keys.hpp"
#include "shared/io/url.hpp"
#include "shared/race/race.hpp"

namespace chicane {
namespace {

constexpr int most_rooms_of_an_address = 10'000;

/// A limit that is not given makes room for the template's own value.
void read_ceiling(const ConfigKeys& keys, std::string_view key, int& field, int least, int most) {
  field = std::max(field, least);
  keys.number(key, field, least, most);
}

void read_kubernetes(const ConfigKeys& keys, NewRoomsConfig& config) {
  keys.text("agones_fleet", config.agones_fleet);
  keys.text("kubernetes_url", config.kubernetes_url);
  keys.path("kubernetes_account", config.kubernetes_account);
  const std::optional<HttpUrl> url = parse_http_url(config.kubernetes_url);
  if (!url || url->scheme != "https") {
    keys.table.refuse("kubernetes_url", fmt::format("is {}; expected an https:// URL",
                                                    excerpt(config.kubernetes_url)));
  }
}

}  // namespace

NewRoomsConfig read_new_rooms(const ConfigKeys& keys) {
  for (const std::string_view key : {"name", "password_file", "public", "closed"}) {
    if (keys.table.has(key)) {
      keys.table.refuse(key, "is only for a [[room]]; visitors name and lock their own rooms");
    }
  }
  NewRoomsConfig config{.room = read_room(keys)};
  const RoomConfig& room = config.room;
  keys.number("max_rooms", config.max_rooms, 1, max_rooms);
  keys.number("max_rooms_per_address", config.max_rooms_per_address, 1, most_rooms_of_an_address);
  keys.number("max_hourly_per_address", config.max_hourly_per_address, 1, most_rooms_of_an_address);
  read_ceiling(keys, "max_laps", config.max_laps, std::max(room.laps, 1), max_race_laps);
  read_ceiling(keys, "max_bots", config.max_bots, room.bots, max_seats);
  keys.number("empty_s", config.empty_s, 1, max_session_s);
  read_kubernetes(keys, config);
  return config;
}

}  // namespace chicane
