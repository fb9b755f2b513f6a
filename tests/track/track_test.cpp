#include "shared/physics/track/track.hpp"

#include <cmath>
#include <numbers>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/physics/track/ground.hpp"
#include "shared/physics/track/ribbon.hpp"
#include "tests/support/contains.hpp"

namespace chicane {
namespace {

constexpr double full_turn_rad = 2 * std::numbers::pi;
constexpr double radius_m = 100;
constexpr int ring_nodes = 320;

template <class Whole>
Whole steps(double value, float step) {
  return static_cast<Whole>(std::lround(value / step));
}

NodeSide side(double road_m, double kerb_m, double barrier_m, Surface run_off) {
  return {steps<std::uint16_t>(road_m, width_step_m), steps<std::uint16_t>(kerb_m, width_step_m),
          steps<std::uint16_t>(barrier_m, width_step_m), run_off};
}

/// The road reaches 5 m to the left, where it has a kerb of 1 m, and 6 m to the right.
template <class Shape>
TrackSpec spec_along(int count, Shape shape) {
  TrackSpec spec;
  for (int i = 0; i < count; ++i) {
    const Position place_m = shape(full_turn_rad * i / count);
    spec.nodes.push_back({.x = steps<std::int32_t>(place_m.x, plan_step_m),
                          .y = steps<std::int32_t>(place_m.y, plan_step_m),
                          .z = steps<std::int32_t>(place_m.z, height_step_m),
                          .left = side(5, 1, 12, Surface::grass),
                          .right = side(6, 0, 14, Surface::gravel)});
  }
  return spec;
}

/// The ring runs anticlockwise, so an offset to the left is towards its middle.
Position on_ring(double angle_rad, double offset_m = 0, double z_m = 0) {
  return {(radius_m - offset_m) * std::cos(angle_rad), (radius_m - offset_m) * std::sin(angle_rad),
          z_m};
}

TrackSpec ring_spec() {
  return spec_along(ring_nodes, [](double angle_rad) { return on_ring(angle_rad); });
}

double hill_m(double angle_rad) {
  return 4 * std::sin(2 * angle_rad);
}

double bank_at(double angle_rad) {
  return -0.2 + 0.1 * std::cos(angle_rad);
}

TrackSpec hilly_ring_spec(double roughness_m) {
  TrackSpec spec = spec_along(
      ring_nodes, [](double angle_rad) { return on_ring(angle_rad, 0, hill_m(angle_rad)); });
  for (int i = 0; i < ring_nodes; ++i) {
    spec.nodes[i].bank = steps<std::int16_t>(bank_at(full_turn_rad * i / ring_nodes), bank_step);
    spec.nodes[i].roughness = steps<std::uint8_t>(roughness_m, roughness_step_m);
  }
  return spec;
}

Track built(const TrackSpec& spec) {
  Result<Track> track = Track::build(spec);
  REQUIRE(track);
  return *std::move(track);
}

std::uint32_t ring_segment(double angle_rad) {
  return static_cast<std::uint32_t>((angle_rad / full_turn_rad + 1) * ring_nodes) % ring_nodes;
}

Ground<float> ground_on_ring(const Track& track, const Position& place) {
  return ground_at(track, ring_segment(std::atan2(place.y, place.x)), place);
}

double height_m(const Track& track, const Position& place) {
  const Ground<float> ground = ground_on_ring(track, place);
  return place.z - ground.clearance_m / ground.normal.z;
}

/// Walks a lap as a car does, each search starting from the last, and gives the worst errors.
TrackPoint worst_errors_of_lap(const Track& track, float offset_m) {
  TrackPoint worst;
  std::uint32_t segment = 0;
  for (int metre = 1; metre < static_cast<int>(track.length_m()); ++metre) {
    const auto station_m = static_cast<float>(metre);
    const TrackPoint point =
        locate(track, segment, place_on(section_at(track, station_m), offset_m));
    segment = point.segment;
    worst.station_m = max(worst.station_m, abs(point.station_m - station_m));
    worst.offset_m = max(worst.offset_m, abs(point.offset_m - offset_m));
  }
  return worst;
}

std::string refusal(const TrackSpec& spec) {
  const Result<Track> track = Track::build(spec);
  return track ? "accepted" : track.error().message;
}

using test::Contains;

TEST_CASE("a ring is as long as its circle") {
  CHECK(built(ring_spec()).length_m() == doctest::Approx(full_turn_rad * radius_m).epsilon(1e-4));
}

TEST_CASE("a place on a ring is located by its angle and its radius, from ahead or behind") {
  const Track track = built(ring_spec());
  Random random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const double angle_rad = random.between(0.001F, 6.28F);
    const double offset_m = random.between(-14, 12);
    const std::uint32_t hint = ring_segment(angle_rad + random.between(-0.3F, 0.3F));
    const TrackPoint point = locate(track, hint, on_ring(angle_rad, offset_m));
    CAPTURE(trial);
    CHECK(std::abs(point.station_m - angle_rad * radius_m) < 0.02);
    CHECK(std::abs(point.offset_m - offset_m) < 0.01);
  }
}

TEST_CASE("a station stays below the length until the start line is crossed") {
  const Track track = built(ring_spec());
  const TrackPoint before = locate(track, 0, {radius_m, -1e-6, 0});
  CHECK(before.station_m < track.length_m());
  CHECK(before.station_m > track.length_m() - 0.001F);
  CHECK(locate(track, before.segment, {radius_m, 1e-6, 0}).station_m < 0.001F);
}

TEST_CASE("a cross-section lies on the ring, whatever the lap") {
  const Track track = built(ring_spec());
  for (const float laps : {-2.0F, 0.0F, 3.0F}) {
    const CrossSection section = section_at(track, 123 + laps * track.length_m());
    CHECK(length(section.centre_m - on_ring(1.23)) < 0.01);
    CHECK(length(place_on(section, 4) - on_ring(1.23, 4)) < 0.01);
    CHECK(std::abs(section.forward.x + std::sin(1.23)) < 0.001);
    CHECK(section.left.road_m == 5);
    CHECK(section.left.kerb_m == 6);
    CHECK(section.right.kerb_m == 6);
    CHECK(section.right.barrier_m == 14);
  }
}

TEST_CASE("the gap between two stations goes the shorter way round") {
  const Track track = built(ring_spec());
  CHECK(station_gap_m(track, 10, 30) == 20);
  CHECK(station_gap_m(track, track.length_m() - 5, 5) == doctest::Approx(10));
  CHECK(station_gap_m(track, 5, track.length_m() - 5) == doctest::Approx(-10));
}

TEST_CASE("the ground follows the hills and the banking") {
  const Track track = built(hilly_ring_spec(0));
  Random random(2);
  for (int trial = 0; trial < 500; ++trial) {
    const double angle_rad = random.between(0, 6.28F);
    const double offset_m = random.between(-14, 4.9F);
    const double expected_m = hill_m(angle_rad) + bank_at(angle_rad) * offset_m;
    CAPTURE(trial);
    CHECK(std::abs(height_m(track, on_ring(angle_rad, offset_m, 1)) - expected_m) < 0.003);
  }
}

TEST_CASE("the ground's normal agrees with finite differences, on bumps and kerbs too") {
  constexpr double step_m = 0.004;
  const Track track = built(hilly_ring_spec(0.06));
  Random random(3);
  for (const double offset_m : {-10.0, -3.0, 0.5, 5.3, 5.7, 9.0}) {
    for (int trial = 0; trial < 100; ++trial) {
      const Position place = on_ring(random.between(0, 6.28F), offset_m);
      const auto slope = [&](const Position& step) {
        return (height_m(track, place + step) - height_m(track, place - step)) / (2 * step_m);
      };
      const Vec3 normal = ground_on_ring(track, place).normal;
      CAPTURE(offset_m);
      CHECK(length(normal) == doctest::Approx(1));
      CHECK(std::abs(slope({step_m, 0, 0}) + normal.x / normal.z) < 0.006);
      CHECK(std::abs(slope({0, step_m, 0}) + normal.y / normal.z) < 0.006);
    }
  }
}

TEST_CASE("the ground has no step or kink at a seam, the start line included") {
  const Track track = built(hilly_ring_spec(0.06));
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    const CrossSection seam = section_at(track, track.segment(i).station_m);
    const Vec3 nudge_m{seam.forward.x * 1e-4F, seam.forward.y * 1e-4F, 0};
    for (const float offset_m : {-12.0F, 0.0F, 4.0F}) {
      const Position behind = displaced(place_on(seam, offset_m), -nudge_m);
      const Position ahead = displaced(place_on(seam, offset_m), nudge_m);
      REQUIRE(find_segment(track, i, behind) == track.previous(i));
      REQUIRE(find_segment(track, i, ahead) == i);
      CHECK(std::abs(height_m(track, ahead) - height_m(track, behind)) < 1e-4);
      CHECK(length(ground_at(track, i, ahead).normal - ground_at(track, i, behind).normal) < 0.002);
    }
  }
}

