// Puts the server's parts together. docs/architecture.md shows which thread runs each.

#include "server/app/serve.hpp"

#include <csignal>

#include <spdlog/spdlog.h>

#include "server/access/room_locks.hpp"
#include "server/admin/admin_service.hpp"
#include "server/agones/lifecycle.hpp"
#include "server/api/new_room_routes.hpp"
#include "server/api/routes.hpp"
#include "server/app/data_pool.hpp"
#include "server/app/directory_setup.hpp"
#include "server/app/folder_lock.hpp"
#include "server/app/league_reporter.hpp"
#include "server/app/reload.hpp"
#include "server/app/resumption.hpp"
#include "server/app/room_reporter.hpp"
#include "server/app/server_key.hpp"
#include "server/app/shared_access.hpp"
#include "server/base/deliveries.hpp"
#include "server/config/load_rooms.hpp"
#include "server/database/shared_database.hpp"
#include "server/league/season_recovery.hpp"
#include "server/league/shared_league.hpp"
#include "shared/base/format.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// What an address may open for pages and the API, besides its drivers' WebSockets.
constexpr std::size_t page_connections = 32;
constexpr std::size_t server_id_bytes = 6;

LeaderboardSettings leaderboard_settings(const ServerConfig& config, const KeyPair& key,
                                         const std::optional<SharedDatabase>& shared) {
  return {.data_folder = config.data,
          .database_url = config.database,
          .server_name = config.name,
          .server_key = key.public_key(),
          .server_id = shared ? shared->server_id : ""};
}

std::optional<SharedDatabase> shared_database(const ServerConfig& config, const KeyPair& key) {
  if (config.database.empty()) {
    return std::nullopt;
  }
  const Secret random = random_secret();
  return SharedDatabase{.settings = {.postgres_url = config.database},
                        .server_id = format_hex(ByteView(random).first(server_id_bytes)),
                        .server_key = format_hex(key.public_key())};
}

std::optional<std::uint64_t> in_bytes(std::optional<std::uint64_t> megabytes) {
  return megabytes ? std::optional(*megabytes * bytes_per_mb) : std::nullopt;
}

