#include "server/database/audiences.hpp"

#include <limits>

#include "server/access/known_locks.hpp"
#include "server/database/revisions.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {
namespace {

/// Rooms' own audiences count up from 1. This one has a row for each room that offered the board.
std::int64_t inherited_audience(std::int64_t board) {
  return -board;
}

/// A room's row in another audience follows its own, since a lock is changed by its room's name.
void admit_readers(Transaction& sql, std::int64_t audience, std::int64_t readers) {
  sql.run(R"(INSERT INTO audiences (id, server, room, member_key, is_public, owner)
             SELECT $1, server, room, member_key, is_public, owner FROM audiences
             WHERE id = $2 ON CONFLICT DO NOTHING)",
          {audience, readers});
}

void admit_to_inherited(Transaction& sql, const std::string& server, const Offer& offer) {
  const std::int64_t audience = inherited_audience(offer.board);
  if (offer.audience != everybody) {
    admit_readers(sql, audience, offer.audience);
  } else {
    sql.run(R"(INSERT INTO audiences (id, server, room, member_key, is_public)
               VALUES ($1, $2, '', '', 1) ON CONFLICT DO NOTHING)",
            {audience, server});
  }
}

std::int64_t find_audience(Transaction& sql, const LockedRoom& room) {
  return sql.number("SELECT id FROM audiences WHERE server = $1 AND room = $2 AND id > 0",
                    {room.server, room.room});
}

}  // namespace

// Keys are hex digits, so they need no escaping.
std::string sql_member_keys(const Viewer& viewer) {
  std::string keys = "NULL";
  for (const PublicKey& key : viewer.member_keys) {
    keys += fmt::format(", '{}'", format_hex(key));
  }
  return keys;
}

Audiences audiences_of(Transaction& sql, const Viewer& viewer) {
  // `everybody` has a public row.
  const std::string query =
      fmt::format("SELECT id FROM audiences WHERE is_public = 1 OR member_key IN ({})",
                  sql_member_keys(viewer));
  if (viewer.is_admin && viewer.locks) {
    return {fmt::format("{} OR owner = '{}'", query, viewer.locks->server())};
  }
  std::vector<std::int64_t> ids;
  for (const SqlRow& row : sql.run(query)) {
    ids.push_back(sql_number(row[0]));
  }
  return {sql_list(ids)};
}

std::int64_t audience_in(Transaction& sql, const std::optional<LockedRoom>& room) {
  if (!room) {
    return everybody;
  }
  if (const std::int64_t known = find_audience(sql, *room); known != 0) {
    return known;
  }
  // This waits for any other writer that is making an audience, perhaps the same.
  const std::int64_t id = next_revision(sql, "locks");
  if (const std::int64_t known = find_audience(sql, *room); known != 0) {
    return known;
  }
  sql.run(R"(INSERT INTO audiences (id, server, room, member_key, is_public, owner, revision)
             VALUES ($1, $2, $3, '', 0, $2, $1))",
          {id, room->server, room->room});
  return id;
}

std::int64_t audience_in_any(Transaction& sql, std::span<const LockedRoom> rooms) {
  std::vector<std::int64_t> own;
  for (const LockedRoom& room : rooms) {
    own.push_back(audience_in(sql, room));
  }
  if (own.size() <= 1) {
    return own.empty() ? everybody : own.front();
  }
  // The same rooms give the same id, which is far below that of any inherited audience.
  std::int64_t joint = std::numeric_limits<std::int64_t>::min();
  const Secret digest = derive_from({}, sql_list(own));
  for (unsigned byte = 0; byte < sizeof(joint) - 1; ++byte) {
    joint += std::int64_t{digest[byte]} << (8 * byte);
  }
  for (const std::int64_t readers : own) {
    admit_readers(sql, joint, readers);
  }
  return joint;
}

// Servers that share a database are upgraded one after another, in any order. The first to come
// hides a board's laps unless an open room offers it, and each later one lets its own readers in.
void lock_inherited_laps(Transaction& sql, const std::string& server,
                         const std::set<Offer>& offers) {
  for (const Offer& offer : offers) {
    const std::int64_t audience = inherited_audience(offer.board);
    const bool is_first = !sql.text("SELECT id FROM audiences WHERE id = $1", {audience});
    if (is_first && !sql.text("SELECT board FROM rankings WHERE board = $1", {offer.board})) {
      continue;
    }
    if (is_first &&
        !sql.text("SELECT board FROM hosts WHERE board = $1 AND audience = 0", {offer.board})) {
      for (const std::string_view table : {"laps", "bests", "rankings"}) {
        sql.run(fmt::format("UPDATE {} SET audience = $1 WHERE board = $2 AND audience = 0", table),
                {audience, offer.board});
      }
    }
    admit_to_inherited(sql, server, offer);
  }
}

}  // namespace chicane
