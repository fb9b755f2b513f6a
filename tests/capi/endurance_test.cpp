// What version 3 adds, as only a C caller can use it, and what it must leave to the earlier ones.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "tests/capi/handles.hpp"

namespace chicane::test {
namespace {

Owned<chicane_batch> batch_of(std::array<chicane_world*, 2> worlds) {
  chicane_batch* batch = nullptr;
  require_ok(chicane_batch_make(worlds.data(), worlds.size(), 1, &batch));
  return {batch, chicane_batch_free};
}

TEST_CASE("a program of version 1 keeps the arrays of its own structs") {
  constexpr std::size_t old_floats = 96;
  constexpr float untouched = -7;
  const auto old_scene = scene_of({.api_version = 1});
  const auto new_scene = scene_of({.api_version = CHICANE_API_VERSION});
  // Two actions, and then bytes that would be refused if they were read.
  const std::array<float, 12> old_actions{0.1F, 1, 0, 0, -0.2F, 0.5F, 0, 0, NAN, NAN, NAN, NAN};
  const std::array<chicane_action, 2> actions{{{0.1F, 1}, {-0.2F, 0.5F}}};
  std::array<float, 3 * old_floats> old_seen{};
  old_seen.fill(untouched);
  std::array<chicane_observation, 2> seen{};

  auto* old_rows = reinterpret_cast<chicane_observation*>(old_seen.data());
  require_ok(chicane_scene_bounds(old_scene.get(), old_rows,
                                  reinterpret_cast<chicane_observation*>(&old_seen[old_floats])));
  const auto old_batch = batch_of({world_in(old_scene).get(), world_in(old_scene).get()});
  require_ok(chicane_batch_step(old_batch.get(),
                                reinterpret_cast<const chicane_action*>(old_actions.data()), 240,
                                old_rows, nullptr));
  const auto batch = batch_of({world_in(new_scene).get(), world_in(new_scene).get()});
  require_ok(chicane_batch_step(batch.get(), actions.data(), 240, seen.data(), nullptr));

  for (std::size_t row = 0; row < seen.size(); ++row) {
    const auto floats = std::bit_cast<std::array<float, sizeof seen[0] / sizeof(float)>>(seen[row]);
    CHECK(std::equal(floats.begin(), floats.begin() + old_floats, &old_seen[row * old_floats]));
  }
  CHECK(seen[0].speed_mps > seen[1].speed_mps);
  CHECK(std::ranges::count(old_seen, untouched) == old_floats);
}

TEST_CASE("a scene of version 2 has no endurance, and shares no batch with a later one") {
  const auto earlier = world_in(scene_of({.api_version = 2, .fuel_rate = -1}));
  const auto later = world_in(scene_of({.api_version = CHICANE_API_VERSION}));
  const std::array worlds{earlier.get(), later.get()};
  chicane_batch* batch = nullptr;
  check_refused(chicane_batch_make(worlds.data(), 2, 1, &batch), "`api_version`");
}

TEST_CASE("bad options and pit requests are refused by name") {
  const auto check_options = [](chicane_scene_options options, const char* cause) {
    options.api_version = CHICANE_API_VERSION;
    chicane_scene* scene = nullptr;
    check_refused(chicane_scene_load(&options, &scene), cause);
  };
  const chicane_rain_point drizzle{0, 0.1F};
  check_options({.rain_count = 1}, "`rain` is NULL");
  check_options({.rain_count = 49, .rain = &drizzle}, "at most 48");
  check_options({.rain_count = 1, .rain = &drizzle, .random_rain = 1}, "`random_rain`");
  check_options({.pit_lane = 2}, "`pit_lane`");
  check_options({.episode_s = -1}, "`episode_s`");

  const auto world = world_in(scene_of({.api_version = CHICANE_API_VERSION}));
  const chicane_action unknown_tyres{.pit_tyres = CHICANE_TYRES_WET + 1};
  check_refused(chicane_world_step(world.get(), &unknown_tyres, 1), "pit_tyres");
  const chicane_action no_number{.pit_fuel = NAN};
  check_refused(chicane_world_step(world.get(), &no_number, 1), "pit_fuel");
}

}  // namespace
}  // namespace chicane::test
