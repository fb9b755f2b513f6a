#include <algorithm>
#include <limits>

#include "server/config/endurance_keys.hpp"
#include "shared/race/race.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

constexpr int most_folder_mb = 100'000'000;
constexpr int most_results = 10'000'000;

void read_sessions(const ConfigKeys& keys, RoomConfig& room) {
  keys.number("practice_s", room.practice_s, 1, max_session_s);
  keys.number("qualifying_s", room.qualifying_s, 1, max_session_s);
  keys.number("laps", room.laps, 1, max_race_laps);
  keys.number("race_s", room.race_s, 1, max_session_s);
  keys.choice("start", room.start, start_names);
  for (const std::string_view key : {"practice_s", "qualifying_s", "race_s", "start"}) {
    if (room.mode != "race" && keys.table.has(key)) {
      keys.table.refuse(key, "is only for a room whose mode is \"race\"");
    }
  }
}

void read_tracks(const ConfigKeys& keys, RoomConfig& room) {
  keys.track_options(room.track_options);
  room.tracks.front().options = room.track_options;
  if (!keys.table.has("tracks")) {
    return;
  }
  const std::vector<TomlTable> tables = keys.table.tables_or_texts("tracks", "track");
  if (tables.empty() || tables.size() > max_room_tracks) {
    keys.table.refuse(
        "tracks", fmt::format("has {} names; expected 1 to {}", tables.size(), max_room_tracks));
    return;
  }
  room.tracks.clear();
  for (const TomlTable& table : tables) {
    room.tracks.push_back(ConfigKeys{table, keys.folder}.track(room.track_options));
  }
}

void read_rooms(const ConfigKeys& keys, ServerConfig& config) {
  const std::vector<TomlTable> tables = keys.table.tables("room");
  if (tables.size() > max_rooms) {
    keys.table.refuse("room",
                      fmt::format("has {} rooms; expected at most {}", tables.size(), max_rooms));
  }
  if (tables.empty()) {
    // So that a room's key at the top is told where it belongs.
    read_room({keys.table.blank_table("room"), keys.folder});
  } else {
    config.rooms.clear();
  }
  for (const TomlTable& table : tables) {
    RoomConfig room = read_room({table, keys.folder});
    if (std::ranges::count(config.rooms, room.name, &RoomConfig::name) > 0) {
      table.refuse("name", fmt::format("is {}, as an earlier room's is; expected a name of its own",
                                       excerpt(room.name)));
    }
    config.rooms.push_back(std::move(room));
  }
}

ServerConfig read_server(const ConfigKeys& keys) {
  ServerConfig config;
  keys.table.expect_version(config_version);
  keys.text("name", config.name);
  keys.text("listen", config.listen);
  keys.number("port", config.port, 0, highest_port);
  keys.number("http_port", config.http_port, 0, highest_port);
  keys.text("public_url", config.public_url);
  if (keys.table.has("trusted_proxies")) {
    config.trusted_proxies = keys.table.texts("trusted_proxies");
  }
  keys.path("web", config.web);
  keys.text("public_address", config.public_address);
  keys.text("fleet_address", config.fleet_address);
  keys.number("grace_s", config.grace_s, 1, max_grace_s);
  keys.path("data", config.data);
  keys.path("data_pool", config.data_pool);
  keys.path("key_file", config.key_file);
  keys.text("database", config.database);
  keys.number("max_replays_mb", config.max_replays_mb, 1, most_folder_mb);
  keys.number("max_ghosts_mb", config.max_ghosts_mb, 1, most_folder_mb);
  keys.number("max_results", config.max_results, 1, most_results);
  keys.number("min_free_mb", config.min_free_mb, 0, most_folder_mb);
  keys.number("max_daily_mb_per_address", config.max_daily_mb_per_address, 1, most_folder_mb);
  keys.path("admin_token_file", config.admin_token_file);
  keys.path("bans", config.bans);
  keys.number("max_per_address", config.max_per_address, 1,
              static_cast<std::int64_t>(ConnectionPolicy().max_connections));
  keys.number("threads", config.threads, 1, max_rooms);
  keys.choice("log_level", config.log_level, log_level_names);
  keys.flag("log_json", config.log_json);
  keys.flag("no_rooms", config.no_rooms);
  read_rooms(keys, config);
  read_championships(keys, config);
  if (keys.table.has("new_rooms")) {
    config.new_rooms = read_new_rooms({keys.table.table("new_rooms"), keys.folder});
  }
  return config;
}

Result<ServerConfig> parse_config(const TextFile& text, const std::filesystem::path& folder) {
  const Result<TomlTable> table = TomlTable::parse(text);
  CHICANE_TRY(table);
  ServerConfig config = read_server({*table, folder});
  const Status finished = table->finish();
  return finished ? Result<ServerConfig>(std::move(config)) : finished.error();
}

}  // namespace

RoomConfig read_room(const ConfigKeys& keys) {
  RoomConfig room;
  keys.short_name(room.name);
  keys.choice("mode", room.mode, mode_names);
  keys.choice("pace", room.pace, pace_names);
  read_tracks(keys, room);
  keys.content("cars", room.cars, max_models, builtin_car_names());
  read_sessions(keys, room);
  keys.choice("damage", room.damage, damage_names);
  keys.flag("abs", room.abs);
  keys.flag("tcs", room.tcs);
  read_endurance(keys, room);
  keys.number("seats", room.seats, 1, max_seats);
  keys.number("bots", room.bots, 0, max_seats);
  keys.number("fill_to", room.fill_to, 0, max_seats);
  keys.choice("bot_skill", room.bot_skill, skill_names);
  keys.flag("allow_bots", room.allow_bots);
  keys.path("password_file", room.password_file);
  if (keys.table.has("public")) {
    room.is_public = keys.table.boolean("public", false);
  }
  keys.flag("closed", room.closed);
  keys.number("wait_for", room.wait_for, 0, max_seats);
  keys.number("seed", room.seed, 0, std::numeric_limits<std::int64_t>::max());
  return room;
}

Result<ServerConfig> read_config(const std::filesystem::path& file) {
  const Result<TextFile> text = read_text_file(file, max_toml_bytes);
  CHICANE_TRY(text);
  Result<ServerConfig> config = within(file.string(), parse_config(*text, file.parent_path()));
  CHICANE_TRY(config);
  config->file = file.string();
  return config;
}

}  // namespace chicane
