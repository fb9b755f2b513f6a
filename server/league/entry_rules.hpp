#pragma once

#include "shared/formats/league/season.hpp"

namespace chicane {

/// Checks an entry from the config, a sign-up or an admin against the others, and fills in what
/// follows: the class from the car, the car from the class, and a team's usual spelling. An entry
/// with the same key among `others` is the one that it replaces.
Result<SeasonEntry> completed_entry(const ChampionshipRules& rules,
                                    std::span<const SeasonEntry> others, SeasonEntry entry);

/// Of an entry that has been completed.
Identity identity_of(const SeasonEntry& entry);

}  // namespace chicane
