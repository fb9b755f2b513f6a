#include "shared/physics/endurance/water.hpp"

#include <cmath>
#include <set>

#include <doctest/doctest.h>

#include "shared/net/state_difference.hpp"
#include "shared/physics/endurance/weather.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/heat.hpp"
#include "shared/tools/lab/stint.hpp"
#include "tests/support/contains.hpp"
#include "tests/world/allocations.hpp"
#include "tests/world/endurance_rig.hpp"

namespace chicane::lab {
namespace {

using doctest::Approx;
using test::must;

Forecast forecast_of(std::initializer_list<RainPoint> points) {
  Forecast forecast;
  for (const RainPoint& point : points) {
    forecast.room.at(forecast.count++) = point;
  }
  return forecast;
}

Rig rainy_rig(const Forecast& forecast, const Placement& start = {}, Tick start_tick = 0) {
  return endurance_rig(uniform_stadium({.straight_m = 100, .radius_m = 60}, {.half_width_m = 6}),
                       builtin_car("gt"), start, {.forecast = forecast}, start_tick);
}

const Forecast clearing = forecast_of({{0, 1}, {1, 0}});

TEST_CASE("the rain changes evenly between the forecast's points, and holds beyond them") {
  const Forecast forecast = forecast_of({{10, 0.2F}, {20, 1}, {60, 0}});
  for (const auto& [seconds, rain] :
       {std::pair(0.0F, 0.2), {10, 0.2}, {15, 0.6}, {20, 1}, {50, 0.25}, {60, 0}, {1e6, 0}}) {
    CHECK(rain_at(forecast, seconds) == Approx(rain));
  }
  CHECK(rain_at({}, 5) == 0);
}

TEST_CASE("the road starts as wet as the first rain, and the countdown changes nothing") {
  Rig rig = rainy_rig(forecast_of({{0, 0.6F}, {2, 0}}), {}, Tick{5} * ticks_per_second);
  rig.run(5, pedals(0));
  for (const float station_m : {-700.0F, -1.0F, 0.0F, 300.0F, 5000.0F}) {
    for (const float offset_m : {-50.0F, 0.0F, 5.9F}) {
      CHECK(wetness_at(rig.world, station_m, offset_m) == Approx(0.6));
    }
  }
  CHECK(rain_now(rig.world) == Approx(0.6));
  rig.run(1, pedals(0));
  CHECK(rain_now(rig.world) == Approx(0.3));
}

TEST_CASE("rain wets the road with a time constant of 45 s, and the air dries it in 20 minutes") {
  Rig rig = rainy_rig(forecast_of({{0, 0}, {1, 0.8F}, {600, 0.8F}, {601, 0}}));
  apply_event(rig.world, {EventKind::leave});
  const auto wetness_after_s = [&](float seconds) {
    rig.run(seconds, Input());
    return wetness_at(rig.world, 200, 1);
  };
  CHECK(wetness_after_s(46) == Approx(0.8 * (1 - std::exp(-1))).epsilon(0.01));
  CHECK(wetness_after(0, 0.8F, 45) == Approx(0.8 * (1 - std::exp(-1))));
  CHECK(wetness_after_s(554) == Approx(0.8));
  CHECK(wetness_after_s(600) == Approx(0.3).epsilon(0.005));
  CHECK(wetness_after(0.8F, 0, 600) == Approx(0.3));
  CHECK(wetness_after_s(400) == 0);
}

TEST_CASE("the road dries first wherever the car really drives, and not under a parked one") {
  for (const float line_m : {-3.5F, 3.5F}) {
    Rig rig = rainy_rig(clearing, {.offset_m = line_m, .speed_mps = 15});
    rig.place(1, {.station_m = 50, .offset_m = -line_m});
    rig.frame.inputs[1] = pedals(0, 1);
    rig.run(200, [&] { return rig.cruise(15, rig.steer_to(line_m)); });
    const float undriven = verge_wetness(rig.world);
    CHECK(wetness_at(rig.world, 50, line_m) < 0.93F * undriven);
    CHECK(wetness_at(rig.world, 50, -line_m) == Approx(undriven).epsilon(0.002));
    CHECK(condition_in(rig).wetness < 0.95F * undriven);
  }
}

TEST_CASE("each side of a car grips by the water under it") {
  Rig rig = rainy_rig(steady_rain(1), {.station_m = 50});
  std::vector<std::uint16_t>& water = rig.world.state.water;
  for (std::size_t patch = 0; patch < water.size(); ++patch) {
    water[patch] = patch % water_columns < water_columns / 2 ? 0 : soaked;
  }
  CHECK(wetness_at(rig.world, 50, -1) == 0);
  CHECK(wetness_at(rig.world, 50, 0) == Approx(0.5));
  rig.step(Input());
  const Quad& grip = condition_in(rig).grip;
  CHECK(grip[0] == Approx(0.7).epsilon(0.005));
  CHECK(grip[3] == Approx(0.84).epsilon(0.005));
}

TEST_CASE("the water of any track fits 6 KB, and a world without a forecast has none") {
  const Rig longest = endurance_rig(flat_pad(), builtin_car("gt"), {}, {.forecast = clearing});
  CHECK(longest.world.state.water.size() * sizeof(std::uint16_t) == 6144);
  const Rig dry = endurance_rig(flat_pad(), builtin_car("gt"), {}, {.wear_rate = 1});
  CHECK(dry.world.state.water.empty());
  CHECK(wetness_at(dry.world, 10, 0) == 0);
}

TEST_CASE("every patch is in a snapshot, in the chain of hashes, and in a reported difference") {
  Rig rig = rainy_rig(clearing, {.speed_mps = 15});
  rig.run(3, pedals(0));
  const WorldState& ours = rig.world.state;
  const auto chained = [](WorldState state) {
    std::uint64_t hash = 0;
    for (Tick tick = 0; tick < max_water_rows; ++tick, ++state.tick) {
      hash = state_hash(state, hash);
    }
    return hash;
  };
  const std::uint64_t our_hash = chained(ours);
  for (std::size_t patch = 0; patch < ours.water.size(); ++patch) {
    WorldState theirs = ours;
    theirs.water[patch] ^= 1U;
    CHECK(chained(theirs) != our_hash);
    CHECK(must(load_snapshot(rig.world.scene, save_snapshot(theirs))).water == theirs.water);
    CHECK(first_difference(ours, theirs).value().field == fmt::format("water[{}]", patch));
  }
}

TEST_CASE("a snapshot with the wrong amount of water, or an impossible condition, is refused") {
  const World world = rainy_rig(clearing).world;
  const auto refusal = [&](auto spoil) {
    WorldState state = world.state;
    spoil(state);
    const Result<WorldState> loaded = load_snapshot(world.scene, save_snapshot(state));
    return loaded ? "accepted" : loaded.error().message;
  };
  CHECK(refusal([](WorldState& state) { state.water.pop_back(); }) == test::Contains("water"));
  CHECK(refusal([](WorldState& state) { state.water.clear(); }) == test::Contains("water"));
  CHECK(refusal([](WorldState& state) { state.conditions[0].wear[2] = 1.5F; }) ==
        test::Contains("wear"));
  CHECK(refusal([](WorldState& state) { state.conditions[0].grip[1] = -1; }) ==
        test::Contains("grip"));
  CHECK(refusal([](WorldState& state) { state.conditions[0].wetness = -1; }) ==
        test::Contains("wetness"));
  Scene dry = world.scene;
  dry.settings.endurance.value().forecast = {};
  CHECK(!load_snapshot(dry, save_snapshot(world.state)));
}

TEST_CASE("a restart in the rain allocates nothing, and lays the water afresh") {
  const Scene scene = rainy_rig(clearing).world.scene;
  const Venue venue{scene.track, scene.models};
  const Episode wet{.cars = {{0, {.speed_mps = 15}}}, .world = scene.settings};
  Episode damp = wet;
  damp.world.endurance.value().forecast = steady_rain(0.2F);
  Heat heat = must(Heat::start_episode(venue, wet, Hashing::chained));
  for (const Episode& next : {damp, Episode{.cars = wet.cars}, wet}) {
    while (heat.tick() < Tick{3} * ticks_per_second) {
      heat.advance(empty_frame(heat.world()));
    }
    const std::size_t allocated = test::allocations();
    heat.restart(next);
    CHECK(test::allocations() == allocated);
    CHECK(heat.save() == must(Heat::start_episode(venue, next, Hashing::chained)).save());
  }
}

TEST_CASE("a seed gives a valid forecast with a shower that ends within the session") {
  for (const std::uint32_t session_s : {0U, 100U, 199U, 3600U, 10'000U, 86'400U, UINT32_MAX}) {
    std::set<float> rains;
    int wet_starts = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      CAPTURE(session_s);
      CAPTURE(seed);
      const Forecast forecast = draw_showers(seed, session_s);
      must(check(Endurance{.forecast = forecast}));
      REQUIRE(forecast == draw_showers(seed, session_s));
      const RainPoint heaviest = std::ranges::max(forecast.points(), {}, &RainPoint::rain);
      REQUIRE(heaviest.rain >= 0.3F);
      REQUIRE(forecast.points().back().rain == 0);
      REQUIRE(forecast.points().back().at_s < std::max(session_s, 100U));
      rains.insert(heaviest.rain);
      wet_starts += rain_at(forecast, 0) > 0 ? 1 : 0;
    }
    CHECK(rains.size() > 10);
    CHECK(wet_starts > 20);
    CHECK(wet_starts < 60);
  }
}

}  // namespace
}  // namespace chicane::lab
