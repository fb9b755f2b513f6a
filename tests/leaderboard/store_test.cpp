#include <atomic>
#include <set>
#include <thread>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/crypto/folded_name.hpp"
#include "tests/leaderboard/made_up_laps.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

TEST_CASE("a board lists each driver's best, and a tie goes to the lap that was driven first") {
  const TestDatabase database;
  Store store = open_store(database);
  const ProvedLap delivered_late = made_up_lap("Cy", 3, 50);
  const ProvedLap superseded = made_up_lap("Ada", 1, 70);
  CHECK(add_live(store, superseded).entry->rank == 1);
  add_live(store, made_up_lap("Ben'); --", 2, 50));
  CHECK(add_live(store, made_up_lap("Ada", 1, 50)).entry->rank == 2);
  CHECK(!add_live(store, made_up_lap("Ben'); --", 2, 50)).entry->rank);
  CHECK(add_live(store, delivered_late).is_new);
  CHECK(!add_live(store, delivered_late).is_new);
  CHECK(listing(store) == "1 Cy 50; 2 Ben'); -- 50; 3 Ada 50; ");
  CHECK(listing(store, {.name = "ADA"}) == "3 Ada 50; ");
  CHECK(stored_file(store, superseded) == std::string("\0\xff\\'\1", 5));
}

TEST_CASE("every page of random laps is that of a plain sort, with the four rankings apart") {
  const TestDatabase database;
  Store store = open_store(database);
  Random random(1);
  std::map<std::pair<int, std::uint8_t>, ProvedLap> bests;
  for (int i = 0; i < 120; ++i) {
    const auto key = static_cast<std::uint8_t>(random.below(12));
    ProvedLap lap = made_up_lap(fmt::format("D{}", key), key, 1 + random.below(9));
    lap.live = chance(random, 0.7F);
    lap.signer[1] = chance(random, 0.3F) ? 1 : 0;
    lap.driver.bot = chance(random, 0.5F);
    add_live(store, lap);
    const int place = (lap.driver.bot ? 2 : 0) + (lap.live && lap.signer == witness_key ? 0 : 1);
    ProvedLap& best = bests.emplace(std::pair(place, key), lap).first->second;
    best = lap.lap.time_us < best.lap.time_us ? lap : best;
  }
  std::map<std::tuple<int, Microseconds, Microseconds>, std::string> sorted;
  for (const auto& [who, lap] : bests) {
    sorted[{who.first, lap.lap.time_us, lap.entered_us}] = lap.driver.name;
  }
  std::array<std::string, 4> expected;
  std::array<int, 4> ranks{};
  for (const auto& [order, name] : sorted) {
    const int place = std::get<0>(order);
    expected[place] += fmt::format("{} {} {}; ", ++ranks[place], name, std::get<1>(order));
  }
  std::string paged;
  for (std::int64_t offset = 0; offset < 56; offset += 7) {
    paged += listing(store, {.offset = offset, .limit = 7});
  }
  CHECK(paged == expected[0] + expected[1] + expected[2] + expected[3]);
  CHECK(listing(store, {.witnessed = false}) == expected[1] + expected[3]);
  CHECK(listing(store, {.witnessed = true, .bot = true}) == expected[2]);
  CHECK(page_of(store, {.limit = 1}).total == std::ssize(bests));
}

