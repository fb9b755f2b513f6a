#include "server/app/folder_lock.hpp"

#include <future>

#include <doctest/doctest.h>

#include "tests/support/await_that.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"

namespace chicane::test {
namespace {

TEST_CASE("a folder that a server has claimed or locked is not free for anybody else") {
  const ScratchFolder folder;
  std::optional<FolderLock> held = must(claim_folder(folder.path()));
  REQUIRE(held);
  for (int stage = 0; stage < 2; ++stage) {
    CHECK_FALSE(must(claim_folder(folder.path())));
    CHECK_FALSE(must(lock_folder_for_delivery(folder.path())));
    held.reset();
    held = must(lock_folder(folder.path()));
  }
  held.reset();
  CHECK(must(lock_folder_for_delivery(folder.path())));
}

TEST_CASE("a server asks a deliverer to leave, and then has the folder") {
  const ScratchFolder folder;
  std::optional<FolderLock> delivery = must(lock_folder_for_delivery(folder.path()));
  REQUIRE(delivery);
  CHECK_FALSE(must(lock_folder_for_delivery(folder.path())));
  CHECK_FALSE(is_folder_wanted(folder.path()));
  auto server = std::async(std::launch::async, [&] { return lock_folder(folder.path()); });
  await_that([&] { return is_folder_wanted(folder.path()); });
  delivery.reset();
  CHECK(server.get());
}

}  // namespace
}  // namespace chicane::test