ArchiveSettings archive_settings(const ServerSetup& setup, const League& league,
                                 const Resumptions& resumptions,
                                 const std::optional<SharedDatabase>& shared) {
  const KeyPair& key = league.key();
  const ServerConfig& config = setup.config;
  ArchiveSettings settings{.folder = config.data,
                           .limits = {.replays_bytes = in_bytes(config.max_replays_mb),
                                      .ghosts_bytes = in_bytes(config.max_ghosts_mb),
                                      .results = config.max_results,
                                      .free_bytes = in_bytes(config.min_free_mb)},
                           .is_house_driver = [key](const Identity& driver) {
                             return driver.key == house_key(key, driver.name);
                           }};
  settings.decisions_on = [&league](const std::string& id) {
    return league.view()->decisions_on(id);
  };
  settings.database = shared ? &*shared : nullptr;
  settings.visit_decisions = std::bind_front(visit_decisions, std::cref(league));
  for (const RoomSettings& room : setup.rooms.settings) {
    settings.rooms.push_back(room.name);
  }
  for (const auto& [room, reopened] : resumptions) {
    settings.resumed.insert(reopened.session.id);
  }
  for (const RoomLock& lock : setup.rooms.locks) {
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

std::string greeting(const ServerSetup& setup, const ServerInfo& info, const Address& udp,
                     const Address& http) {
  if (setup.config.json) {
    return json_line({{"event", "listening"},
                      {"port", udp.port},
                      {"http_port", http.port},
                      {"url", info.url},
                      {"key", format_hex(info.key)}});
  }
  const std::vector<RoomSettings>& rooms = setup.rooms.settings;
  return fmt::format("{}Key:    {}\nBots:   chicane bot {}{}\nDrive:  {}\n", describe_rooms(rooms),
                     format_hex(info.key), reachable(udp),
                     rooms.size() > 1 ? "/" + rooms.front().name : "", info.url);
}

/// The parts are made in an order in which each outlives those that call it.
Status run_parts(const ServerSetup& setup, const KeyPair& key, const ConfigReader& read_config,
                 const Supervision& supervision, Console& console) {
  const ServerConfig& config = setup.config;
  Metrics metrics;
  const std::optional<SharedDatabase> shared = shared_database(config, key);
  Deliveries deliveries;
  RoomRegistry registry(revise_rooms({}, setup.rooms.settings, setup.rooms.locks));
  const auto locks = std::make_shared<KnownLocks>(
      format_hex(key.public_key()), shared ? LockSharing::shared : LockSharing::alone);
  MemberAuthenticator members(registry, derive_from(key.seed(), "chicane challenges"),
                              setup.admin_token, locks);
  const HttpLimits limits{.connections_per_origin =
                              setup.policy.max_connections_per_origin + page_connections};
  const Result<std::unique_ptr<HttpServer>> bound =
      config.deliver ? HttpServer::unbound(metrics) : HttpServer::bind(setup.site, metrics, limits);
  NetworkThread network(registry, key, setup.policy, limits, metrics);
  const Result<Address> udp = config.deliver ? Address() : network.listen(setup.udp_address);
  CHICANE_TRY(udp);
  CHICANE_TRY(bound);
  HttpServer& http = **bound;
  const std::unique_ptr<Directory> directory = open_directory(config, shared, registry, *udp, http);
  StorageBudget budget(in_bytes(config.max_daily_mb_per_address));
  const auto leaderboard =
      Leaderboard::open(leaderboard_settings(config, key, shared), registry, budget, metrics);
  CHICANE_TRY(leaderboard);
  (*leaderboard)->set_bans(setup.policy.bans);
  const ServerInfo info{config.name, key.public_key(), udp->port,
                        setup.site.public_url
                            ? setup.site.public_url->text()
                            : fmt::format("http://{}/", reachable(http.local_address()))};
  LeagueReporter league_reporter(registry, console, config.json, info.url);
  const Result<Ledgers> ledgers = recover_ledgers(config.data, key);
  CHICANE_TRY(ledgers);
  const Result<LeagueSharing> sharing = load_league_sharing(config.data);
  CHICANE_TRY(sharing);
  League league(config.data, key, *ledgers, league_reporter, *sharing);
  const Result<StoredInbox> received = load_inbox(config.data);
  CHICANE_TRY(received);
  Inbox inbox(config.data, *received);
  const auto shared_league =
      SharedLeague::open(shared, (*leaderboard)->is_database_up(),
                         {league, inbox, league_reporter, registry}, deliveries);
  CHICANE_TRY(shared_league);
  CHICANE_TRY(league.host(setup.rooms.settings));
  Resumptions resumptions = reopen_sessions(config.data, setup.rooms.settings, *league.view(), key);
  CHICANE_TRY(record_lost_starts(league, resumptions));
  Archive archive(archive_settings(setup, league, resumptions, shared), budget, metrics);
  deliveries.add("sessions", [&archive] { return archive.undelivered(); });
  if (!shared) {
    catch_up_with_decisions(archive, *league.view());
  }

  Broadcasts broadcasts({config.data});
  const ReporterServices services{archive, **leaderboard, league,      budget,    console,
                                  metrics, key,           config.json, broadcasts};
  const auto make_reporter = [&](const RoomSettings& room) {
    auto reporter = std::make_unique<RoomReporter>(room, services);
    if (const auto found = resumptions.extract(room.name)) {
      reporter->adopt(std::move(found.mapped()));
    }
    return reporter;
  };
  RoomManager rooms(registry, config.threads, make_reporter, metrics);
  if (!config.once) {
    rooms.stay_open();
  }
  league_reporter.set_rooms(&rooms);
  league.send_plans();
  RoomMaker maker({config, key, rooms, **leaderboard, shared, directory.get()}, setup.offer);
  const auto reload = [&]() -> Result<std::string> {
    const Result<ServerConfig> fresh = read_config();
    return fresh ? reload_rooms(setup, *fresh, league, rooms, maker) : fresh.error();
  };
  BanKeeper bans(setup.ban_file, network, **leaderboard);
  const auto access =
      share_access(config, {*locks, members, http, bans, **leaderboard, deliveries});
  CHICANE_TRY(access);
  AdminService admin({rooms, network, **leaderboard, archive, league, inbox, bans, reload});
  const auto is_database_up = std::bind_front(&Leaderboard::is_database_up, leaderboard->get());
  if (config.deliver) {
    league_reporter.set_rooms(nullptr);
    return supervision.await_deliveries(deliveries, is_database_up);
  }

  const std::unique_ptr<FleetView> fleet =
      directory ? std::make_unique<FleetView>(*directory, members, http.executor()) : nullptr;
  Router router;
  add_standard_routes(router);
  add_monitoring_routes(router, {metrics, registry, **leaderboard, budget, members, rooms});
  add_room_routes(router, info, registry, members, fleet.get());
  add_broadcast_routes(router, broadcasts, registry, members);
  add_new_room_routes(router, {maker, **leaderboard, info, config.public_address});
  add_catalogue_routes(router, archive, league, registry, members);
  add_assetto_corsa_route(router, archive, league, registry, members);
  add_archive_routes(router, archive, members);
  add_leaderboard_routes(router, **leaderboard, members);
  add_league_routes(router, info, league, registry, members);
  add_inbox_routes(router, {inbox, league, registry, archive, members});
  add_admin_routes(router, admin, setup.admin_token);
  add_web_routes(router, setup.web_folder);

  console.print(greeting(setup, info, *udp, http.local_address()));
  const bool shows_live = !config.json && !config.log_json;
  if (shows_live) {
    console.drain();
    console.show_live(registry);
  }
  start_routing(std::move(router), http, network, fleet.get(), setup.admin_token);
  rooms.start(std::bind_front(&NetworkThread::send, &network));
  if (directory) {
    directory->start();
  }
  std::optional<AgonesLifecycle> agones;
  if (supervision.assignment) {
    agones.emplace(*supervision.assignment, LifecycleParts{config, rooms, network, deliveries,
                                                           is_database_up, directory.get()});
  }
  const std::jthread network_thread([&] {
    network.run(rooms);
    league_reporter.set_rooms(nullptr);
    broadcasts.await_followers();
    http.stop();
    if (directory) {
      directory->stop();
    }
    console.close();
  });
  console.run(shows_live ? &registry : nullptr);
  if (deliveries.waiting().empty()) {
    note_delivered(config);
  }
  return {};
}

}  // namespace

Status serve(ServerSetup setup, const ConfigReader& read_config, const Supervision& supervision) {
  // A closed pipe or a limit on file size is then an error of one write, and not the end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const Result<KeyPair> key = load_server_key(setup.config);
  CHICANE_TRY(key);
  const Result<FolderLock> lock =
      setup.config.deliver ? FolderLock() : lock_folder(setup.config.data);
  CHICANE_TRY(lock);
  forget_delivered(setup.config.data);
  setup.rooms.adopt_key(*key);
  // Until this succeeds, what a room stores is still locked; only a later start could not open it.
  if (const Status saved = save_room_locks(setup.config.data, setup.rooms.locks); !saved) {
    spdlog::error("{}", printable(saved.error().message));
  }
  Console console;
  Status served = run_parts(setup, *key, read_config, supervision, console);
  console.drain();
  return served;
}

}  // namespace chicane
