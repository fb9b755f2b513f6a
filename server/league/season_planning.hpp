#pragma once

#include "server/room/season_plan.hpp"
#include "shared/formats/league/ledger.hpp"

namespace chicane {

/// The ledger has the championship.
SeasonPlan plan_season(const Ledger& ledger, std::string_view championship,
                       std::chrono::microseconds since_1970);

bool is_due(const RoundRules& round, std::chrono::microseconds since_1970);

}  // namespace chicane
