#include "server/app/server_setup.hpp"

#include <fmt/format.h>

#include "server/access/ban_file.hpp"
#include "server/access/room_locks.hpp"
#include "server/config/endurance_races.hpp"
#include "server/config/load_rooms.hpp"
#include "server/database/connection.hpp"
#include "server/fleet/addresses.hpp"
#include "server/league/inbox.hpp"
#include "server/league/season_config.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/passwords.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// A setting may have come from its flag, or from the file.
Error in_setting(const ServerConfig& config, std::string_view flag, std::string_view key,
                 const Error& error) {
  return within(config.file.empty() ? std::string(flag)
                                    : fmt::format("{}, or {} in {}", flag, key, config.file),
                error);
}

Status read_addresses(ServerSetup& setup) {
  const ServerConfig& config = setup.config;
  const Result<Address> address =
      parse_address(config.listen, static_cast<std::uint16_t>(config.port));
  if (!address) {
    return in_setting(config, "--listen", "listen", address.error());
  }
  setup.udp_address = setup.site.listen = *address;
  setup.site.listen.port = static_cast<std::uint16_t>(config.http_port);
  if (!config.public_url.empty()) {
    const Result<PublicUrl> url = parse_public_url(config.public_url);
    if (!url) {
      return in_setting(config, "--public-url", "public_url", url.error());
    }
    setup.site.public_url = *url;
  }
  for (const std::string& proxy : config.trusted_proxies) {
    const Result<IpRange> range = parse_ip_range(proxy);
    if (!range) {
      return in_setting(config, "--trusted-proxy", "trusted_proxies", range.error());
    }
    setup.site.trusted_proxies.push_back(*range);
  }
  if (const Status fit = check_advertised_address(config.public_address); !fit) {
    return in_setting(config, "--public-address", "public_address", fit.error());
  }
  if (const Status fit = check_advertised_address(config.fleet_address); !fit) {
    return in_setting(config, "--fleet-address", "fleet_address", fit.error());
  }
  return {};
}

/// That release noted neither its public key nor which of its sessions were private.
bool is_from_first_release(const std::filesystem::path& data) {
  const auto has_files = [&](std::string_view name) {
    std::error_code missing;
    return !std::filesystem::is_empty(data / name, missing) && !missing;
  };
  std::error_code missing;
  const bool has_public_key =
      std::filesystem::file_size(data / "server.pub", missing) >= 2 * sizeof(PublicKey) && !missing;
  return !has_public_key && !has_files("sessions") &&
         std::ranges::any_of(std::array{"results", "replays", "ghosts", "spool"}, has_files);
}

Status check_storage(ServerSetup& setup) {
  const ServerConfig& config = setup.config;
  if (config.rooms.empty() && is_from_first_release(config.data)) {
    return fail(
        "{} is from the first release, and only its rooms tell what in it is private; start the "
        "server once with its rooms",
        config.data);
  }
  if (const Status url = config.database.empty() ? Status() : check_postgres_url(config.database);
      !url) {
    return in_setting(config, "--database", "database", url.error());
  }
  if (std::error_code error; std::filesystem::is_regular_file(config.data, error)) {
    return in_setting(config, "--data", "data",
                      fail("{} is a file; expected a folder", config.data));
  }
  return {};
}

Status check_key_file(ServerSetup& setup) {
  const ServerConfig& config = setup.config;
  if (config.key_file.empty()) {
    return {};
  }
  const Result<KeyPair> key = load_key(config.key_file);
  return key ? Status()
             : in_setting(config, "--key-file", "key_file",
                          fail("{}; 'chicane key make FILE' makes a key", key.error().message));
}

Status read_admin_token(ServerSetup& setup) {
  const ServerConfig& config = setup.config;
  const Result<std::string> token = load_admin_token(config.admin_token_file);
  CHICANE_TRY(token);
  setup.admin_token = *token;
  return check_admin_exists(config, *token);
}

/// The server reads these files again once it has the folder to itself.
Status check_league(const ServerSetup& setup) {
  const Result<Ledgers> ledgers = load_ledgers(setup.config.data);
  CHICANE_TRY(ledgers);
  CHICANE_TRY(load_inbox(setup.config.data));
  for (const RoomSettings& room : setup.rooms.settings) {
    CHICANE_TRY(within(setup.config.file, statements_for(room, *ledgers)));
  }
  return {};
}

