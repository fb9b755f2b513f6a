#include "server/database/shared_tables.hpp"

namespace chicane {

std::vector<std::string> access_tables() {
  return {
      R"(CREATE TABLE revisions (subject TEXT PRIMARY KEY, latest BIGINT NOT NULL))",
      R"(INSERT INTO revisions SELECT 'locks', COALESCE(MAX(id), 0) FROM audiences WHERE id > 0)",
      R"(INSERT INTO revisions VALUES ('bans', 0))",

      R"(ALTER TABLE audiences ADD COLUMN owner TEXT NOT NULL DEFAULT '')",
      R"(ALTER TABLE audiences ADD COLUMN set_us BIGINT NOT NULL DEFAULT 0)",
      R"(ALTER TABLE audiences ADD COLUMN revision BIGINT NOT NULL DEFAULT 0)",
      R"(UPDATE audiences SET owner = server, revision = id)",
      R"(INSERT INTO audiences VALUES (0, '', '', '', 1, '', 0, 0))",
      R"(CREATE INDEX audiences_by_server ON audiences (server, room))",
      R"(CREATE INDEX audiences_by_owner ON audiences (owner, room))",
      R"(CREATE INDEX audiences_by_member_key ON audiences (member_key))",
      R"(CREATE INDEX audiences_by_publicity ON audiences (is_public))",
      R"(CREATE INDEX audiences_by_revision ON audiences (revision))",
      R"(CREATE INDEX rankings_by_audience ON rankings (audience, board))",
      R"(CREATE TABLE former_locks (
           owner TEXT NOT NULL, room TEXT NOT NULL,
           member_key TEXT NOT NULL, is_public BIGINT NOT NULL,
           PRIMARY KEY (owner, room, member_key, is_public)))",

      // `server` in `hosts` and in `lock_claims` is the id of a row here.
      R"(CREATE TABLE enrolments (
           id TEXT PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL, until_us BIGINT NOT NULL))",
      R"(DELETE FROM hosts)",
      R"(CREATE INDEX hosts_by_server ON hosts (server))",
      R"(CREATE TABLE lock_claims (
           server TEXT NOT NULL, room TEXT NOT NULL,
           member_key TEXT NOT NULL, is_public BIGINT NOT NULL, PRIMARY KEY (server, room)))",

      R"(CREATE TABLE bans (
           target TEXT PRIMARY KEY, comment TEXT NOT NULL, is_lifted BIGINT NOT NULL,
           changed_us BIGINT NOT NULL, revision BIGINT NOT NULL))",
      R"(CREATE INDEX bans_by_revision ON bans (revision))",
      R"(CREATE INDEX session_driver_counts_by_name ON session_driver_counts (folded_name))",

      R"(CREATE TABLE imported_leaderboards (
           id TEXT PRIMARY KEY, last_trace BIGINT NOT NULL, is_whole BIGINT NOT NULL))",
  };
}

}  // namespace chicane
