// A counter for each table that servers copy. A row carries the count of its last change, so a
// server asks only for what is newer than its copy.
#pragma once

#include "server/database/transaction.hpp"

namespace chicane {

/// It locks the counter's row until the commit, so revisions become visible in their order.
inline std::int64_t next_revision(Transaction& sql, const std::string& subject) {
  return sql.number("UPDATE revisions SET latest = latest + 1 WHERE subject = $1 RETURNING latest",
                    {subject});
}

struct Revisions {
  std::int64_t locks = 0;
  std::int64_t bans = 0;
};

inline Revisions latest_revisions(Transaction& sql) {
  Revisions latest;
  for (const SqlRow& row : sql.run("SELECT subject, latest FROM revisions")) {
    (row[0] == "locks" ? latest.locks : latest.bans) = sql_number(row[1]);
  }
  return latest;
}

}  // namespace chicane
