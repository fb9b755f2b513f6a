// The servers of a fleet, as the database sees them. Each step is given its time.
#include <doctest/doctest.h>

#include "server/database/audiences.hpp"
#include "server/database/lock_changes.hpp"
#include "server/database/revisions.hpp"
#include "shared/base/utc.hpp"
#include "tests/leaderboard/made_up_laps.hpp"

namespace chicane::test {
namespace {

const std::string fleet_key = format_hex(witness_key);
constexpr LockState old_password{PublicKey{1}};
constexpr LockState new_password{PublicKey{2}};
constexpr LockState new_and_public{PublicKey{2}, true};

Microseconds at_second(int second) {
  static const Microseconds start_us = time_since_1970().count();
  return start_us + Microseconds{second} * 1'000'000;
}

/// Its locks.json has the room `league`, and its config does not.
HostedBoards keeper_of(const std::string& id, const LockState& state) {
  return {.server = {fleet_key, id},
          .server_id = id,
          .locks = {{"league", state.member_key.value_or(PublicKey{}), state.is_public}}};
}

HostedBoards host_of(const std::string& id, const LockState& state, int started_s) {
  HostedBoards hosted = keeper_of(id, state);
  hosted.offers = {{stored_board, "league"}};
  hosted.claims["league"] = state;
  hosted.claim_origins["league"] = {at_second(started_s)};
  return hosted;
}

struct FleetDatabase {
  /// True if its claim need not wait.
  bool enrol(const HostedBoards& hosted, int now_s) {
    return must(store.transact(SqlAccess::write, enrol_server, hosted, nullptr, at_second(now_s)))
        .empty();
  }

  std::vector<SharedLock> changes_after(std::int64_t revision) {
    return must(store.transact(SqlAccess::read, read_changed_locks, revision, 1'000'000));
  }

  LockState lock() { return changes_after(0).at(0).lock.state; }

