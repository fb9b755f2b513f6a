// With a shared database, the holder of a championship's lease announces what any server has put on
// record, once the database has it.
#pragma once

#include "server/league/league.hpp"

namespace chicane {

/// Tells the listener of the entries after the first `announced`, up to the `length`. Each comes
/// with the ledger as it was then.
void announce_since(const LeagueView& league, const std::string& championship,
                    std::uint64_t announced, std::uint64_t length, LeagueListener& listener);

}  // namespace chicane
