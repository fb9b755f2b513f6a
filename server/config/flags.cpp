#include "server/config/flags.hpp"

#include <cstdlib>

#include "server/config/endurance_keys.hpp"
#include "shared/race/race.hpp"

namespace chicane {
namespace {

std::vector<std::string> choices_of(std::span<const std::string_view> names) {
  return {names.begin(), names.end()};
}

/// Copies a flag's value, if the flag was given.
struct FlagOverrides {
  const Command& program;

  template <class T>
  void operator()(const std::string& flag, T& field, const T& value) const {
    if (program.has(flag)) {
      field = value;
    }
  }
};

}  // namespace

void ServerFlags::declare_room(Command& program) {
  add_track_flags(program, content_);
  add_car_flag(program, content_);
  program.choice("--mode", room_.mode, choices_of(mode_names),
                 "In a time trial, each driver laps alone");
  program.number("--laps", room_.laps, 1, max_race_laps,
                 "The length of a race. A time trial without this or --once is endless");
  program.number("--seed", seed_, 0, 0x1p64, "Repeats a stepped session exactly");
  program.number("--bots", room_.bots, 0, max_seats, "Built-in drivers inside the server");
  program.choice("--bot-skill", room_.bot_skill, choices_of(skill_names), "How good those are");
  program.number("--wait-for", room_.wait_for, 0, max_seats,
                 "Start when this many remote drivers are connected");
  program.choice("--pace", room_.pace, choices_of(pace_names),
                 "Stepped goes as fast as the drivers answer");
  program.text("--password-file", room_.password_file, "A file that holds the room's password");
}

void ServerFlags::declare_endurance(Command& program) {
  program.number("--fuel-rate", fuel_rate_, 0, max_use_rate,
                 "Fuel burns at this multiple of the real rate; 0 is no fuel");
  program.number("--wear-rate", wear_rate_, 0, max_use_rate, "The same for the wear of tyres");
  program.number("--stops", stops_, 0, max_mandatory_stops,
                 "Pit stops that each car must make in a race");
  program.text("--rain", rain_, "none, random, or SECONDS:RAIN points such as 0:0,600:0.8");
}

void ServerFlags::declare_fleet(Command& program) {
  program.text("--key-file", server_.key_file, "The server's secret key, which a fleet shares");
  program.flag("--no-rooms", server_.no_rooms, "Start with no room of its own");
  program.text("--public-address", server_.public_address,
               "HOST:PORT at which drivers reach the UDP port");
  program.text("--fleet-address", server_.fleet_address,
               "HOST:PORT at which the other servers reach the HTTP port");
  program.flag("--agones", server_.agones, "Run as a game server of Agones");
  program.number("--grace-s", server_.grace_s, 1, max_grace_s,
                 "With --agones: the Pod's terminationGracePeriodSeconds");
  program.text("--data-pool", server_.data_pool, "Take a free data folder from this folder");
  program.flag("--deliver", server_.deliver,
               "Give the database all that the data folder holds, then exit");
}

void ServerFlags::declare(Command& program) {
  program.text("--config", server_.file, "A TOML file of rooms and settings; flags override it");
  program.flag("--check", check_, "Check the settings and the files that they name, then exit");
  declare_room(program);
  declare_endurance(program);
  program.text("--listen", server_.listen, "An IP address; 0.0.0.0 or :: lets other machines join");
  program.number("--port", server_.port, 0, highest_port, "The UDP port; 0 picks a free one");
  program.number("--http-port", server_.http_port, 0, highest_port,
                 "The port of the web page and the API; 0 picks a free one");
  program.text("--public-url", server_.public_url, "Where a reverse proxy offers the HTTP port");
  program.texts("--trusted-proxy", server_.trusted_proxies,
                "An address or a range whose X-Forwarded-For is believed; may be repeated");
  program.text("--web", server_.web, "A folder to serve in place of the built page");
  program.text("--data", server_.data, "The folder for keys, results and replays; made if missing");
  program.text("--database", server_.database,
               "A PostgreSQL URL, to share with other servers; or set CHICANE_DATABASE");
  declare_fleet(program);
  program.text("--admin-token-file", server_.admin_token_file,
               "A file that holds the admins' token; or set CHICANE_ADMIN_TOKEN");
  program.text("--bans", server_.bans, "The keys and addresses to turn away (bans.txt in --data)");
  program.number("--max-per-address", server_.max_per_address, 1,
                 static_cast<double>(ConnectionPolicy().max_connections),
                 "Connections from one IP address");
  program.choice("--log-level", server_.log_level, choices_of(log_level_names),
                 "The least that is logged");
  program.flag("--log-json", server_.log_json, "Log one JSON object a line");
  program.flag("--once", server_.once, "Run one race, weekend or time trial, then exit");
  program.flag("--json", server_.json, "Print one JSON object for each event");
  program.example("chicane-server --bots 5 --laps 2");
  program.example("chicane-server --config league.toml --listen 0.0.0.0");
  program.example("chicane-server --mode time-trial --pace stepped --wait-for 1 --once --json");
}

Status ServerFlags::apply(const Command& program, RoomConfig& room) const {
  const FlagOverrides take{program};
  take("--track", room.tracks, {{content_.track, room.track_options}});
  const TrackOptions& given = content_.track_options;
  for (auto& [source, options] : room.tracks) {
    take("--circuit", options.circuit, given.circuit);
    take("--track-right", options.right_edge, given.right_edge);
    take("--track-width-m", options.width_m, given.width_m);
    take("--track-replace-widths", options.replace_widths, given.replace_widths);
    take("--track-scale", options.scale, given.scale);
    take("--track-start-m", options.start_m, given.start_m);
    take("--track-reverse", options.reverse, given.reverse);
    take("--track-name", options.name, given.name);
    take("--track-pit-side", options.pit_side, given.pit_side);
    take("--track-pit-entry-m", options.pit_entry_m, given.pit_entry_m);
    take("--track-pit-exit-m", options.pit_exit_m, given.pit_exit_m);
    take("--track-pit-limit-kph", options.pit_limit_kph, given.pit_limit_kph);
  }
  take("--car", room.cars, {content_.car});
  take("--mode", room.mode, room_.mode);
  take("--laps", room.laps, room_.laps);
  take("--laps", room.race_s, 0);
  take("--seed", room.seed, {seed_});
  take("--bots", room.bots, room_.bots);
  take("--bot-skill", room.bot_skill, room_.bot_skill);
  take("--wait-for", room.wait_for, room_.wait_for);
  take("--pace", room.pace, room_.pace);
  take("--password-file", room.password_file, room_.password_file);
  EnduranceOptions& endurance = room.endurance;
  take("--fuel-rate", endurance.fuel_rate, static_cast<float>(fuel_rate_));
  take("--wear-rate", endurance.wear_rate, static_cast<float>(wear_rate_));
  take("--stops", endurance.stops, static_cast<std::uint32_t>(stops_));
  return program.has("--rain") ? parse_rain(rain_, endurance) : Status();
}

Result<ServerConfig> ServerFlags::config(const Command& program) const {
  Result<ServerConfig> read = server_.file.empty() ? ServerConfig() : read_config(server_.file);
  CHICANE_TRY(read);
  ServerConfig& config = *read;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  if (const char* url = std::getenv("CHICANE_DATABASE"); url != nullptr && *url != '\0') {
    config.database = url;
  }
  const FlagOverrides take{program};
  take("--listen", config.listen, server_.listen);
  take("--port", config.port, server_.port);
  take("--http-port", config.http_port, server_.http_port);
  take("--public-url", config.public_url, server_.public_url);
  take("--trusted-proxy", config.trusted_proxies, server_.trusted_proxies);
  take("--web", config.web, server_.web);
  take("--data", config.data, server_.data);
  take("--database", config.database, server_.database);
  take("--admin-token-file", config.admin_token_file, server_.admin_token_file);
  take("--bans", config.bans, server_.bans);
  take("--max-per-address", config.max_per_address, server_.max_per_address);
  take("--log-level", config.log_level, server_.log_level);
  take("--log-json", config.log_json, server_.log_json);
  take("--key-file", config.key_file, server_.key_file);
  take("--no-rooms", config.no_rooms, server_.no_rooms);
  take("--public-address", config.public_address, server_.public_address);
  take("--fleet-address", config.fleet_address, server_.fleet_address);
  take("--grace-s", config.grace_s, server_.grace_s);
  take("--data", config.data_pool, {});
  take("--data-pool", config.data_pool, server_.data_pool);
  config.agones = server_.agones;
  config.deliver = server_.deliver;
  config.once = server_.once;
  config.json = server_.json;
  if (config.no_rooms || config.deliver) {
    config.rooms.clear();
    config.championships.clear();
  }
  if (config.once || config.deliver) {
    config.new_rooms.reset();
  }
  for (RoomConfig& room : config.rooms) {
    CHICANE_TRY(apply(program, room));
  }
  for (ChampionshipConfig& championship : config.championships) {
    for (RoundConfig& round : championship.rounds) {
      CHICANE_TRY(apply(program, round.room));
    }
  }
  return read;
}

}  // namespace chicane
