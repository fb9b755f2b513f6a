// What only a C caller can do to the library. tests/python has the rest, live races included.
#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "tests/capi/handles.hpp"

namespace chicane::test {
namespace {

Owned<chicane_scene> oval_with(std::uint32_t opponents) {
  return scene_of({.api_version = CHICANE_API_VERSION, .opponents = opponents, .track = "oval"});
}

/// All that a bot is told, to the bit.
std::string bits_of(const chicane_observation& observation, const chicane_progress& progress) {
  return std::string(reinterpret_cast<const char*>(&observation), sizeof observation) +
         std::string(reinterpret_cast<const char*>(&progress), sizeof progress);
}

std::string bits_of(const Owned<chicane_world>& world) {
  chicane_observation observation;
  chicane_progress progress;
  require_ok(chicane_world_observe(world.get(), &observation, &progress));
  return bits_of(observation, progress);
}

std::string bits_after(const Owned<chicane_world>& world, const chicane_action& action,
                       int seconds = 1) {
  for (int second = 0; second < seconds; ++second) {
    require_ok(chicane_world_step(world.get(), &action, CHICANE_TICKS_PER_SECOND));
  }
  return bits_of(world);
}

constexpr chicane_action flat_out{.steer = 0.01F, .throttle = 1};

TEST_CASE("the structs of version 1 keep their sizes") {
  CHECK(offsetof(chicane_observation, fuel) == 96 * sizeof(float));
  CHECK(sizeof(chicane_progress) == 72);
  CHECK(offsetof(chicane_action, pit_stop) == 16);
  CHECK(sizeof(chicane_placement) == 16);
  CHECK(sizeof(chicane_verdict) == 168);
  CHECK(sizeof(chicane_sensors) == 24);
  CHECK(offsetof(chicane_scene_options, learners) == 64);
  CHECK(sizeof(chicane_client_options) == 64);
}

TEST_CASE("a null pointer or an unknown version is refused by name") {
  chicane_scene* scene = nullptr;
  chicane_client* client = nullptr;
  chicane_scene_options options{};
  check_refused(chicane_scene_load(nullptr, &scene), "`options` is NULL");
  check_refused(chicane_scene_load(&options, &scene), "`api_version` is 0");
  options = {.api_version = CHICANE_API_VERSION + 1};
  check_refused(chicane_scene_load(&options, &scene), "is 4, which needs a later library");
  const chicane_sensors unlisted{.range_angle_count = 3};
  options = {.api_version = CHICANE_API_VERSION, .sensors = &unlisted};
  check_refused(chicane_scene_load(&options, &scene), "`range_angles_rad` is NULL");
  options = {.api_version = CHICANE_API_VERSION, .opponents = UINT32_MAX};
  check_refused(chicane_scene_load(&options, &scene), "expected 0 to 63");
  options = {.api_version = CHICANE_API_VERSION, .track = "no\nsuch.csv"};
  check_refused(chicane_scene_load(&options, &scene), "no\\x0asuch.csv", CHICANE_BAD_FILE);
  CHECK(scene == nullptr);

  const chicane_client_options nowhere{.api_version = CHICANE_API_VERSION};
  check_refused(chicane_client_join(&nowhere, &client), "`server` is NULL");
  check_refused(chicane_client_wait(client, 0, nullptr, nullptr), "`client` is NULL");
  check_refused(chicane_world_step(nullptr, &flat_out, 1), "`world` is NULL");
  chicane_client_free(client);
}

TEST_CASE("a handle that cannot be made is null, and handles can be freed in any order") {
  auto scene = oval_with(0);
  auto world = world_in(scene);
  chicane_world* listed = world.get();
  chicane_batch* batch = nullptr;
  require_ok(chicane_batch_make(&listed, 1, 1, &batch));
  check_refused(chicane_world_make(nullptr, &listed), "`scene` is NULL");
  CHECK(listed == nullptr);

  const std::string expected = bits_after(world_in(scene), flat_out);
  scene.reset();
  world.reset();
  chicane_observation seen;
  chicane_progress progress;
  require_ok(chicane_batch_step(batch, &flat_out, CHICANE_TICKS_PER_SECOND, &seen, &progress));
  CHECK(bits_of(seen, progress) == expected);
  chicane_batch_free(batch);
}

TEST_CASE("a batch is restored whole, or not at all") {
  const auto scene = oval_with(1);
  const std::array worlds{world_in(scene, 1), world_in(scene, 2), world_in(oval_with(0))};
  const std::array listed{worlds[0].get(), worlds[1].get(), worlds[2].get()};
  chicane_batch* batch = nullptr;
  require_ok(chicane_batch_make(listed.data(), listed.size(), 1, &batch));
  const std::string first = bits_after(worlds[0], flat_out);
  const std::string last = bits_of(worlds[2]);
  std::array<chicane_snapshot*, 3> taken{};
  require_ok(chicane_batch_snapshot(batch, taken.data()));

  const std::string later = bits_after(worlds[0], flat_out);
  CHECK(bits_after(worlds[2], flat_out) != last);
  std::array chosen{taken[0], taken[0], taken[0]};
  check_refused(chicane_batch_restore(batch, chosen.data()), "snapshot 2 is of another scene");
  chosen[2] = nullptr;
  check_refused(chicane_batch_restore(batch, chosen.data()), "snapshot 2 is NULL");
  CHECK(bits_of(worlds[0]) == later);

  chosen[2] = taken[2];
  require_ok(chicane_batch_restore(batch, chosen.data()));
  CHECK(bits_of(worlds[0]) == first);
  CHECK(bits_after(worlds[1], flat_out) == later);
  CHECK(bits_of(worlds[2]) == last);
  std::ranges::for_each(taken, chicane_snapshot_free);
  chicane_batch_free(batch);
}

TEST_CASE("an action out of range is clamped, and one with NaN changes nothing") {
  const auto scene = oval_with(0);
  const auto world = world_in(scene);
  CHECK(bits_after(world, {.steer = -INFINITY, .throttle = 7, .brake = -1e30F}) ==
        bits_after(world_in(scene), {.steer = -1, .throttle = 1}));

  const std::string before = bits_of(world);
  for (const chicane_action action :
       {chicane_action{.steer = NAN}, {.throttle = NAN}, {.brake = NAN}}) {
    check_refused(chicane_world_step(world.get(), &action, 4), "expected no NaN");
  }
  const chicane_action unknown{.buttons = CHICANE_BUTTON_RESET << 1};
  check_refused(chicane_world_step(world.get(), &unknown, 4), "buttons 0x800");
  check_refused(chicane_world_step(world.get(), &flat_out, 0), "expected 1 to 240");
  check_refused(chicane_world_step(world.get(), &flat_out, 241), "expected 1 to 240");
  const chicane_placement nowhere{.offset_m = NAN};
  check_refused(chicane_world_reset(world.get(), 1, &nowhere), "expected finite");
  CHECK(bits_of(world) == before);
}

TEST_CASE("a snapshot goes on as the run that never stopped, in any world of its scene") {
  const auto scene = oval_with(3);
  const auto world = world_in(scene, 5);
  bits_after(world, flat_out, 3);
  chicane_snapshot* snapshot = nullptr;
  require_ok(chicane_world_snapshot(world.get(), &snapshot));
  const std::string unbroken = bits_after(world, flat_out, 5);

  const auto other = world_in(scene, 6);
  CHECK(bits_after(other, {.brake = 1}, 8) != unbroken);
  require_ok(chicane_world_restore(other.get(), snapshot));
  CHECK(bits_after(other, flat_out, 5) == unbroken);
  check_refused(chicane_world_restore(world_in(oval_with(0)).get(), snapshot), "another scene");
  chicane_snapshot_free(snapshot);
}

TEST_CASE("a batch of mixed scenes on several threads gives the bits of single steps") {
  constexpr std::uint32_t count = 75;
  const std::array scenes{oval_with(0), oval_with(2)};
  std::vector<Owned<chicane_world>> worlds;
  std::vector<chicane_world*> listed;
  std::vector<chicane_action> actions;
  for (std::uint32_t i = 0; i < count; ++i) {
    listed.push_back(worlds.emplace_back(world_in(scenes[i % 7 / 6], i)).get());
    actions.push_back({.steer = static_cast<float>(i) / count - 0.5F, .throttle = 1});
  }
  chicane_batch* batch = nullptr;
  require_ok(chicane_batch_make(listed.data(), count, 3, &batch));

  actions.back().brake = NAN;
  check_refused(chicane_batch_step(batch, actions.data(), 4, nullptr, nullptr), "world 74");
  actions.back().brake = 0;
  std::vector<chicane_observation> observations(count);
  std::vector<chicane_progress> progress(count);
  for (int step = 0; step < 160; ++step) {
    require_ok(chicane_batch_step(batch, actions.data(), 3, observations.data(), progress.data()));
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    CHECK(bits_of(observations[i], progress[i]) ==
          bits_after(world_in(scenes[i % 7 / 6], i), actions[i], 2));
  }
  chicane_batch_free(batch);

  listed.back() = listed.front();
  check_refused(chicane_batch_make(listed.data(), count, 1, &batch), "twice");
  check_refused(chicane_batch_make(listed.data(), 0, 1, &batch), "`count` is 0");
}

TEST_CASE("the host's rounding mode changes no bit, and is left as it was") {
  const std::string usual = bits_after(world_in(oval_with(1), 3), flat_out, 3);
  std::fesetround(FE_UPWARD);
  const std::string rounded = bits_after(world_in(oval_with(1), 3), flat_out, 3);
  // Division sees the mode of the vector unit, which `fegetround` may not.
  const volatile float three = 3;
  const volatile float third = 1 / three;
  const volatile float negative_third = -1 / three;
  std::fesetround(FE_TONEAREST);
  CHECK(third > -negative_third);
  CHECK(rounded == usual);
}

}  // namespace
}  // namespace chicane::test