TEST_CASE("a kerb has no step at the start line") {
  const Track track = built(ring_spec());
  CHECK(std::abs(height_m(track, on_ring(-1e-6, 5.5)) - height_m(track, on_ring(1e-6, 5.5))) <
        1e-4);
}

TEST_CASE("road, kerb and run-off each have their own grip, and the kerb counts as track") {
  const Track track = built(ring_spec());
  const auto at = [&](double offset_m) { return ground_on_ring(track, on_ring(1, offset_m)); };
  CHECK(at(0).grip == 1);
  CHECK(at(0).drag == 0);
  CHECK(at(5.5).grip == doctest::Approx(0.9).epsilon(1e-3));
  CHECK(at(8).grip == 0.5F);
  CHECK(at(-8).grip == doctest::Approx(0.65).epsilon(1e-3));
  CHECK(at(-8).drag == doctest::Approx(0.03).epsilon(1e-3));
  CHECK(at(5.5).beyond_track_m == doctest::Approx(-0.5).epsilon(0.01));
  CHECK(at(-8).beyond_track_m == doctest::Approx(2).epsilon(0.01));
  CHECK(height_m(track, on_ring(1, 5.5)) > 0.015);
  CHECK(height_m(track, on_ring(1, 6.1)) == 0);
}

TEST_CASE("the two roads of a crossing are kept apart") {
  const Track track = built(spec_along(800, [](double t) {
    return Position{300 * std::sin(t), 150 * std::sin(2 * t), 3 * std::cos(t)};
  }));
  CHECK(worst_errors_of_lap(track, 4).station_m < 0.05F);
  // Between two cross-sections at an angle a, an offset is off by a^2 / 8 of itself.
  CHECK(worst_errors_of_lap(track, 4).offset_m < 4 * square(0.2F) / 8);
  CHECK(ground_at(track, 2, {0, 0, 3.5}).clearance_m == doctest::Approx(0.5).epsilon(0.01));
  CHECK(ground_at(track, 398, {0, 0, 3.5}).clearance_m == doctest::Approx(6.5).epsilon(0.01));
}

