// Keeps the tables that the filters use in step with the sessions that have results. Every server
// changes the same rows of totals, so each locks them in one order, and only just before it
// commits.
#pragma once

#include "server/archive/results_listing.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

// The transaction holds the lock of the session's row.

void list_drivers(Transaction& sql, const std::string& id, std::span<const ListedDriver> drivers);
/// After `list_drivers`.
void count_session(Transaction& sql, const std::string& id, std::span<const ListedDriver> drivers);
/// Undoes both.
void uncount_session(Transaction& sql, const std::string& id);

}  // namespace chicane
