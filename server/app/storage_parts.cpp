#include "server/app/storage_parts.hpp"

#include "server/app/room_reporter.hpp"
#include "server/config/load_rooms.hpp"
#include "server/league/season_recovery.hpp"

namespace chicane {
namespace {

LeaderboardSettings leaderboard_settings(const ServerConfig& config, const KeyPair& key,
                                         const std::optional<SharedDatabase>& shared) {
  return {.data_folder = config.data,
          .database_url = config.database,
          .server_name = config.name,
          .server_key = key.public_key(),
          .server_id = shared ? shared->server_id : ""};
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

}  // namespace

StorageParts::StorageParts(const ServerConfig& config, const NetworkParts& network,
                           Console& console)
    : budget(in_bytes(config.max_daily_mb_per_address)),
      league_reporter(network.registry, console, config.json, network.info.url) {}

Status StorageParts::open_league(const ServerSetup& setup, const KeyPair& key,
                                 const NetworkParts& network) {
  const std::string& data = setup.config.data;
  const Result<Ledgers> ledgers = recover_ledgers(data, key);
  CHICANE_TRY(ledgers);
  const Result<LeagueSharing> sharing = load_league_sharing(data);
  CHICANE_TRY(sharing);
  league = std::make_unique<League>(data, key, *ledgers, league_reporter, *sharing);
  const Result<StoredInbox> received = load_inbox(data);
  CHICANE_TRY(received);
  inbox = std::make_unique<Inbox>(data, *received);
  auto opened =
      SharedLeague::open(network.shared, leaderboard->is_database_up(),
                         {*league, *inbox, league_reporter, network.registry}, deliveries);
  CHICANE_TRY(opened);
  shared_league = *std::move(opened);
  return league->host(setup.rooms.settings);
}

Status StorageParts::open(const ServerSetup& setup, const KeyPair& key, const NetworkParts& network,
                          Metrics& metrics) {
  const ServerConfig& config = setup.config;
  auto opened = Leaderboard::open(leaderboard_settings(config, key, network.shared),
                                  network.registry, budget, metrics);
  CHICANE_TRY(opened);
  leaderboard = *std::move(opened);
  leaderboard->set_bans(setup.policy.bans);

  CHICANE_TRY(open_league(setup, key, network));
  resumptions = reopen_sessions(config.data, setup.rooms.settings, *league->view(), key);
  CHICANE_TRY(record_lost_starts(*league, resumptions));

  archive = std::make_unique<Archive>(archive_settings(setup, *league, resumptions, network.shared),
                                      budget, metrics);
  deliveries.add("sessions", [this] { return archive->undelivered(); });
  deliveries.add_given_up("sessions", [this] { return archive->misfiled(); });
  if (!network.shared) {
    catch_up_with_decisions(*archive, *league->view());
  }
  return {};
}

}  // namespace chicane
