// Puts the server's parts together. docs/architecture.md shows which thread runs each.

#include "server/app/serve.hpp"

#include <csignal>

#include <spdlog/spdlog.h>

#include "server/access/room_locks.hpp"
#include "server/admin/admin_service.hpp"
#include "server/agones/lifecycle.hpp"
#include "server/api/new_room_routes.hpp"
#include "server/app/data_pool.hpp"
#include "server/app/folder_lock.hpp"
#include "server/app/reload.hpp"
#include "server/app/room_reporter.hpp"
#include "server/app/server_key.hpp"
#include "server/app/shared_access.hpp"
#include "server/app/storage_parts.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// What the routes answer from, besides the network's parts and the storage.
struct RouteParts {
  const Metrics& metrics;
  RoomManager& rooms;
  Broadcasts& broadcasts;
  RoomMaker& maker;
  AdminService& admin;
  FleetView* fleet;
};

Router make_router(const ServerSetup& setup, NetworkParts& network, StorageParts& storage,
                   const RouteParts& parts) {
  const RoomRegistry& registry = network.registry;
  MemberAuthenticator& members = network.members;
  Leaderboard& leaderboard = *storage.leaderboard;
  Archive& archive = *storage.archive;
  const League& league = *storage.league;

  Router router;
  add_standard_routes(router);
  add_monitoring_routes(
      router, {parts.metrics, registry, leaderboard, storage.budget, members, parts.rooms});
  add_room_routes(router, network.info, registry, members, parts.fleet);
  add_broadcast_routes(router, parts.broadcasts, registry, members);
  add_new_room_routes(router,
                      {parts.maker, leaderboard, network.info, setup.config.public_address});
  add_catalogue_routes(router, archive, league, registry, members);
  add_assetto_corsa_route(router, archive, league, registry, members);
  add_archive_routes(router, archive, members);
  add_leaderboard_routes(router, leaderboard, members);
  add_league_routes(router, network.info, league, registry, members);
  add_inbox_routes(router, {*storage.inbox, league, registry, archive, members});
  add_admin_routes(router, parts.admin, setup.admin_token);
  add_web_routes(router, setup.web_folder);
  return router;
}

/// From the greeting until the rooms have closed.
void run_until_closed(const ServerSetup& setup, const Supervision& supervision, Console& console,
                      NetworkParts& network, StorageParts& storage, const RouteParts& parts) {
  const ServerConfig& config = setup.config;
  Router router = make_router(setup, network, storage, parts);
  console.print(network.greeting(setup));
  const bool shows_live = !config.json && !config.log_json;
  if (shows_live) {
    console.drain();
    console.show_live(network.registry);
  }
  start_routing(std::move(router), *network.http, network.thread, parts.fleet, setup.admin_token);
  parts.rooms.start(std::bind_front(&NetworkThread::send, &network.thread));
  if (network.directory) {
    network.directory->start();
  }
  std::optional<AgonesLifecycle> agones;
  if (supervision.assignment) {
    agones.emplace(
        *supervision.assignment,
        LifecycleParts{config, parts.rooms, network.thread, storage.deliveries,
                       std::bind_front(&Leaderboard::is_database_up, storage.leaderboard.get()),
                       network.directory.get()});
  }
  const std::jthread network_thread([&] {
    network.thread.run(parts.rooms);
    storage.league_reporter.set_rooms(nullptr);
    parts.broadcasts.await_followers();
    network.http->stop();
    if (network.directory) {
      network.directory->stop();
    }
    console.close();
  });
  console.run(shows_live ? &network.registry : nullptr);
  if (storage.deliveries.waiting().empty() && storage.deliveries.given_up().empty()) {
    note_delivered(config);
  }
}

/// The parts are made in an order in which each outlives those that call it.
Status run_parts(const ServerSetup& setup, const KeyPair& key, const ConfigReader& read_config,
                 const Supervision& supervision, Console& console) {
  const ServerConfig& config = setup.config;
  Metrics metrics;
  NetworkParts network(setup, key, metrics);
  CHICANE_TRY(network.listen(setup, key, metrics));
  StorageParts storage(config, network, console);
  CHICANE_TRY(storage.open(setup, key, network, metrics));
  Leaderboard& leaderboard = *storage.leaderboard;
  League& league = *storage.league;

  Broadcasts broadcasts({config.data});
  const ReporterServices services{*storage.archive, leaderboard, league, storage.budget,
                                  console,          metrics,     key,    config.json,
                                  broadcasts};
  const auto make_reporter = [&](const RoomSettings& room) {
    auto reporter = std::make_unique<RoomReporter>(room, services);
    if (const auto found = storage.resumptions.extract(room.name)) {
      reporter->adopt(std::move(found.mapped()));
    }
    return reporter;
  };
  RoomManager rooms(network.registry, config.threads, make_reporter, metrics);
  if (!config.once) {
    rooms.stay_open();
  }
  storage.league_reporter.set_rooms(&rooms);
  // The league outlives the rooms, also when the start fails.
  const std::shared_ptr<void> forget_rooms(
      nullptr, [&](void*) { storage.league_reporter.set_rooms(nullptr); });
  league.send_plans();
  RoomMaker maker({config, key, rooms, leaderboard, network.shared, network.directory.get()},
                  setup.offer);

  const auto reload = [&]() -> Result<std::string> {
    const Result<ServerConfig> fresh = read_config();
    return fresh ? reload_rooms(setup, *fresh, league, rooms, maker) : fresh.error();
  };
  BanKeeper bans(setup.ban_file, network.thread, leaderboard);
  const auto access = share_access(config, {*network.locks, network.members, *network.http, bans,
                                            leaderboard, storage.deliveries});
  CHICANE_TRY(access);
  AdminService admin(
      {rooms, network.thread, leaderboard, *storage.archive, league, *storage.inbox, bans, reload});
  if (config.deliver) {
    return supervision.await_deliveries(
        storage.deliveries, std::bind_front(&Leaderboard::is_database_up, &leaderboard));
  }

  const std::unique_ptr<FleetView> fleet =
      network.directory ? std::make_unique<FleetView>(*network.directory, network.members,
                                                      network.http->executor())
                        : nullptr;
  run_until_closed(setup, supervision, console, network, storage,
                   {metrics, rooms, broadcasts, maker, admin, fleet.get()});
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