Status read_policy(ServerSetup& setup) {
  const ServerConfig& config = setup.config;
  setup.ban_file = config.bans.empty() ? std::filesystem::path(config.data) / "bans.txt"
                                       : std::filesystem::path(config.bans);
  // A misspelt name must not let everybody in.
  if (std::error_code error; !config.bans.empty() && !exists(setup.ban_file, error)) {
    return fail("{}: there is no such file of bans; an empty one will do", config.bans);
  }
  const Result<BanFile> bans = BanFile::read(setup.ban_file);
  CHICANE_TRY(bans);
  setup.policy = {.bans = bans->bans(),
                  .max_connections_per_origin = static_cast<std::size_t>(config.max_per_address)};
  return {};
}

/// Beside the program's own folder: in a build, or in an installation.
Status find_web_folder(ServerSetup& setup) {
  std::error_code error;
  if (!setup.config.web.empty()) {
    setup.web_folder = setup.config.web;
    return is_directory(setup.web_folder, error)
               ? Status()
               : in_setting(setup.config, "--web", "web",
                            fail("{} is no folder", setup.config.web));
  }
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path();
  const std::filesystem::path installed = prefix / "share" / "chicane" / "web";
  setup.web_folder = is_directory(installed, error) ? installed : prefix / "web";
  return {};
}

template <class Items, class Name>
std::string list_of(const Items& items, Name name_of_item) {
  std::string text;
  for (const auto& item : items) {
    text += (text.empty() ? "" : ", ") + name_of_item(item);
  }
  return printable(text);
}

}  // namespace

Status check_admin_exists(const ServerConfig& config, std::string_view token) {
  for (const RoomConfig& room : config.rooms) {
    if (room.start == "admin" && token.empty()) {
      return fail("room '{}' waits for an admin, but there is no admin token", room.name);
    }
  }
  if (config.new_rooms && config.new_rooms->room.start == "admin" && token.empty()) {
    return fail("new rooms wait for an admin, but there is no admin token");
  }
  for (const ChampionshipConfig& championship : config.championships) {
    for (const RoundConfig& round : championship.rounds) {
      if ((round.room.start == "admin" || round.rules.grid == GridRule::admin) && token.empty()) {
        return fail("championship '{}' waits for an admin, but there is no admin token",
                    championship.rules.name);
      }
    }
  }
  return {};
}

Result<ServerSetup> prepare_server(ServerConfig config) {
  ServerSetup setup{.config = std::move(config)};
  for (const auto step : {read_addresses, check_storage, check_key_file, read_admin_token,
                          read_policy, find_web_folder}) {
    CHICANE_TRY(step(setup));
  }
  Result<std::vector<RoomLock>> locks = load_room_locks(setup.config.data);
  Result<RoomsSetup> rooms = locks ? prepare_rooms(setup.config, *std::move(locks)) : locks.error();
  CHICANE_TRY(rooms);
  setup.rooms = *std::move(rooms);
  const Result<std::shared_ptr<const RoomOffer>> offer = load_offer(setup.config);
  CHICANE_TRY(offer);
  setup.offer = *offer;
  CHICANE_TRY(check_league(setup));
  return setup;
}

Result<RoomsSetup> prepare_rooms(const ServerConfig& config, std::vector<RoomLock> locks) {
  Result<std::vector<RoomSettings>> rooms = load_rooms(config);
  CHICANE_TRY(rooms);
  for (std::size_t i = 0; i < rooms->size(); ++i) {
    revise_lock(locks, (*rooms)[i].name, (*rooms)[i].password, config.rooms[i].is_public);
  }
  return RoomsSetup{*std::move(rooms), std::move(locks)};
}

void RoomsSetup::adopt_key(const KeyPair& server_key) {
  add_server_key(locks, server_key.public_key());
  for (RoomSettings& room : settings) {
    give_house_keys(room, server_key);
  }
}

std::string describe_rooms(const std::vector<RoomSettings>& rooms) {
  std::string text;
  for (const RoomSettings& room : rooms) {
    const auto name = [](const auto& content) { return content->spec().name; };
    const auto session = [&](const RaceSettings& one) { return describe_session(room.mode, one); };
    const auto season = [](const ChampionshipSettings& one) {
      const std::size_t rounds = one.rules.rounds.size();
      return fmt::format("{} ({} round{})", one.rules.title, rounds, rounds == 1 ? "" : "s");
    };
    text += fmt::format("Room:   {}: {} on {}, in {}\n", room.name,
                        room.championships.empty() ? list_of(room.sessions, session)
                                                   : list_of(room.championships, season),
                        list_of(room.tracks, name), list_of(room.cars, name));
    for (const std::string& line : describe_endurance(room)) {
      text += fmt::format("        {}\n", line);
    }
  }
  return text;
}

}  // namespace chicane