  TestDatabase database{true};
  Store store{database.settings()};
};

TEST_CASE_FIXTURE(FleetDatabase, "neither a stale file nor an older server puts a lock back") {
  const HostedBoards draining = host_of("old", new_and_public, 0);
  enrol(draining, 0);
  enrol(host_of("new", old_password, 5), 5);
  CHECK(lock() == old_password);
  CHECK(enrol(draining, 6));
  CHECK(enrol(keeper_of("stale", new_and_public), 7));
  // It started in an outage before the new one did, and is heard of only now.
  CHECK(enrol(host_of("late", new_password, 2), 8));
  // By now the new server is dead.
  CHECK(enrol(draining, 100));
  CHECK(lock() == old_password);
}

TEST_CASE_FIXTURE(FleetDatabase, "settings that were replaced count once the newer have stopped") {
  enrol(host_of("old", old_password, 0), 0);
  enrol(host_of("new", new_password, 5), 5);
  HostedBoards straggler = host_of("straggler", old_password, 10);
  CHECK(!enrol(straggler, 10));
  CHECK(lock() == new_password);
  SUBCASE("cleanly") {
    CHECK(must(store.transact(SqlAccess::write_rows, withdraw_server, "new")));
    CHECK(enrol(straggler, 11));
  }
  SUBCASE("or by a crash") {
    CHECK(!enrol(straggler, 34));
    CHECK(enrol(straggler, 36));
  }
  SUBCASE("or at once by a reload") {
    straggler.claim_origins["league"] = {at_second(11), true};
    CHECK(enrol(straggler, 11));
  }
  CHECK(lock() == old_password);
}

TEST_CASE_FIXTURE(FleetDatabase,
                  "a room goes private again at once, and an open one may go public") {
  enrol(host_of("first", new_password, 0), 0);
  HostedBoards open = keeper_of("open", old_password);
  open.claims["league"] = {.is_public = true};
  open.claim_origins["league"] = {at_second(1)};
  enrol(open, 1);
  CHECK(lock() == new_and_public);
  enrol(host_of("third", new_password, 2), 2);
  CHECK(lock() == new_password);
  enrol(open, 3);
  CHECK(lock() == new_password);
}

TEST_CASE_FIXTURE(FleetDatabase, "a lock follows its server into a fleet, and no namesake does") {
  const PublicKey former{7};
  const LockedRoom under_former_key{format_hex(former), "league"};
  const LockedRoom namesake{format_hex(PublicKey{8}), "league"};
  for (const std::string& key : {under_former_key.server, namesake.server}) {
    HostedBoards alone = host_of(key, old_password, 0);
    alone.server.key = key;
    enrol(alone, 0);
  }
  HostedBoards joined = host_of("joined", old_password, 1);
  joined.locks[0].server_keys = {former, witness_key};
  enrol(joined, 1);
  const std::int64_t before = must(store.transact(SqlAccess::read, latest_revisions)).locks;
  enrol(host_of("other", new_password, 2), 2);
  CHECK(changes_after(before).size() == 2);

  const auto locks = std::make_shared<KnownLocks>(fleet_key, LockSharing::shared);
  locks->learn(changes_after(0));
  const auto reads = [&](Viewer viewer, const LockedRoom& room) {
    viewer.locks = locks;
    const bool by_sql = must(store.transact(SqlAccess::write_rows, [&](Transaction& sql) {
      const std::int64_t audience = audience_in(sql, room);
      return sql
          .text(fmt::format("SELECT 1 WHERE {} IN ({})", audience,
                            sql_list(audiences_of(sql, viewer))))
          .has_value();
    }));
    CHECK(by_sql == viewer.may_read(room));
    return by_sql;
  };
  for (const Viewer& viewer : {Viewer{{{2}}}, Viewer{.is_admin = true}}) {
    CHECK(reads(viewer, under_former_key));
    CHECK(reads(viewer, {fleet_key, "league"}));
    CHECK(!reads(viewer, namesake));
  }
  CHECK(reads({{{1}}}, namesake));
  CHECK(!reads({{{1}}}, under_former_key));
  CHECK(!reads({{{1}}}, {fleet_key, "league"}));
  CHECK(!reads({{{1}, {2}}}, {fleet_key, "unheard-of"}));
}

TEST_CASE("a server's own word on a lock counts only until the database has judged it") {
  const auto locks = std::make_shared<KnownLocks>(fleet_key, LockSharing::shared);
  const LockClaims claims{{"hosted", old_password}};
  locks->set_own(std::vector<RoomLock>{{"hosted", {1}}, {"gone", {3}, true}}, claims);
  const Viewer member{.member_keys = {{1}}, .locks = locks};
  CHECK(member.may_read("hosted"));
  CHECK(member.is_locked_out("gone"));
  CHECK(!member.is_locked_out("never-locked"));

  locks->learn(std::vector<SharedLock>{{{fleet_key, "hosted"}, {fleet_key, new_password}}});
  CHECK(member.may_read("hosted"));
  locks->catch_up(claims);
  CHECK(!member.may_read("hosted"));
  CHECK(!locks->has_member_key({1}));
  CHECK(locks->has_member_key({2}));
  CHECK(member.may_read("gone"));
}

TEST_CASE_FIXTURE(FleetDatabase, "a board is hosted while any live server of the fleet offers it") {
  const auto place = [&](const Viewer& uploader) {
    return must(store.transact(SqlAccess::read, find_upload_place, stored_board.key, uploader, ""));
  };
  HostedBoards open{.server = {fleet_key, "open"}, .server_id = "open", .offers = {{stored_board}}};
  enrol(host_of("locked", old_password, 0), 0);
  enrol({.server = {fleet_key, "front"}, .server_id = "front"}, 0);
  enrol(open, -31);
  CHECK(!place({}).is_hosted);
  CHECK(must(store.transact(SqlAccess::read, list_boards, Viewer())).empty());
  enrol(open, 0);
  CHECK(place({}).is_allowed);
  CHECK(!place({}).lock);
  CHECK(place({{{1}}}).lock == LockedRoom{fleet_key, "league"});
  CHECK(must(store.transact(SqlAccess::read, list_witnesses)).at(0).name == "locked");
}

}  // namespace
}  // namespace chicane::test
