// Brings a server's copy of a ledger in line with the database's, which decides the order. Entries
// that the database lacks are chained again on top, as git rebases commits. It does no I/O.
#pragma once

#include "server/league/ledger_files.hpp"

namespace chicane {

struct MergedLedger {
  StoredLedger stored;
  /// How many lines it has in common with the server's copy.
  std::size_t kept_lines = 0;
  /// What other servers have decided.
  std::vector<Decision> new_decisions;
  /// The server's own, which have other numbers now.
  std::vector<Decision> renumbered;
  /// For the log: the server's own entries that no longer fit, and why.
  std::vector<std::string> warnings;
  /// The championships in which both have settled one fixture.
  std::set<std::string> raced_twice;
};

/// `shared` are the database's lines after its first `skipped`, which `own` is known to have. It
/// fails for a false entry, and if the two have different seasons of one name.
Result<MergedLedger> merge_ledger(const StoredLedger& own, std::size_t skipped,
                                  std::span<const std::string> shared, const KeyPair& key);

/// Whether the ledger has a session that counts for the fixture, or has skipped it.
bool is_settled(const Ledger& ledger, const Fixture& fixture);

Error two_seasons_called(std::string_view name);

}  // namespace chicane
