#include "server/database/made_rooms.hpp"

#include "server/database/shared_tables.hpp"

namespace chicane {
namespace {

/// The first half of the key of a maker's advisory lock: "room" in ASCII.
constexpr std::int32_t maker_locks = 0x726f6f6d;

}  // namespace

std::vector<std::string> made_room_tables() {
  return {R"(CREATE TABLE made_rooms (
               maker TEXT NOT NULL, room TEXT NOT NULL, made_s BIGINT NOT NULL,
               PRIMARY KEY (maker, room)))",
          R"(CREATE INDEX made_rooms_by_age ON made_rooms (made_s))"};
}

std::vector<RoomClaim> lock_claims_of(Transaction& sql, const std::string& maker) {
  sql.run(fmt::format("SELECT pg_advisory_xact_lock({}, hashtext($1))", maker_locks), {maker});
  std::vector<RoomClaim> claims;
  for (const SqlRow& row :
       sql.run("SELECT room, made_s FROM made_rooms WHERE maker = $1 ORDER BY made_s", {maker})) {
    claims.push_back({row[0], std::chrono::seconds(sql_number(row[1]))});
  }
  return claims;
}

bool add_claim(Transaction& sql, const std::string& maker, const RoomClaim& claim) {
  sql.run("INSERT INTO made_rooms VALUES ($1, $2, $3)", {maker, claim.room, claim.made_at.count()});
  return true;
}

bool remove_claim(Transaction& sql, const std::string& maker, const std::string& room) {
  sql.run("DELETE FROM made_rooms WHERE maker = $1 AND room = $2", {maker, room});
  return true;
}

bool remove_claims_before(Transaction& sql, std::chrono::seconds time) {
  sql.run("DELETE FROM made_rooms WHERE made_s < $1", {time.count()});
  return true;
}

bool drop_lock_without_laps(Transaction& sql, const LockedRoom& lock) {
  if (sql.text(R"(SELECT board FROM rankings JOIN audiences ON audiences.id = audience
                  WHERE server = $1 AND room = $2 LIMIT 1)",
               {lock.server, lock.room})) {
    return false;
  }
  sql.run("DELETE FROM audiences WHERE server = $1 AND room = $2", {lock.server, lock.room});
  sql.run(R"(DELETE FROM ledger_locks WHERE server = $1 AND room = $2
             AND NOT EXISTS (SELECT 1 FROM ledgers WHERE room = $2))",
          {lock.server, lock.room});
  return true;
}

}  // namespace chicane
