// The pit wall, and cars that pass through each other behind it.
#include <doctest/doctest.h>

#include "shared/race/touch.hpp"
#include "tests/pits/pit_rig.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

/// Aimed at the wall's side or at one of its ends, from either side, at any angle and spin.
void throw_at_wall(PitRig& rig, Random& random) {
  const PitLane& lane = rig.lane();
  const float along_m = random.between(lane.wall_from_m, lane.wall_to_m);
  const float end_m = chance(random, 0.5F) ? lane.wall_from_m : lane.wall_to_m;
  const float target_m = chance(random, 0.3F) ? along_m : end_m + random.between(-1, 1);
  const float course_rad = random.between(-pi, pi);
  const float speed_mps = random.between(2, chance(random, 0.2F) ? 190 : 60);
  Placement placement{.station_m = target_m - 5 * cos(course_rad),
                      .offset_m = lane.wall_m - 5 * sin(course_rad),
                      .heading_rad = chance(random, 0.5F) ? course_rad : random.between(-pi, pi)};
  if (placement.station_m > lane.wall_from_m - 4 && placement.station_m < lane.wall_to_m + 4) {
    placement.offset_m = lane.wall_m - flip_sign(4, sin(course_rad));
  }
  rig.place(0, placement);
  const Vec2 forward = section_at(rig.world.track(), target_m).forward;
  const Vec2 course = forward * cos(course_rad) + left_of(forward) * sin(course_rad);
  rig.car().body.velocity_mps = Vec3{course.x, course.y, 0} * speed_mps;
  rig.car().body.spin_radps.z = random.between(-3, 3);
}

TEST_CASE("no car passes through the wall or its ends, rests in it, or gains energy from it") {
  // On a straight, and outside and inside a bend.
  for (const PitLaneSpec& spec :
       {straight_lane, PitLaneSpec{false, 1020, 1280, 40}, PitLaneSpec{true, 800, 1200, 30}}) {
    int hits = 0;
    for (std::uint64_t seed = first_seed(); seed < first_seed() + seed_count(150); ++seed) {
      CAPTURE(spec.entry_m);
      CAPTURE(spec.on_left);
      CAPTURE(seed);
      Random random(seed);
      PitRig rig(lab::car_names[seed % 5], {}, with_strategy(spec), pit_road(), {.seats = 1});
      throw_at_wall(rig, random);
      const PitLane& lane = rig.lane();
      const auto is_beside = [&] {
        return rig.station_m() > lane.wall_from_m && rig.station_m() < lane.wall_to_m;
      };
      const auto aside_m = [&] { return rig.car().place.offset_m - lane.wall_m; };
      const float start_mps = rig.speed_mps();
      const double start_j = rig.energy_j();
      double most_j = 0;
      float nearest_m = 100;
      bool crossed = false;
      bool hit = false;
      for (int tick = 0; tick < 240; ++tick) {
        const bool was_beside = is_beside();
        const float before_m = aside_m();
        rig.step(lab::coast);
        crossed = crossed || (was_beside && is_beside() && before_m * aside_m() < 0);
        nearest_m = is_beside() ? min(nearest_m, abs(aside_m())) : nearest_m;
        most_j = max(most_j, rig.energy_j());
        hit = hit || rig.car().is(CarFlag::hit_barrier);
      }
      CAPTURE(start_mps);
      CHECK_FALSE(crossed);
      CHECK(nearest_m > 0.5F);
      CHECK(most_j < start_j + 500);
      hits += hit ? 1 : 0;
    }
    CHECK(hits > 100);
  }
}

TEST_CASE("a car that meets the wall's end head on stays on the ground, and can back away") {
  for (const char* name : lab::car_names) {
    INFO(std::string(name));
    PitRig rig(name, {.station_m = 280, .offset_m = -7.75F, .speed_mps = 15});
    const double height_m = rig.car().body.position_m.z;
    double highest_m = height_m;
    float nose_m = 0;
    rig.run(9, [&] {
      nose_m = max(nose_m, rig.station_m() + rig.world.hull_of(rig.car()).high_m.x);
      highest_m = max(highest_m, rig.car().body.position_m.z);
      return Input{.throttle = 100,
                   .brake = rig.car().clutch_open_s > 0 ? full_pedal : std::uint8_t{0}};
    });
    CHECK(highest_m < height_m + 0.1);
    CHECK(rig.car().damage.front_m > 0);
    CHECK(nose_m == Approx(290).epsilon(0.001));
    rig.run(5, Input{.throttle = 150}.with(Button::reverse));
    CHECK(rig.station_m() < 280);
  }
}

TEST_CASE("a contact with the wall is logged at the speed towards it, from any side") {
  const auto closing_mps = [](float station_m, float offset_m, Vec2 velocity_mps) {
    const PitRig rig("gt", {.station_m = station_m, .offset_m = offset_m});
    return Approx(closing_on_barrier_mps(rig.world.track(), rig.car(), velocity_mps)).epsilon(0.01);
  };
  CHECK(closing_mps(500, -6.5F, {20, -3}) == 3);
  CHECK(closing_mps(500, -9, {20, 4}) == 4);
  CHECK(closing_mps(288, -7.75F, {20, 0}) == 20);
  CHECK(closing_mps(500, -15, {20, -5}) == 5);
}

TEST_CASE("before and after the wall, a car crosses its line freely") {
  for (const float station_m : {255.0F, 714.0F}) {
    PitRig rig("gt",
               {.station_m = station_m, .offset_m = -5, .heading_rad = -0.3F, .speed_mps = 20});
    rig.run(0.9F, lab::coast);
    CHECK(rig.car().place.offset_m < -10);
    CHECK(rig.speed_mps() > 19);
  }
}

TEST_CASE("a car that stands in the lane, its entry or its exit blocks nobody") {
  PitRig rig("gt", {.station_m = 190, .offset_m = -4.5F, .speed_mps = 20});
  std::uint32_t seat = 1;
  for (const float station_m : {280.0F, 500.0F, 720.0F}) {
    rig.place(seat, {.station_m = station_m, .offset_m = fast_lane_m});
    rig.frame.inputs[seat++] = standing;
  }
  rig.run_until([&] { return rig.station_m() > 800; }, [&] { return rig.through_lane(); });
  CHECK(rig.car().damaged == 0);
  CHECK(rig.time_s() < 30);
  CHECK(rig.station_m(2) == Approx(500).epsilon(1e-4));
  CHECK(rig.condition().intangible == 0);
}

TEST_CASE("two cars that leave the lane in one place part without a blow, and are then solid") {
  const Placement shared{.station_m = 690, .offset_m = fast_lane_m, .speed_mps = 20};
  PitRig rig("gt", shared);
  rig.place(1, shared);
  bool touched = false;
  const auto alike = [&] {
    touched = touched || rig.car().is(CarFlag::hit_car);
    Input input = rig.through_lane();
    input.throttle = 40;
    return rig.frame.inputs[1] = input;
  };
  rig.run_until([&] { return rig.station_m() > 705; }, alike);
  CHECK(rig.station_m(1) == Approx(rig.station_m()));
  rig.run_until([&] { return rig.condition().intangible + rig.condition(1).intangible == 0; },
                alike);
  CHECK(rig.station_m() < 830);
  CHECK_FALSE(touched);
  CHECK(abs(rig.car().place.offset_m - rig.car(1).place.offset_m) >=
        0.98F * rig.model().spec().chassis.width_m);
}

}  // namespace
}  // namespace chicane::test
