// What a crash can leave half done between the archive and the ledgers.
#pragma once

#include "server/archive/archive.hpp"
#include "server/league/league.hpp"

namespace chicane {

/// Loads the ledgers. It counts the sessions that had been stored, but not yet put on record, so
/// that no finished race is run again. The caller holds the data folder's lock.
Result<Ledgers> recover_ledgers(const std::filesystem::path& data, const KeyPair& key);

/// Amends the results that do not show their last decision yet.
void catch_up_with_decisions(Archive& archive, const LeagueView& league);
/// For `ArchiveSettings`. An archive with a shared database catches up by itself.
void visit_decisions(const League& league, const DecisionsVisitor& visit);

}  // namespace chicane
