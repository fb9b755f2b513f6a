#include "server/database/shared_tables.hpp"

namespace chicane {

// Each `revision` is what league_revision had when its row was last written. So a server fetches
// only the rows that are new to it.
std::vector<std::string> league_tables() {
  return {
      R"(CREATE TABLE league_revision (revision BIGINT NOT NULL))",
      R"(INSERT INTO league_revision VALUES (1))",
      R"(CREATE TABLE ledgers (
           room TEXT PRIMARY KEY, length BIGINT NOT NULL, head TEXT NOT NULL,
           revision BIGINT NOT NULL))",
      R"(CREATE TABLE ledger_entries (
           room TEXT NOT NULL, number BIGINT NOT NULL, entry TEXT NOT NULL,
           PRIMARY KEY (room, number)))",
      R"(CREATE TABLE ledger_locks (
           room TEXT NOT NULL, server TEXT NOT NULL, revision BIGINT NOT NULL,
           PRIMARY KEY (room, server)))",
      R"(CREATE INDEX ledger_locks_by_revision ON ledger_locks (revision))",
      R"(CREATE TABLE season_leases (
           championship TEXT PRIMARY KEY, holder TEXT NOT NULL, expires_us BIGINT NOT NULL,
           configured_us BIGINT NOT NULL, announced BIGINT NOT NULL))",
      R"(CREATE TABLE inbox (contents TEXT NOT NULL, revision BIGINT NOT NULL))",
      R"(INSERT INTO inbox VALUES ('{"reports":[],"reports_received":0,"sign_ups":[]}', 1))",
      R"(CREATE TABLE inbox_receipts (id TEXT PRIMARY KEY))",
  };
}

}  // namespace chicane
