// The parts of a server that keep things, in its data folder and in the database.
#pragma once

#include "server/app/league_reporter.hpp"
#include "server/app/network_parts.hpp"
#include "server/app/resumption.hpp"
#include "server/base/deliveries.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/league/shared_league.hpp"

namespace chicane {

/// Each outlives those after it. All are there once `open` has succeeded.
struct StorageParts {
  /// What these two are given outlives it.
  StorageParts(const ServerConfig& config, const NetworkParts& network, Console& console);
  Status open(const ServerSetup& setup, const KeyPair& key, const NetworkParts& network,
              Metrics& metrics);

  Deliveries deliveries;
  StorageBudget budget;
  std::unique_ptr<Leaderboard> leaderboard;
  LeagueReporter league_reporter;
  std::unique_ptr<League> league;
  std::unique_ptr<Inbox> inbox;
  std::unique_ptr<SharedLeague> shared_league;  // Null without a shared database.
  Resumptions resumptions;
  std::unique_ptr<Archive> archive;

 private:
  Status open_league(const ServerSetup& setup, const KeyPair& key, const NetworkParts& network);
};

}  // namespace chicane
