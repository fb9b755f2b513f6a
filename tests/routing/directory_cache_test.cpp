#include "server/fleet/directory_cache.hpp"

#include <doctest/doctest.h>

namespace chicane::test {
namespace {

struct CacheBench {
  DirectoryCache cache;
  std::vector<DirectoryReading> answers;
  const Instant start = std::chrono::hours(1);

  /// Whether the query must run.
  bool ask(Instant after) {
    return cache.ask("rooms", start + after,
                     [this](const DirectoryReading& found) { answers.push_back(found); });
  }
  void find_a_room() { cache.finish("rooms", start, DirectoryRows{.rooms = {{.name = "main"}}}); }
};

TEST_CASE_FIXTURE(CacheBench, "one read of the directory serves all who ask within a second") {
  CHECK(ask({}));
  CHECK_FALSE(ask({}));
  CHECK(answers.empty());
  find_a_room();
  CHECK_FALSE(ask(std::chrono::milliseconds(999)));
  REQUIRE(answers.size() == 3);
  CHECK(answers.back().rows->rooms.size() == 1);
  CHECK(ask(std::chrono::seconds(1)));
}

TEST_CASE_FIXTURE(CacheBench, "a room that was not found is looked for again at once") {
  ask({});
  cache.finish("rooms", start, DirectoryRows());
  CHECK(ask({}));
}

TEST_CASE_FIXTURE(CacheBench, "whoever waits for a database that hangs gets what was known") {
  ask({});
  find_a_room();
  CHECK(ask(std::chrono::seconds(10)));
  cache.update(start + std::chrono::seconds(11));
  CHECK(answers.size() == 1);
  cache.update(start + std::chrono::seconds(12));
  CHECK_FALSE(ask(std::chrono::seconds(12)));
  REQUIRE(answers.size() == 3);
  CHECK(answers.back().is_stale);
  CHECK(answers.back().rows->rooms.size() == 1);
}

}  // namespace
}  // namespace chicane::test