TEST_CASE("two roads side by side are kept apart, even from nearer the other one") {
  // A dumb-bell, whose waist is 8 m across.
  const Track track = built(spec_along(800, [](double t) {
    return Position{300 * std::cos(t), std::sin(t) * (4 + 200 * square(std::cos(t))), 0};
  }));
  const Position on_far_road{0, -4, 0};
  CHECK(locate(track, 195, on_far_road).offset_m == doctest::Approx(8).epsilon(0.001));
  CHECK(locate(track, 595, on_far_road).offset_m == doctest::Approx(0).epsilon(0.001));
  CHECK(worst_errors_of_lap(track, 10).station_m < 0.05F);
}

TEST_CASE("the clearance of a segment heeds a barrier that juts in nearby") {
  TrackSpec spec = ring_spec();
  spec.nodes[1].left = side(5, 1, 7, Surface::grass);
  const Track track = built(spec);
  CHECK(track.segment(ring_nodes - 2).left_clear_m == 7);
  CHECK(track.segment(4).left_clear_m == 7);
  CHECK(track.segment(20).left_clear_m == 12);
  CHECK(track.segment(1).right_clear_m == 14);
}

TEST_CASE("a spec beyond a limit is refused, with the place and the cause") {
  const auto with = [](auto change) {
    TrackSpec spec = ring_spec();
    change(spec.nodes[51]);
    return refusal(spec);
  };
  const TrackNode neighbour = ring_spec().nodes[52];
  CHECK(with([](TrackNode& node) { node.left.road = 1; }) ==
        "100 m from the start: the road reaches 0.01 m from the centre line; expected at least 0.5 "
        "m");
  CHECK(with([&](TrackNode& node) { node = neighbour; }) == Contains("0.00 m apart"));
  CHECK(with([](TrackNode& node) { node.x = INT32_MIN; }) == Contains("apart"));
  CHECK(with([](TrackNode& node) { node.z = 3 * 8192; }) == Contains("45 degrees"));
  CHECK(with([](TrackNode& node) { node.bank = INT16_MIN; }) == Contains("45 degrees"));
  CHECK(with([](TrackNode& node) { node.y += 2 * 1024; }) == Contains("corner is too tight"));
  CHECK(with([](TrackNode& node) { node.right.kerb = 2000; }) == Contains("barrier stands on"));
  CHECK(with([](TrackNode& node) { node.left.barrier = 95 * 128; }) == Contains("too tight"));
  CHECK(with([](TrackNode& node) { node.right.run_off = Surface{5}; }) == Contains("unknown kind"));
  CHECK(with([](TrackNode& node) { node.left = node.right = side(2, 0, 2, Surface::ice); }) ==
        Contains("barriers are 4.00 m apart"));

  CHECK(refusal({}) == "the track has 0 nodes; expected 16 to 100000");
  CHECK(refusal(spec_along(ring_nodes, [](double t) { return on_ring(t, 0, 2001); })) ==
        Contains("too far"));
  CHECK(refusal(spec_along(16, [](double t) {
          return Position{100 * std::cos(t), 20 * std::sin(t), 0};
        })) == Contains("turns by more than"));
  TrackSpec sticky = ring_spec();
  sticky.surfaces[4].grip = 3 * 4096;
  CHECK(refusal(sticky) == Contains("surface ice is out of range"));
}

}  // namespace
}  // namespace chicane
