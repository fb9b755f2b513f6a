#include "server/database/audiences.hpp"

#include <set>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Rooms' own audiences count up from 1. This one has a row for each room that offered the board.
std::int64_t inherited_audience(std::int64_t board) {
  return -board;
}

void admit_to_inherited(Transaction& sql, const std::string& server, const Offer& offer) {
  const std::int64_t audience = inherited_audience(offer.board);
  if (offer.lock) {
    sql.run(R"(INSERT INTO audiences SELECT $1, server, room, member_key, is_public FROM audiences
               WHERE id = $2 ON CONFLICT DO NOTHING)",
            {audience, audience_in(sql, offer.lock)});
  } else {
    sql.run("INSERT INTO audiences VALUES ($1, $2, '', '', 1) ON CONFLICT DO NOTHING",
            {audience, server});
  }
}

}  // namespace

Audiences audiences_of(Transaction& sql, const Viewer& viewer) {
  // The keys are hex digits, so they need no escaping.
  std::string keys = "NULL";
  for (const PublicKey& key : viewer.member_keys) {
    keys += fmt::format(", '{}'", format_hex(key));
  }
  Audiences audiences{everybody};
  for (const SqlRow& row : sql.run(fmt::format(
           "SELECT DISTINCT id FROM audiences WHERE is_public = 1 OR member_key IN ({})", keys))) {
    audiences.push_back(sql_number(row[0]));
  }
  return audiences;
}

std::int64_t audience_in(Transaction& sql, const std::optional<LockedRoom>& room) {
  if (!room) {
    return everybody;
  }
  std::int64_t id =
      sql.number("SELECT id FROM audiences WHERE server = $1 AND room = $2 AND id > 0",
                 {room->server, room->room});
  if (id == 0) {
    id = sql.number("SELECT MAX(id) FROM audiences WHERE id > 0") + 1;
    sql.run("INSERT INTO audiences VALUES ($1, $2, $3, '', 0)", {id, room->server, room->room});
  }
  return id;
}

void enrol_locks(Transaction& sql, const std::string& server, std::span<const RoomLock> locks) {
  for (const RoomLock& lock : locks) {
    audience_in(sql, LockedRoom{server, lock.room});
    std::set<std::string> identities{server};
    for (const PublicKey& former : lock.server_keys) {
      identities.insert(format_hex(former));
    }
    for (const std::string& identity : identities) {
      sql.run(R"(UPDATE audiences SET member_key = $3, is_public = $4
                 WHERE server = $1 AND room = $2 AND (member_key <> $3 OR is_public <> $4))",
              {identity, lock.room, format_hex(lock.member_key), std::int64_t{lock.is_public}});
    }
  }
}

void enrol_offers(Transaction& sql, const std::string& server, std::span<const Offer> offers) {
  using Hosts = std::set<std::pair<std::int64_t, std::int64_t>>;
  Hosts wanted;
  for (const Offer& offer : offers) {
    wanted.emplace(offer.board, audience_in(sql, offer.lock));
  }
  Hosts stored;
  for (const SqlRow& row :
       sql.run("SELECT board, audience FROM hosts WHERE server = $1", {server})) {
    stored.emplace(sql_number(row[0]), sql_number(row[1]));
  }
  if (stored != wanted) {
    sql.run("DELETE FROM hosts WHERE server = $1", {server});
    for (const auto& [board, audience] : wanted) {
      sql.run("INSERT INTO hosts VALUES ($1, $2, $3)", {board, audience, server});
    }
  }
}

// Servers that share a database are upgraded one after another, in any order. The first that finds
// a board only in locked rooms hides its laps, and each later one lets its own readers in.
void lock_inherited_laps(Transaction& sql, const std::string& server,
                         std::span<const Offer> offers) {
  for (const Offer& offer : offers) {
    const std::int64_t audience = inherited_audience(offer.board);
    const bool is_hidden =
        sql.text("SELECT id FROM audiences WHERE id = $1", {audience}).has_value();
    if (!is_hidden &&
        (sql.text("SELECT board FROM hosts WHERE board = $1 AND audience = 0", {offer.board}) ||
         !sql.text("SELECT board FROM rankings WHERE board = $1", {offer.board}))) {
      continue;
    }
    if (!is_hidden) {
      for (const std::string_view table : {"laps", "bests", "rankings"}) {
        sql.run(fmt::format("UPDATE {} SET audience = $1 WHERE board = $2 AND audience = 0", table),
                {audience, offer.board});
      }
    }
    admit_to_inherited(sql, server, offer);
  }
}

}  // namespace chicane
