#include "server/database/directory_rows.hpp"

#include <set>

namespace chicane {
namespace {

constexpr std::string_view directory_now_ms =
    "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)";
constexpr std::string_view directory_room_columns =
    "r.server, r.name, r.place, r.track, r.locked, r.in_service, r.is_full, r.drivers";

/// For the table `s`. The id that is left out is `$1`.
std::string is_live_server(const LiveServers& live) {
  return fmt::format("s.id <> $1 AND s.version = {} AND s.seen_ms > {} - {}", directory_version,
                     directory_now_ms, live.lifetime.count());
}

DirectoryRoom directory_room_of(const SqlRow& row) {
  return {.server = row[0],
          .name = row[1],
          .place = sql_number(row[2]),
          .track = row[3],
          .locked = sql_number(row[4]) != 0,
          .in_service = sql_number(row[5]) != 0,
          .is_full = sql_number(row[6]) != 0,
          .drivers = sql_number(row[7])};
}

void add_directory_servers(Transaction& sql, DirectoryRows& rows, std::string_view condition,
                           Transaction::Values values) {
  const std::string query = fmt::format(
      "SELECT id, name, key, token, public_address, fleet_address, draining, spare_rooms "
      "FROM directory_servers s WHERE {}",
      condition);
  for (const SqlRow& row : sql.run(query, values)) {
    rows.servers[row[0]] = {.id = row[0],
                            .name = row[1],
                            .key = row[2],
                            .token = row[3],
                            .public_address = row[4],
                            .fleet_address = row[5],
                            .draining = sql_number(row[6]) != 0,
                            .spare_rooms = sql_number(row[7])};
  }
}

/// `rest` goes on with the WHERE clause. The first value is `live.except`.
DirectoryRows select_directory_rooms(Transaction& sql, const LiveServers& live,
                                     std::string_view rest, Transaction::Values values) {
  const std::string query = fmt::format(
      "SELECT {} FROM directory_rooms r JOIN directory_servers s ON s.id = r.server WHERE {} {}",
      directory_room_columns, is_live_server(live), rest);
  DirectoryRows rows;
  std::set<std::string> hosts;
  for (const SqlRow& row : sql.run(query, values)) {
    hosts.insert(rows.rooms.emplace_back(directory_room_of(row)).server);
  }
  if (!hosts.empty()) {
    add_directory_servers(sql, rows, "id = ANY(string_to_array($1, ','))",
                          {fmt::to_string(fmt::join(hosts, ","))});
  }
  return rows;
}

}  // namespace

std::int64_t directory_clock_ms(Transaction& sql) {
  return sql.number(fmt::format("SELECT {}", directory_now_ms));
}

std::optional<DirectoryRun> holder_of_server(Transaction& sql, const std::string& id) {
  const SqlRows rows =
      sql.run("SELECT started_ms, run FROM directory_servers WHERE id = $1 FOR UPDATE", {id});
  return rows.empty() ? std::nullopt
                      : std::optional(DirectoryRun{sql_number(rows[0][0]), rows[0][1]});
}

void write_directory_server(Transaction& sql, const DirectoryServer& server,
                            const DirectoryRun& run) {
  sql.run(fmt::format(
              "INSERT INTO directory_servers VALUES ($1, $2, $3, $4, {}, $5, $6, $7, $8, $9, $10, "
              "$11) ON CONFLICT (id) DO UPDATE SET seen_ms = excluded.seen_ms, "
              "draining = excluded.draining, spare_rooms = excluded.spare_rooms "
              "WHERE directory_servers.run = excluded.run",
              directory_now_ms),
          {server.id, directory_version, run.id, run.started_ms, server.name, server.key,
           server.token, server.public_address, server.fleet_address, std::int64_t{server.draining},
           server.spare_rooms});
}

void write_directory_room(Transaction& sql, const DirectoryRoom& room) {
  sql.run(
      "INSERT INTO directory_rooms VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) "
      "ON CONFLICT (server, name) DO UPDATE SET place = $3, track = $4, locked = $5, "
      "in_service = $6, is_full = $7, drivers = $8, summary = $9",
      {room.server, room.name, room.place, room.track, std::int64_t{room.locked},
       std::int64_t{room.in_service}, std::int64_t{room.is_full}, room.drivers, room.summary});
}

void write_directory_content(Transaction& sql, const DirectoryRoom& room) {
  sql.run("DELETE FROM directory_content WHERE server = $1 AND room = $2",
          {room.server, room.name});
  sql.run(
      "INSERT INTO directory_content SELECT $1, $2, unnest(string_to_array($3, ',')) "
      "ON CONFLICT DO NOTHING",
      {room.server, room.name, fmt::to_string(fmt::join(room.content, ","))});
}

void remove_directory_room(Transaction& sql, const DirectoryRoom& room) {
  sql.run("DELETE FROM directory_rooms WHERE server = $1 AND name = $2", {room.server, room.name});
}

void remove_directory_server(Transaction& sql, const std::string& id, const DirectoryRun& run) {
  sql.run("DELETE FROM directory_servers WHERE id = $1 AND run = $2", {id, run.id});
}

void remove_silent_servers(Transaction& sql, std::chrono::milliseconds silence) {
  sql.run(
      fmt::format("DELETE FROM directory_servers WHERE id IN (SELECT id FROM directory_servers "
                  "WHERE seen_ms < {} - {} FOR UPDATE SKIP LOCKED)",
                  directory_now_ms, silence.count()));
}

DirectoryRows read_directory_servers(Transaction& sql, const LiveServers& live) {
  DirectoryRows rows;
  add_directory_servers(sql, rows, is_live_server(live), {live.except});
  return rows;
}

DirectoryRows read_directory_server(Transaction& sql, const LiveServers& live,
                                    const std::string& id) {
  DirectoryRows rows;
  add_directory_servers(sql, rows, is_live_server(live) + " AND s.id = $2", {live.except, id});
  return rows;
}

DirectoryRows read_directory_rooms(Transaction& sql, const LiveServers& live) {
  return select_directory_rooms(sql, live, "ORDER BY r.place, r.name, r.server", {live.except});
}

DirectoryRows read_rooms_named(Transaction& sql, const LiveServers& live, const std::string& name) {
  return name.empty() ? select_directory_rooms(sql, live, "AND r.place = 0", {live.except})
                      : select_directory_rooms(sql, live, "AND r.name = $2", {live.except, name});
}

DirectoryRows read_room_running(Transaction& sql, const LiveServers& live, const std::string& id) {
  return select_directory_rooms(sql, live, "AND strpos(r.summary, $2) > 0 LIMIT 1",
                                {live.except, fmt::format(R"("session_id":"{}")", id)});
}

DirectoryRows read_rooms_with_content(Transaction& sql, const LiveServers& live,
                                      const std::string& id) {
  // Any open room will do. If there is none, the asker's room may be any of the locked ones.
  const auto having = [&](std::string_view rest) {
    return select_directory_rooms(
        sql, live,
        fmt::format("AND (r.server, r.name) IN "
                    "(SELECT server, room FROM directory_content WHERE content = $2) {}",
                    rest),
        {live.except, id});
  };
  DirectoryRows open = having("AND r.locked = 0 ORDER BY s.seen_ms DESC LIMIT 1");
  return open.rooms.empty() ? having("ORDER BY s.seen_ms DESC") : open;
}

DirectoryRows read_summaries(Transaction& sql, const std::string& rooms) {
  const std::string query = fmt::format(
      "SELECT {}, r.summary FROM unnest(string_to_array($1, ',')) AS wanted JOIN directory_rooms r "
      "ON r.name = split_part(wanted, '@', 1) AND r.server = split_part(wanted, '@', 2)",
      directory_room_columns);
  DirectoryRows rows;
  for (const SqlRow& row : sql.run(query, {rooms})) {
    rows.rooms.emplace_back(directory_room_of(row)).summary = row.back();
  }
  return rows;
}

}  // namespace chicane