TEST_CASE("each viewer's board is a plain sort of the laps that it may see, clean ones first") {
  const TestDatabase database;
  Store store = open_store(database);
  Random random(2);
  std::vector<ProvedLap> laps;
  for (int i = 0; i < 90; ++i) {
    const auto key = static_cast<std::uint8_t>(random.below(15));
    ProvedLap& lap =
        laps.emplace_back(made_up_lap(fmt::format("D{}", key), key, 1 + random.below(9)));
    lap.touched_wall = chance(random, 0.4F);
    if (chance(random, 0.6F)) {
      lap.lock = {format_hex(witness_key), chance(random, 0.7F) ? "north" : "south"};
    }
    add_live(store, lap);
  }
  for (int i = 0; i < 20; ++i) {
    CHECK(must(store.transact(SqlAccess::write, remove_lap, laps.back().ghost_id)).count == 1);
    laps.pop_back();
  }
  std::ranges::sort(laps, {}, [](const ProvedLap& lap) {
    return std::tuple(lap.touched_wall, lap.lap.time_us, lap.entered_us);
  });
  for (const Viewer& viewer : {Viewer{}, Viewer{{{1}}}, Viewer{{{2}}}, Viewer{{{1}, {2}}}}) {
    std::set<std::string> listed;
    std::string expected;
    for (const ProvedLap& lap : laps) {
      const bool is_seen =
          !lap.lock ||
          std::ranges::count(viewer.member_keys,
                             lap.lock->room == "north" ? PublicKey{1} : PublicKey{2}) > 0;
      const auto found = must(store.transact(SqlAccess::read, find_lap, lap.ghost_id, viewer));
      REQUIRE(found.has_value() == is_seen);
      if (is_seen && listed.insert(lap.driver.name).second) {
        const std::string row =
            fmt::format("{} {} {}; ", listed.size(), lap.driver.name, lap.lap.time_us);
        CHECK(listing(store, {.name = lap.driver.name}, viewer) == row);
        CHECK(found->entry.rank == listed.size());
        expected += row;
      } else if (is_seen) {
        CHECK(!found->entry.rank);
      }
    }
    CHECK(listing(store, {.limit = 4}, viewer) + listing(store, {.offset = 4}, viewer) == expected);
    CHECK(page_of(store, {}, viewer).total == listed.size());
    CHECK(must(store.transact(SqlAccess::read, list_boards, viewer)).at(0).entries ==
          listed.size());
  }
}

TEST_CASE("names that look alike are one name") {
  for (const char* alike :
       {"MAX ROSÉ", "max  rose\u0301", "Ｍａｘ\u00a0Rosé", "\u041c\u0430\u0445 R\u03bfsé"}) {
    CHECK(folded_name(alike) == folded_name("Max Rosé"));
  }
  CHECK(folded_name("Max Rose") != folded_name("Max Rosé"));
}

TEST_CASE("another key's name is refused in an upload, and gets a suffix in a live lap") {
  const TestDatabase database;
  Store store = open_store(database);
  add_upload(store, made_up_lap("Ada", 1, 10));
  CHECK(add_upload(store, made_up_lap("ADA", 2, 20)).objections.name_taken);
  CHECK(add_live(store, made_up_lap("ADA", 2, 20)).entry->name == "ADA #020000");
  CHECK(add_upload(store, made_up_lap("Ada #020000", 4, 5)).objections.name_taken);
  add_upload(store, made_up_lap("Ada #030000", 4, 40));
  CHECK(add_live(store, made_up_lap("Ada", 3, 30)).entry->name == "Ada #030000000000");
}

TEST_CASE("what one key can store is bounded, and a lap goes only for faster ones") {
  const TestDatabase database;
  Store store = open_store(database);
  std::vector<ProvedLap> laps;
  for (int i = 0; i < max_laps_kept; ++i) {
    laps.push_back(made_up_lap(fmt::format("Ada {}", i), 1, 1000 - i));
    REQUIRE(add_upload(store, laps.back()).entry);
  }
  CHECK(add_upload(store, made_up_lap("Ada 0", 1, 1000)).objections.too_slow);
  CHECK(add_upload(store, made_up_lap("One more", 1, 1)).objections.too_many_names);
  CHECK(stored_file(store, laps[0]));
  CHECK(!add_upload(store, made_up_lap("Ada 0", 1, 999)).entry->rank);
  CHECK(!stored_file(store, laps[0]));
  CHECK(stored_file(store, laps[1]));

  // 100 ghosts of 5 bytes.
  CHECK(add_upload(store, made_up_lap("Ben", 2, 7), 504).objections.store_full);
  CHECK(add_live(store, made_up_lap("Cy", 3, 8)).entry);
  CHECK(add_upload(store, made_up_lap("Ben", 2, 7), 505).entry);
  CHECK(must(store.transact(SqlAccess::write, remove_laps_of, std::string("ada 7"))).count == 100);
  CHECK(must(store.transact(SqlAccess::write, remove_laps_of, format_hex(PublicKey{3}))).count ==
        1);
  CHECK(add_upload(store, made_up_lap("Ada 7", 4, 9), 10).entry);
  CHECK(listing(store) == "1 Ben 7; 2 Ada 7 9; ");
  CHECK(page_of(store).total == 2);
  CHECK(database.run("SELECT lap FROM ghosts").size() == 2);
}

