#include "server/access/shared_bans.hpp"

#include <doctest/doctest.h>

#include "server/database/ban_changes.hpp"
#include "shared/base/files.hpp"
#include "tests/leaderboard/databases.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

const std::string rammer = "192.0.2.7";

struct BanningServer {
  explicit BanningServer(const std::string& file) { start(file); }

  void start(const std::string& file) {
    bans.emplace(folder.path(), must(load_ban_record(folder.path())),
                 [this](const Bans& now) { enforced = now.origins.size(); });
    edit(file);
  }

  void edit(const std::string& file) {
    must(write_file(folder / "bans.txt", file));
    bans->follow(must(BanFile::read(folder / "bans.txt")));
  }

  void order(const BanChange& change) { must(bans->change({&change, 1}, nullptr)); }

  /// Gives the number of bans that it then enforces.
  std::size_t sync(const TestDatabase& database) {
    Store store(database.settings());
    bans->learn(must(store.transact(SqlAccess::read, read_ban_changes, 0)), true);
    bans->learn(must(store.transact(SqlAccess::write_rows, store_ban_changes, bans->undelivered())),
                false);
    CHECK(bans->undelivered_count() == 0);
    return enforced;
  }

  ScratchFolder folder;
  std::size_t enforced = 0;
  std::optional<SharedBans> bans;
};

TEST_CASE("a stale file revives no lifted ban, and an edit does") {
  const TestDatabase database(true);
  BanningServer first(rammer + " # \xff'ramming");
  BanningServer second("");
  CHECK(first.sync(database) == 1);
  CHECK(second.sync(database) == 1);
  CHECK(second.bans->list().at(0).comment == "\\xff'ramming");
  second.order({.target = rammer, .is_lifted = true});
  CHECK(second.sync(database) == 0);

  first.start(rammer + "\n192.0.2.8");
  CHECK(first.sync(database) == 1);
  CHECK(BanningServer(rammer).sync(database) == 1);
  second.start(rammer);
  CHECK(second.sync(database) == 1);
  second.edit(rammer + "\n" + rammer);
  CHECK(second.sync(database) == 2);
  second.edit("");
  CHECK(second.sync(database) == 1);
  CHECK(first.sync(database) == 1);
}

TEST_CASE("a change that is delivered late, or twice, undoes no later one") {
  const TestDatabase database(true);
  BanningServer early("");
  BanningServer late(rammer);
  early.order({rammer});
  early.start("");
  CHECK(early.enforced == 1);
  CHECK(early.bans->undelivered_count() == 1);
  late.order({.target = rammer, .is_lifted = true});
  CHECK(late.sync(database) == 0);
  const std::vector<BanChange> held = early.bans->undelivered();
  CHECK(must(Store(database.settings()).transact(SqlAccess::write_rows, store_ban_changes, held))
            .at(0)
            .is_lifted);
  CHECK(early.sync(database) == 0);
}

TEST_CASE("a line that went while the server was stopped lifts only the ban that it knew") {
  const TestDatabase database(true);
  BanningServer stopped(rammer + "\n192.0.2.8");
  BanningServer other("");
  CHECK(stopped.sync(database) == 2);
  other.order({rammer, "again"});
  CHECK(other.sync(database) == 2);
  stopped.start("");
  CHECK(stopped.sync(database) == 1);
  CHECK(stopped.bans->list().at(0).target == rammer);
  // Another database is given what it lacks.
  CHECK(stopped.sync(TestDatabase(true)) == 1);
}

TEST_CASE("version 1 of shared-bans.json is read, and a damaged or later one is refused") {
  const BanRecord record = must(load_ban_record(source_file("tests/golden/v1.1/shared-bans")));
  CHECK(record.known.at(rammer) == KnownBan{{rammer, "ramming"}, true});
  CHECK(record.known.at("192.0.2.8") == KnownBan{{"192.0.2.8", "", true, 1'798'761'600'000'000}});
  CHECK(record.lines == BanFileLines{{rammer, {"ramming"}}});
  const ScratchFolder folder;
  for (const auto& [text, cause] :
       {std::pair{"{", "damaged"}, {R"({"version": 2})", "version 2"}}) {
    must(write_file(folder / "shared-bans.json", std::string(text)));
    CHECK(load_ban_record(folder.path()).error().message == Contains(cause));
  }
}

}  // namespace
}  // namespace chicane::test
