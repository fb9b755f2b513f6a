// league.json in the data folder: what a server must know of the shared database to start while
// that is away.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "shared/base/result.hpp"

namespace chicane {

/// For each room's name, the keys of the servers that have had a lock on such a room.
using LedgerLocks = std::map<std::string, std::set<std::string>, std::less<>>;

/// For each championship that a server may run, the server id that its lease is under.
using HeldLeases = std::map<std::string, std::string>;

struct LeagueSharing {
  LedgerLocks locks;
  /// The championships that some server has in its config.
  std::set<std::string> hosted;
  HeldLeases leases;

  bool operator==(const LeagueSharing&) const = default;
};

/// It is empty for a folder that has never been shared.
Result<LeagueSharing> load_league_sharing(const std::filesystem::path& data);
Status save_league_sharing(const std::filesystem::path& data, const LeagueSharing& sharing);

}  // namespace chicane