TEST_CASE("servers that start at once migrate once, and give a name to only one key") {
  const TestDatabase database;
  std::atomic<int> answered = 0;
  std::atomic<int> accepted = 0;
  {
    std::vector<std::jthread> servers;
    for (std::uint8_t key = 1; key <= 8; ++key) {
      servers.emplace_back([&, key] {
        const Result<LapReceipt> receipt = open_store(database).transact(
            SqlAccess::write, add_uploaded_lap, made_up_lap("Ada", key, 10), Viewer(), 1000);
        answered += receipt ? 1 : 0;
        accepted += receipt && receipt->entry ? 1 : 0;
      });
    }
  }
  CHECK(answered == 8);
  CHECK(accepted == 1);
  CHECK(database.run("SELECT * FROM totals").size() == 1);
}

TEST_CASE("a transaction that fails leaves nothing, and a later schema is not touched") {
  const TestDatabase database;
  Store store = open_store(database);
  CHECK(!store.transact(SqlAccess::write, [](Transaction& sql) {
    add_live_lap(sql, made_up_lap("Ada", 1, 10));
    return sql.number("SELECT no_such_column FROM laps");
  }));
  CHECK(page_of(store).total == 0);

  database.run("INSERT INTO migrations VALUES (99)");
  const auto added = store.transact(SqlAccess::write, add_live_lap, made_up_lap("Ada", 1, 10));
  REQUIRE(!added);
  CHECK(added.error().message == Contains("later Chicane: its schema is version 99"));
  CHECK(database.run("SELECT id FROM laps").empty());
}

TEST_CASE("no error repeats a password, however the URL is mistyped") {
  const ScratchFolder empty;
  for (const char* start : {"postgresql://u:hunter2@/db", "postgresql://u:x@hunter2@/db",
                            "postgresql://u:x/hunter2@/db", "postgresql://u:hunter2%zz@/db",
                            "postgresql://u:hunter2@[/db", "postgre://u:hunter2@/db"}) {
    const std::string url = fmt::format("{}?host={}", start, empty.path().string());
    const auto connection = connect_postgres(url, patience);
    REQUIRE(!connection);
    CHECK(connection.error().message != Contains("hunter2"));
  }
}

TEST_CASE("measure: pages of a board with 100,000 drivers" * doctest::skip()) {
  const TestDatabase database;
  Store store = open_store(database);
  must(store.connect());
  database.run(R"(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
                  INSERT INTO laps SELECT i, 'g' || i, 1, 1, 'd' || i, 'n' || i, '',
                  i * 7919 % 100003, i, 0, 0, 0, 0, 0, 0 FROM n)");
  database.run(
      "INSERT INTO bests SELECT id, board, ranking, 0, driver, 0, lap_us, entered_us FROM laps");
  database.run("INSERT INTO rankings VALUES (1, 1, 0, 100000)");
  if (!database.url.empty()) {
    database.run("VACUUM ANALYZE");
  }
  for (const std::int64_t offset : {0, 50'000, 99'950}) {
    std::chrono::duration<double, std::milli> best = patience;
    for (int i = 0; i < 30; ++i) {
      const auto start = std::chrono::steady_clock::now();
      REQUIRE(page_of(store, {.offset = offset, .limit = 50}).entries.back().rank == offset + 50);
      best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    fmt::print("{}, from {}: {:.2f} ms\n", database.url.empty() ? "SQLite" : "PostgreSQL", offset,
               best.count());
  }
}

}  // namespace
}  // namespace chicane::test
