// What a config file and the flags say, before any track is loaded. docs/config.md has each key.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/log/logging.hpp"
#include "server/net/connection_policy.hpp"
#include "server/registry/room_registry.hpp"
#include "shared/bots/driver/skill.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/net/messages.hpp"
#include "shared/physics/world/damage_names.hpp"
#include "shared/race/endurance_options.hpp"

namespace chicane {

inline constexpr std::int64_t config_version = 1;
inline constexpr std::size_t max_room_tracks = 64;
inline constexpr int highest_port = 65'535;
inline constexpr int max_session_s = 24 * 3600;
inline constexpr int max_grace_s = 7 * 24 * 3600;
inline constexpr int default_laps = 3;

// Each is in the order of its enumeration.
inline constexpr std::array mode_names{name_of(Mode::race), name_of(Mode::time_trial)};
inline constexpr std::array pace_names{name_of(Pace::realtime), name_of(Pace::stepped)};

struct TrackConfig {
  std::string source{default_track_name};  // A built-in name, or a path.
  TrackOptions options;

  bool operator==(const TrackConfig&) const = default;
};

/// A limit of 0 is one that was not given.
struct RoomConfig {
  std::string name = "main";
  std::string mode = "race";
  std::string pace = "realtime";
  std::vector<TrackConfig> tracks{TrackConfig()};
  TrackOptions track_options;  // What each track has, unless it says otherwise.
  std::vector<std::string> cars{std::string(default_car_name)};

  int practice_s = 0;
  int qualifying_s = 0;
  int laps = 0;
  int race_s = 0;

  std::string damage = "full";
  bool abs = true;
  bool tcs = true;
  EnduranceOptions endurance;

  int seats = max_seats;
  int bots = 0;
  int fill_to = 0;
  std::string bot_skill = "pro";
  bool allow_bots = true;
  std::string password_file;
  std::optional<bool> is_public;
  int wait_for = 0;
  std::string start = "auto";
  std::optional<std::uint64_t> seed;
  bool closed = false;

  bool operator==(const RoomConfig&) const = default;
};

struct RoundConfig {
  /// Only its name, its time and its grid.
  RoundRules rules;
  /// Its room with the round's own keys over it. The first track is the round's.
  RoomConfig room;

  bool operator==(const RoundConfig&) const = default;
};

struct ChampionshipConfig {
  /// Without the cars and the rounds.
  ChampionshipRules rules;
  std::string room;
  std::vector<RoundConfig> rounds;
  std::vector<SeasonEntry> entries;
  std::string discord_webhook_file;

  bool operator==(const ChampionshipConfig&) const = default;
};

/// What visitors may ask for. docs/new-rooms.md gives the reasons for the limits.
struct NewRoomsConfig {
  /// The template. Its tracks and cars are those to choose from.
  RoomConfig room;

  int max_rooms = 8;
  int max_rooms_per_address = 2;
  int max_hourly_per_address = 10;
  int max_laps = 20;
  int max_bots = 7;
  int empty_s = 300;

  std::string agones_fleet;  // Empty for none.
  std::string kubernetes_url = "https://kubernetes.default.svc";
  std::string kubernetes_account = "/var/run/secrets/kubernetes.io/serviceaccount";

  bool operator==(const NewRoomsConfig&) const = default;
};

struct ServerConfig {
  /// Empty if there is none.
  std::string file;

  std::string name = "Chicane";
  std::string listen = "127.0.0.1";
  int port = 7240;
  int http_port = 8240;
  std::string public_url;
  std::vector<std::string> trusted_proxies;
  std::string web;

  std::string public_address;  // HOST:PORT of the UDP port, as drivers reach it.
  std::string fleet_address;   // HOST:PORT of the HTTP port, as the other servers reach it.
  bool agones = false;
  int grace_s = 3600;  // Under Agones: from SIGTERM until the process is killed.

  std::string data = "chicane-data";
  std::string data_pool;  // In place of `data`: a folder of data folders, of which it takes one.
  std::string key_file;   // In place of server.key in the data folder.
  std::string database;
  std::optional<std::uint64_t> max_replays_mb;
  std::optional<std::uint64_t> max_ghosts_mb;
  std::optional<std::uint64_t> max_results;
  std::optional<std::uint64_t> min_free_mb;
  std::optional<std::uint64_t> max_daily_mb_per_address;

  std::string admin_token_file;
  std::string bans;
  int max_per_address = static_cast<int>(ConnectionPolicy().max_connections_per_origin);

  int threads = 0;  // For the rooms. 0 is one for each core.
  std::string log_level = "info";
  bool log_json = false;

  bool once = false;
  bool deliver = false;  // It hosts nothing, and stops when the database has all that it holds.
  bool json = false;

  bool no_rooms = false;
  std::vector<RoomConfig> rooms{{}};
  std::vector<ChampionshipConfig> championships;
  std::optional<NewRoomsConfig> new_rooms;

  bool operator==(const ServerConfig&) const = default;
};

/// Paths in the file are taken from its own folder. An error names the file and the line.
Result<ServerConfig> read_config(const std::filesystem::path& file);

}  // namespace chicane
