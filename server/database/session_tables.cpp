// Stored sessions. server/archive/sharing reads and writes these tables.
#include "server/database/shared_tables.hpp"

namespace chicane {

std::vector<std::string> session_tables() {
  return {
      // A row outlives its files, so that no copy in a data folder is delivered again.
      //   first_id     The id that two sessions came with, in the rows of both. Else empty.
      //   audience     Who may read it; see audiences.hpp.
      //   folder       The id of the data folder that it came from.
      //   subject      The room, as its id spells it.
      //   kind         Empty, as are room and track, if its results are damaged or missing.
      //   removal      Counts up from 1 for the sessions that an admin removed. Else 0.
      //   files        A JSON object: the size of each file, by its name in session_pieces.
      //   edition      Of the results' files. Each amendment makes a new one.
      R"(CREATE TABLE sessions (
           id TEXT PRIMARY KEY, first_id TEXT NOT NULL, fingerprint TEXT NOT NULL,
           removal BIGINT NOT NULL DEFAULT 0,
           audience BIGINT NOT NULL DEFAULT 0, folder TEXT NOT NULL DEFAULT '',
           house BIGINT NOT NULL DEFAULT 0,
           subject TEXT NOT NULL DEFAULT '', room TEXT NOT NULL DEFAULT '',
           kind TEXT NOT NULL DEFAULT '', track TEXT NOT NULL DEFAULT '',
           ended_utc TEXT NOT NULL DEFAULT '',
           has_results BIGINT NOT NULL DEFAULT 0, replay_bytes BIGINT NOT NULL DEFAULT 0,
           ghost_bytes BIGINT NOT NULL DEFAULT 0,
           files TEXT NOT NULL DEFAULT '{}', ghost_laps TEXT NOT NULL DEFAULT '{}', summary BYTEA,
           edition BIGINT NOT NULL DEFAULT 0, decisions BIGINT NOT NULL DEFAULT 0,
           decisions_digest TEXT NOT NULL DEFAULT ''))",
      R"(CREATE INDEX sessions_in_order ON sessions (ended_utc, id, audience, kind)
           WHERE has_results = 1)",
      R"(CREATE INDEX sessions_by_room ON sessions (subject, ended_utc, id) WHERE has_results = 1)",
      R"(CREATE INDEX sessions_by_kind ON sessions (kind, ended_utc, id) WHERE has_results = 1)",
      R"(CREATE INDEX sessions_by_track ON sessions (track, ended_utc, id) WHERE has_results = 1)",
      R"(CREATE INDEX sessions_by_folder ON sessions (folder, subject, ended_utc, id)
           WHERE has_results = 1)",
      R"(CREATE INDEX sessions_by_first_id ON sessions (first_id) WHERE first_id <> '')",
      R"(CREATE UNIQUE INDEX sessions_by_removal ON sessions (removal) WHERE removal > 0)",
      R"(CREATE INDEX sessions_of_the_house
           ON sessions (ended_utc, id, has_results, replay_bytes, ghost_bytes) WHERE house = 1)",

      R"(CREATE TABLE session_pieces (
           session TEXT NOT NULL, file TEXT NOT NULL, start BIGINT NOT NULL, bytes BYTEA NOT NULL,
           PRIMARY KEY (session, file, start)))",

      // A row for each name that a key had in a session. The key's first row has is_first.
      R"(CREATE TABLE session_drivers (
           session TEXT NOT NULL, place BIGINT NOT NULL, driver TEXT NOT NULL, name TEXT NOT NULL,
           is_first BIGINT NOT NULL, ended_utc TEXT NOT NULL, PRIMARY KEY (session, place)))",
      R"(CREATE INDEX session_drivers_in_order ON session_drivers (driver, ended_utc, session))",

      // Totals, so that neither a list nor the choices of a filter go through every session.
      R"(CREATE TABLE session_counts (
           subject TEXT NOT NULL, room TEXT NOT NULL, kind TEXT NOT NULL, track TEXT NOT NULL,
           audience BIGINT NOT NULL, sessions BIGINT NOT NULL,
           PRIMARY KEY (subject, room, kind, track, audience)))",
      // newest sorts by the time of the last session, and then puts its winner last.
      R"(CREATE TABLE session_driver_counts (
           driver TEXT NOT NULL, audience BIGINT NOT NULL, name TEXT NOT NULL,
           folded_name TEXT NOT NULL, sessions BIGINT NOT NULL, newest TEXT NOT NULL,
           PRIMARY KEY (driver, audience, name)))",
      R"(CREATE INDEX session_driver_counts_in_order ON session_driver_counts (newest))",
  };
}

}  // namespace chicane
