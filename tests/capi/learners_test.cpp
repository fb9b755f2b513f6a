// Several learners, starts, saved snapshots and pictures, as only a C caller can use them.
#include <array>
#include <cstdint>
#include <vector>

#include "tests/capi/handles.hpp"

namespace chicane::test {
namespace {

Owned<chicane_scene> field_of(std::uint32_t learners) {
  return scene_of({.api_version = CHICANE_API_VERSION, .track = "oval", .learners = learners});
}

TEST_CASE("nothing is read beyond the end of a version 1 struct") {
  const auto scene = scene_of({.api_version = 1, .learners = 99, .car_count = 7});
  std::array<chicane_progress, 2> progress{};
  require_ok(chicane_world_observe(world_in(scene).get(), nullptr, progress.data()));
  CHECK(progress[0].position == 1);
  CHECK(progress[1].position == 0);
}

TEST_CASE("a batch's rows follow its worlds, however many learners each has") {
  constexpr std::array<std::uint32_t, 3> learners{2, 1, 3};
  constexpr std::size_t rows = 6;
  std::vector<Owned<chicane_world>> worlds;
  std::vector<chicane_world*> listed;
  listed.reserve(learners.size());
  for (const std::uint32_t count : learners) {
    listed.push_back(worlds.emplace_back(world_in(field_of(count))).get());
  }
  std::array<chicane_action, rows> actions{};
  for (std::size_t row = 0; row < rows; ++row) {
    actions[row].throttle = static_cast<float>(row + 1) / rows;
  }
  chicane_batch* batch = nullptr;
  require_ok(chicane_batch_make(listed.data(), learners.size(), 1, &batch));
  require_ok(chicane_world_remove(listed[2], 1));
  std::array<chicane_progress, rows> together{};
  std::array<chicane_report, rows> reports{};
  require_ok(chicane_batch_step(batch, actions.data(), 240, nullptr, together.data()));
  require_ok(chicane_batch_report(batch, reports.data()));
  chicane_batch_free(batch);

  std::array<chicane_progress, rows> alone{};
  std::size_t first = 0;
  for (const std::uint32_t count : learners) {
    const auto world = world_in(field_of(count));
    if (count == 3) {
      require_ok(chicane_world_remove(world.get(), 1));
    }
    require_ok(chicane_world_step(world.get(), &actions[first], 240));
    require_ok(chicane_world_observe(world.get(), nullptr, &alone[first]));
    first += count;
  }
  for (std::size_t row = 0; row < rows; ++row) {
    CHECK(together[row].distance_m == alone[row].distance_m);
    CHECK(reports[row].out == (row == 4 ? CHICANE_OUT_BY_CALL : 0));
  }
}

TEST_CASE("a bad list, learner or view is refused by name") {
  chicane_scene* none = nullptr;
  const std::array<const char*, 2> cars{"gt", nullptr};
  chicane_scene_options options{.api_version = CHICANE_API_VERSION, .learners = 65};
  check_refused(chicane_scene_load(&options, &none), "`learners` is 65");
  options = {
      .api_version = CHICANE_API_VERSION, .learners = 2, .car_count = 2, .cars = cars.data()};
  check_refused(chicane_scene_load(&options, &none), "`cars` is or holds NULL");
  options.car = "gt";
  check_refused(chicane_scene_load(&options, &none), "both set");

  const auto world = world_in(field_of(3));
  const std::array<chicane_placement, 2> places{};
  chicane_start start{.api_version = CHICANE_API_VERSION, .placement_count = 2};
  check_refused(chicane_world_start(world.get(), &start), "`placements` is NULL");
  start.placements = places.data();
  check_refused(chicane_world_start(world.get(), &start), "one for each of 3 learners");
  check_refused(chicane_world_remove(world.get(), 3), "`learner` is 3");

  std::array<std::uint8_t, std::size_t{16} * 16 * 3> pixels{};
  chicane_view view{.api_version = CHICANE_API_VERSION};
  check_refused(chicane_world_render(world.get(), &view, pixels.data()), "0 by 0 pixels");
  view = {.api_version = CHICANE_API_VERSION, .learner = 3, .width = 16, .height = 16};
  check_refused(chicane_world_render(world.get(), &view, pixels.data()), "`learner` is 3");
}

TEST_CASE("a snapshot's bytes are written only where they fit") {
  const auto scene = field_of(2);
  chicane_snapshot* snapshot = nullptr;
  require_ok(chicane_world_snapshot(world_in(scene, 5).get(), &snapshot));
  std::uint64_t size = 0;
  require_ok(chicane_snapshot_save(snapshot, nullptr, &size));
  std::vector<std::uint8_t> bytes(size);
  std::uint64_t too_little = size - 1;
  check_refused(chicane_snapshot_save(snapshot, bytes.data(), &too_little), "expected at least");
  CHECK(bytes == std::vector<std::uint8_t>(size));
  require_ok(chicane_snapshot_save(snapshot, bytes.data(), &size));
  chicane_snapshot_free(snapshot);

  check_refused(chicane_snapshot_load(field_of(1).get(), bytes.data(), size, &snapshot),
                "`learners` differs");
  CHECK(snapshot == nullptr);
  require_ok(chicane_snapshot_load(scene.get(), bytes.data(), size, &snapshot));
  chicane_snapshot_free(snapshot);
}

}  // namespace
}  // namespace chicane::test
