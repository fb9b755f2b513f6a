// Puts the server's parts together. docs/architecture.md shows which thread runs each.

#include "server/shell/serve.hpp"

#include <csignal>
#include <deque>

#include <spdlog/spdlog.h>

#include "server/access/room_locks.hpp"
#include "server/api/admin_routes.hpp"
#include "server/api/monitoring_routes.hpp"
#include "server/api/room_routes.hpp"
#include "server/archive/archive_routes.hpp"
#include "server/config/load_rooms.hpp"
#include "server/http/standard_routes.hpp"
#include "server/shell/folder_lock.hpp"
#include "server/shell/reporter.hpp"
#include "server/shell/server_key.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// What an address may open for pages and the API, besides its drivers' WebSockets.
constexpr std::size_t page_connections = 32;

LeaderboardSettings leaderboard_settings(const Hosting& hosting, const KeyPair& key) {
  LeaderboardSettings settings{.data_folder = hosting.config.data,
                               .database_url = hosting.config.database,
                               .server_name = hosting.config.name,
                               .server_key = key.public_key(),
                               .locks = hosting.locks};
  for (const RoomSettings& room : hosting.rooms) {
    settings.rooms.push_back({room.tracks, room.cars, room.world, lock_of(room)});
  }
  return settings;
}

std::optional<std::uint64_t> in_bytes(std::optional<std::uint64_t> megabytes) {
  return megabytes ? std::optional(*megabytes * bytes_per_mb) : std::nullopt;
}

ArchiveSettings archive_settings(const Hosting& hosting, const KeyPair& key) {
  const ServerConfig& config = hosting.config;
  ArchiveSettings settings{.folder = config.data,
                           .limits = {.replays_bytes = in_bytes(config.max_replays_mb),
                                      .ghosts_bytes = in_bytes(config.max_ghosts_mb),
                                      .results = config.max_results,
                                      .free_bytes = in_bytes(config.min_free_mb)},
                           .is_house_driver = [key](const Identity& driver) {
                             return driver.key == house_key(key, driver.name);
                           }};
  for (const RoomSettings& room : hosting.rooms) {
    settings.rooms.push_back(room.name);
  }
  for (const RoomLock& lock : hosting.locks) {
    settings.locked_rooms.push_back(lock.room);
  }
  return settings;
}

/// An address that stands for all of the machine's is shown as its loopback.
std::string reachable(const Address& address) {
  const std::string text = format_address(address);
  const bool is_any = text.starts_with("0.0.0.0:") || text.starts_with("[::]:");
  return is_any ? fmt::format("localhost:{}", address.port) : text;
}

std::string greeting(const Hosting& hosting, const ServerCard& card, const Address& udp,
                     const Address& http) {
  if (hosting.config.json) {
    return json_line({{"event", "listening"},
                      {"port", udp.port},
                      {"http_port", http.port},
                      {"url", card.url},
                      {"key", format_hex(card.key)}});
  }
  return fmt::format("{}Key:    {}\nBots:   chicane bot {}{}\nDrive:  {}\n",
                     describe_rooms(hosting.rooms), format_hex(card.key), reachable(udp),
                     hosting.rooms.size() > 1 ? "/" + hosting.rooms.front().name : "", card.url);
}

/// The parts are made in an order in which each outlives those that call it.
Status run_parts(const Hosting& hosting, const KeyPair& key, Console& console) {
  const ServerConfig& config = hosting.config;
  Metrics metrics;
  MemberCheck members(hosting.locks, derive_from(key.seed(), "chicane challenges"));
  Switchboard switchboard(hosting.rooms, key, hosting.policy, metrics);
  const Result<Address> udp = switchboard.listen(hosting.udp_address);
  if (!udp) {
    return udp.error();
  }
  const HttpLimits limits{.connections_per_origin =
                              hosting.policy.max_connections_per_origin + page_connections};
  const Result<std::unique_ptr<HttpServer>> bound = HttpServer::bind(hosting.site, metrics, limits);
  if (!bound) {
    return bound.error();
  }
  HttpServer& http = **bound;
  StorageBudget budget(in_bytes(config.max_daily_mb_per_address));
  const auto leaderboard = Leaderboard::open(leaderboard_settings(hosting, key), budget, metrics);
  if (!leaderboard) {
    return leaderboard.error();
  }
  (*leaderboard)->set_bans(hosting.policy.bans);
  Archive archive(archive_settings(hosting, key), budget, metrics);

  const Outlets outlets{archive, **leaderboard, budget, console, metrics, key, config.json};
  std::deque<Reporter> reporters;
  Rooms rooms(
      hosting.rooms, config.threads,
      [&](const RoomSettings& room) -> Reporter& { return reporters.emplace_back(room, outlets); },
      metrics);
  AdminDesk desk(rooms, switchboard, **leaderboard, archive, hosting.ban_file);

  const ServerCard card{config.name, key.public_key(), udp->port,
                        hosting.site.public_url
                            ? hosting.site.public_url->text()
                            : fmt::format("http://{}/", reachable(http.local_address()))};
  Router router;
  add_standard_routes(router);
  add_monitoring_routes(router,
                        {metrics, rooms, **leaderboard, budget, members, hosting.admin_token});
  add_room_routes(router, card, rooms, members);
  add_archive_routes(router, archive, members);
  (*leaderboard)->add_routes(router, members);
  add_admin_routes(router, desk, hosting.admin_token);
  add_web_routes(router, hosting.web_folder);

  console.print(greeting(hosting, card, *udp, http.local_address()));
  const bool shows_live = !config.json && !config.log_json;
  if (shows_live) {
    console.drain();
    console.show_live(rooms);
  }
  http.start(std::move(router), switchboard.stream_events());
  rooms.start(switchboard.post_sink());
  const std::jthread front([&] {
    switchboard.run(rooms, http);
    http.stop();
    console.close();
  });
  console.run(shows_live ? &rooms : nullptr);
  return {};
}

}  // namespace

Status serve(Hosting hosting) {
  // A closed pipe or a limit on file size is then an error of one write, and not the end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const Result<KeyPair> key = load_server_key(hosting.config.data);
  if (!key) {
    return key.error();
  }
  const Result<FolderLock> lock = lock_folder(hosting.config.data);
  if (!lock) {
    return lock.error();
  }
  add_server_key(hosting.locks, key->public_key());
  // Until this succeeds, what a room stores is still locked; only a later start could not open it.
  if (const Status saved = save_room_locks(hosting.config.data, hosting.locks); !saved) {
    spdlog::error("{}", printable(saved.error().message));
  }
  for (RoomSettings& room : hosting.rooms) {
    give_house_keys(room, *key);
  }
  Console console;
  Status served = run_parts(hosting, *key, console);
  console.drain();
  return served;
}

}  // namespace chicane
