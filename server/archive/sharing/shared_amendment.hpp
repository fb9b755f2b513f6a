// Brings the results in the database up to date with the stewards' decisions.
#pragma once

#include <functional>

#include "server/database/transaction.hpp"
#include "shared/formats/results/decisions.hpp"

namespace chicane {

using DecisionsOn = std::function<std::vector<Decision>(const std::string& id)>;

/// For the session that has this id, and any that came with it. Decisions are only ever added, so a
/// server that knows fewer than the results show is behind, and changes nothing. It gives the
/// error of results that are damaged.
Status amend_shared_results(Transaction& sql, const std::string& id,
                            const DecisionsOn& decisions_on);

}  // namespace chicane
