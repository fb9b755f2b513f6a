// A track's file and its options place the pit lane.
#include <doctest/doctest.h>

#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

/// 2,000 m round, with the start line in the middle of a straight of 800 m.
constexpr std::string_view road = R"(
sections = [{ straight_m = 400 }, { left_deg = 180, radius_m = 63.662 }, { straight_m = 800 },
            { left_deg = 180, radius_m = 63.662 }, { straight_m = 400 }]
[pit_lane]
)";
constexpr std::string_view whole_lane =
    "side = 'left'\nentry_m = -300\nexit_m = 100\nlimit_kph = 70";

Result<std::shared_ptr<const Track>> imported(std::string_view lane,
                                              const TrackOptions& options = {}) {
  ImportLog log;
  return import_track(bytes_of(std::string(road) + std::string(lane)), "a.toml", options, log);
}

PitLaneSpec lane_of(std::string_view lane, const TrackOptions& options = {}) {
  return must(choose_pit_lane(*must(imported(lane, options)), 8));
}

TEST_CASE("a file places its lane, which is no part of the id, and a canonical track keeps it") {
  const auto plain = must(imported(""));
  const auto placed = must(imported(whole_lane));
  CHECK_FALSE(plain->spec().placed_pit_lane);
  CHECK(lane_of(whole_lane) == PitLaneSpec{true, -300, 100, 70});
  CHECK(track_id(placed->spec()) == track_id(plain->spec()));

  const Bytes saved = encode_track(placed->spec());
  ImportLog log;
  CHECK(must(import_track(saved, "a.track", {}, log))->spec().placed_pit_lane ==
        PitLaneSpec{true, -300, 100, 70});
  CHECK(must(import_track(saved, "a.track", {.pit_side = "right"}, log))->spec().placed_pit_lane ==
        PitLaneSpec{false, -300, 100, 70});
}

TEST_CASE("what a file and the options leave open is fitted") {
  CHECK(lane_of("side = 'left'").on_left);
  CHECK_FALSE(lane_of("side = 'left'", {.pit_side = "right"}).on_left);
  CHECK(lane_of("", {.pit_limit_kph = 50}).limit_kph == 50);
  CHECK(lane_of("side = 'right'", {.pit_entry_m = 700, .pit_exit_m = 1320}) ==
        PitLaneSpec{false, 700, 1320, 80});
  CHECK(lane_of(whole_lane, {.pit_exit_m = 200}) == PitLaneSpec{true, -300, 200, 70});
}

TEST_CASE("an entry may be given as the map marks it, near the end of the lap") {
  CHECK(lane_of("entry_m = 1700\nexit_m = 100").entry_m == -300);
}

TEST_CASE("a file's lane stays on its ground when the track is changed, or goes with a warning") {
  CHECK(lane_of(whole_lane, {.reverse = true}) == PitLaneSpec{false, -100, 300, 70});
  CHECK(lane_of(whole_lane, {.start_m = 50}) == PitLaneSpec{true, -350, 50, 70});
  CHECK(lane_of(whole_lane, {.scale = 2}) == PitLaneSpec{true, -600, 200, 70});

  ImportLog log;
  const std::string text = std::string(road) + "entry_m = -50\nexit_m = 50";
  CHECK_FALSE(
      must(import_track(bytes_of(text), "a.toml", {.scale = 0.5}, log))->spec().placed_pit_lane);
  REQUIRE(log.warnings.size() == 1);
  CHECK(log.warnings.front() == Contains("pit lane was left out"));
}

TEST_CASE("a lane that is wrong is refused with its key or its cause") {
  const auto error = [](std::string_view lane, const TrackOptions& options = {}) {
    return imported(lane, options).error().message;
  };
  CHECK(error("side = 'up'") == Contains("line 5: pit_lane.side"));
  CHECK(error("limit_kph = 300") == Contains("pit_lane.limit_kph"));
  CHECK(error("entry_m = 5") == Contains("exit_m"));
  CHECK(error("", {.pit_exit_m = 100}) == Contains("only one end"));
  CHECK(error("entry_m = 300\nexit_m = 100") == Contains("runs from 300 m to 100 m"));
  CHECK(error("side = 'left'\nentry_m = 380\nexit_m = 620\nlimit_kph = 80") ==
        Contains("as quick as the road"));

  TrackSpec spec = must(imported(""))->spec();
  spec.placed_pit_lane = {true, INT32_MAX, INT32_MIN, 80};
  ImportLog log;
  CHECK(import_track(encode_track(spec), "a.track", {}, log).error().message ==
        Contains("within a lap of the line"));
}

}  // namespace
}  // namespace chicane::test
