#include "server/database/enrolment.hpp"

#include <algorithm>
#include <limits>

#include <spdlog/spdlog.h>

#include "server/database/audiences.hpp"
#include "server/database/changes.hpp"
#include "server/database/lock_changes.hpp"
#include "server/database/schema.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"

namespace chicane {
namespace {

/// Two renewals in a row may fail.
constexpr std::chrono::seconds renewal_interval = enrolment_life / 3;

Microseconds lapse_us(Microseconds now_us) {
  return now_us + std::chrono::microseconds(enrolment_life).count();
}

void forget_offers_and_claims(Transaction& sql, const std::string& server_id) {
  sql.run("DELETE FROM hosts WHERE server = $1", {server_id});
  sql.run("DELETE FROM lock_claims WHERE server = $1", {server_id});
}

/// It was here before there were locks; or it is the first since, whatever its key.
bool inherits_laps(Transaction& sql, const std::string& server) {
  const std::optional<std::string> has_locks =
      sql.text("SELECT has_locks FROM servers WHERE key = $1", {server});
  return has_locks ? *has_locks == "0" : !sql.text("SELECT key FROM servers WHERE has_locks = 1");
}

/// A fleet is one witness. It keeps its name while any of its servers has that name.
void enrol_witness(Transaction& sql, const HostedBoards& hosted, Microseconds now_us) {
  const auto& [key, name] = hosted.server;
  for (const SqlRow& lapsed :
       sql.run("DELETE FROM enrolments WHERE until_us < $1 RETURNING id", {now_us})) {
    forget_offers_and_claims(sql, lapsed[0]);
  }
  sql.run(R"(INSERT INTO enrolments VALUES ($1, $2, $3, $4) ON CONFLICT (id)
             DO UPDATE SET key = $2, name = $3, until_us = $4
             WHERE enrolments.key <> $2 OR enrolments.name <> $3 OR enrolments.until_us <> $4)",
          {hosted.server_id, key, name,
           hosted.is_alone() ? std::numeric_limits<Microseconds>::max() : lapse_us(now_us)});
  const bool may_inherit = inherits_laps(sql, key) && sql.text("SELECT id FROM laps LIMIT 1");
  sql.run(R"(INSERT INTO servers VALUES ($1, $2, $3) ON CONFLICT (key) DO UPDATE SET name = $2
             WHERE servers.name NOT IN (SELECT name FROM enrolments WHERE key = $1))",
          {key, name, std::int64_t{!may_inherit}});
}

std::set<Offer> enrol_boards(Transaction& sql, const HostedBoards& hosted) {
  std::vector<std::pair<BoardKey, std::int64_t>> rows;
  std::map<std::string, std::int64_t> audiences;
  std::set<Offer> offers;
  for (const auto& [board, lock] : hosted.offers) {
    auto row = std::ranges::find(rows, board.key, &decltype(rows)::value_type::first);
    if (row == rows.end()) {
      row = rows.emplace(row, board.key, add_board(sql, board));
      sql.run(R"(UPDATE boards SET track_name = $2, car_name = $3
                 WHERE id = $1 AND (track_name <> $2 OR car_name <> $3))",
              {row->second, board.track_name, board.car_name});
    }
    if (!audiences.contains(lock)) {
      audiences[lock] = audience_in(sql, hosted.room_behind(lock));
    }
    offers.insert({row->second, audiences[lock]});
  }
  return offers;
}

void enrol_offers(Transaction& sql, const std::string& server_id, std::set<Offer> offers) {
  for (const SqlRow& row :
       sql.run("SELECT board, audience FROM hosts WHERE server = $1", {server_id})) {
    if (const Offer stored{sql_number(row[0]), sql_number(row[1])}; offers.erase(stored) == 0) {
      sql.run("DELETE FROM hosts WHERE board = $1 AND audience = $2 AND server = $3",
              {stored.board, stored.audience, server_id});
    }
  }
  for (const auto& [board, audience] : offers) {
    sql.run("INSERT INTO hosts VALUES ($1, $2, $3)", {board, audience, server_id});
  }
}

}  // namespace

std::vector<std::string> enrol_server(Transaction& sql, const HostedBoards& hosted,
                                      const HostedBoards* before, Microseconds now_us) {
  const std::string& key = hosted.server.key;
  enrol_witness(sql, hosted, now_us);
  std::vector<std::string> waiting =
      enrol_locks(sql, hosted, before != nullptr ? before->locks : std::span<const RoomLock>());
  const std::set<Offer> offers = enrol_boards(sql, hosted);
  enrol_offers(sql, hosted.server_id, offers);
  // A server without rooms cannot tell which laps were private, and leaves that to one with rooms.
  if (!offers.empty() && inherits_laps(sql, key)) {
    lock_inherited_laps(sql, key, offers);
    sql.run("UPDATE servers SET has_locks = 1 WHERE key = $1", {key});
  }
  return waiting;
}

bool withdraw_server(Transaction& sql, const std::string& server_id) {
  const SqlRows rows = sql.run("DELETE FROM enrolments WHERE id = $1 RETURNING id", {server_id});
  forget_offers_and_claims(sql, server_id);
  return !rows.empty();
}

Status Enrolment::enrol_afresh(SqlConnection& connection) {
  const std::lock_guard lock(writing_);
  return enrol(connection, nullptr);
}

Status Enrolment::keep_up(SqlConnection& connection) {
  std::unique_lock lock(writing_, std::defer_lock);
  // What follows may rely on a change, and so waits for it. Nothing waits for a mere renewal.
  if (enrolled() != hosted()) {
    lock.lock();
  } else if (!lock.try_lock()) {
    return {};
  }
  const std::shared_ptr<const State> state = state_.get();
  const bool is_due = Clock::now() >= state->renewal_due;
  if (state->enrolled != hosted() || (is_due && !state->waiting_rooms.empty())) {
    return enrol(connection, state->enrolled.get());
  }
  return is_due && !state->enrolled->is_alone() ? renew(connection, *state) : Status();
}

Status Enrolment::enrol(SqlConnection& connection, const HostedBoards* before) {
  CHICANE_TRY(connection.begin(SqlAccess::write));
  Transaction sql(connection);
  State state{hosted(), Clock::now() + renewal_interval};
  if (check_schema(sql)) {
    state.waiting_rooms = enrol_server(sql, *state.enrolled, before, time_since_1970().count());
  }
  CHICANE_TRY(sql.commit());
  for (const std::string& room : state.waiting_rooms) {
    if (std::ranges::count(state_.get()->waiting_rooms, room) == 0) {
      spdlog::warn(
          "{}: the fleet has replaced this password_file or public, so it does not count for what "
          "is stored until the servers with the newer settings have stopped",
          printable(room));
    }
  }
  state_.set(std::move(state));
  return {};
}

Status Enrolment::renew(SqlConnection& connection, State state) {
  CHICANE_TRY(connection.begin(SqlAccess::write_rows));
  Transaction sql(connection);
  const bool is_enrolled =
      check_schema(sql) &&
      sql.text("UPDATE enrolments SET until_us = $2 WHERE id = $1 RETURNING id",
               {state.enrolled->server_id, lapse_us(time_since_1970().count())});
  CHICANE_TRY(sql.commit());
  if (!is_enrolled) {
    return enrol(connection, nullptr);
  }
  state.renewal_due = Clock::now() + renewal_interval;
  state_.set(std::move(state));
  return {};
}

}  // namespace chicane
