// What a data folder does for a shared database, as far as that needs none. tests/fleet has the
// rest.
#include <doctest/doctest.h>

#include "server/archive/archive_names.hpp"
#include "server/archive/retention.hpp"
#include "server/archive/sharing/fingerprint.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

/// Each of its sessions has a replay of one byte.
struct SpoolFolder {
  std::string add(bool house, bool is_delivered) {
    const std::string id = ids.fresh_id("main");
    REQUIRE(write_in_folder(index.paths().replay(id), bytes_of("r"), Durability::cached));
    index.update(id,
                 {.room = "main", .house = house, .filed = true, .sequence = index.next_sequence()},
                 false);
    index.set_delivered(id, is_delivered);
    return id;
  }

  std::vector<std::string> kept() const {
    std::vector<std::string> all;
    for (const auto& [order, session] : index.sessions()) {
      all.push_back(session.id);
    }
    return all;
  }

  std::vector<std::string> kept_under(std::uint64_t limit, bool waits_for_deliveries) {
    Retention retention({.replays_bytes = limit}, index, budget, metrics);
    retention.wait_for_deliveries(waits_for_deliveries);
    retention.apply_limits();
    return kept();
  }

  test::ScratchFolder data;
  IdSource ids{data.path(), "0123456789ab"};
  SessionIndex index{{data.path()}, true};
  StorageBudget budget;
  Metrics metrics;
};

TEST_CASE("a limit takes copies first, and the undelivered only when deliveries have failed") {
  SpoolFolder folder;
  const std::string peoples = folder.add(false, false);
  const std::string house = folder.add(true, false);
  const std::string peoples_copy = folder.add(false, true);
  folder.add(true, true);
  const std::string newest = folder.add(false, false);
  CHECK(folder.kept_under(4, true) == std::vector{peoples, house, peoples_copy, newest});
  CHECK(folder.kept_under(1, true) == std::vector{peoples, house, newest});
  CHECK(folder.kept_under(2, false) == std::vector{peoples, newest});
  CHECK(folder.kept_under(1, false) == std::vector{newest});
}

TEST_CASE("the floor takes copies, and never people's sessions that are not delivered") {
  SpoolFolder folder;
  const std::string peoples = folder.add(false, false);
  folder.add(false, true);
  const std::string newest = folder.add(false, true);
  Retention({.free_bytes = std::uint64_t{1} << 60U}, folder.index, folder.budget, folder.metrics)
      .watch_disk();
  CHECK(folder.kept() == std::vector{peoples, newest});
}

TEST_CASE("a tag is no part of an id's subject, and no room's name passes for one") {
  const std::string tagged = with_tag("20260314-150926-535-main", "3fa94c01be77ffff");
  CHECK(tagged == "20260314-150926-535-S3fa94c01be77-main");
  CHECK(is_archive_id(tagged));
  CHECK(subject_in(tagged) == "main");
  CHECK(utc_in(tagged) == "2026-03-14T15:09:26Z");
  CHECK_FALSE(has_tag(archive_id({}, subject_of("S3fa94c01be77-main"))));
  CHECK_FALSE(is_archive_id("20260314-150926-535-S3fa94c01be77-"));
}

TEST_CASE("a copy that has lost a part is the same session, and one with another part is not") {
  CHECK(fingerprint_covers("a,,c", ",,c"));
  CHECK_FALSE(fingerprint_covers(",,c", "a,,c"));
  CHECK(fingerprints_agree(",,c", "a,,c"));
  CHECK_FALSE(fingerprints_agree("a,,b", "a,,c"));
  CHECK_FALSE(fingerprints_agree("a,,", ",,c"));
}

}  // namespace
}  // namespace chicane
