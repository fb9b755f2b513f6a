// The tables, as numbered migrations. docs/leaderboard.md describes them.
#pragma once

#include "server/database/transaction.hpp"

namespace chicane {

/// Brings the tables up to date. The transaction is a writer's, so servers that start together
/// take turns, and a crash leaves the version that was there. For tables of a later version it
/// does as `check_schema` does.
bool migrate_schema(Transaction& sql);

/// False, and the transaction is abandoned, if a later Chicane has migrated the tables.
bool check_schema(Transaction& sql);

/// Reads a row of each table, to show that the database works. False if it has no laps.
bool touch_tables(Transaction& sql);

}  // namespace chicane
