#include "server/database/shared_tables.hpp"

namespace chicane {

/// Times are by the database's clock. The columns that change often are in no index, so PostgreSQL
/// can update a row in place.
std::vector<std::string> directory_tables() {
  return {
      R"(CREATE TABLE directory_servers (
           id TEXT PRIMARY KEY, version BIGINT NOT NULL, run TEXT NOT NULL,
           started_ms BIGINT NOT NULL, seen_ms BIGINT NOT NULL,
           name TEXT NOT NULL, key TEXT NOT NULL, token TEXT NOT NULL,
           public_address TEXT NOT NULL, fleet_address TEXT NOT NULL,
           draining BIGINT NOT NULL, spare_rooms BIGINT NOT NULL))",
      R"(CREATE TABLE directory_rooms (
           server TEXT NOT NULL REFERENCES directory_servers ON DELETE CASCADE,
           name TEXT NOT NULL, place BIGINT NOT NULL, track TEXT NOT NULL,
           locked BIGINT NOT NULL, in_service BIGINT NOT NULL, is_full BIGINT NOT NULL,
           drivers BIGINT NOT NULL, summary TEXT NOT NULL, PRIMARY KEY (server, name)))",
      R"(CREATE INDEX directory_rooms_by_name ON directory_rooms (name))",
      R"(CREATE TABLE directory_content (
           server TEXT NOT NULL, room TEXT NOT NULL, content TEXT NOT NULL,
           PRIMARY KEY (server, room, content),
           FOREIGN KEY (server, room) REFERENCES directory_rooms ON DELETE CASCADE))",
      R"(CREATE INDEX directory_content_by_id ON directory_content (content))",
  };
}

}  // namespace chicane
