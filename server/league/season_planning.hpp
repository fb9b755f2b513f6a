#pragma once

#include "server/room/season_plan.hpp"
#include "shared/formats/league/ledger.hpp"

namespace chicane {

/// For the first of a room's championships that is not over, or else the last. There is at least
/// one, and the ledger has them all.
SeasonPlan plan_season(const Ledger& ledger, std::span<const std::string> championships,
                       std::chrono::microseconds since_1970);

bool is_due(const RoundRules& round, std::chrono::microseconds since_1970);

}  // namespace chicane
