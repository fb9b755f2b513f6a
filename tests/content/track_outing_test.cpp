// Which lap is taken from a GPS log with pit stops, with several layouts, or with few fixes.
#include <algorithm>

#include "shared/base/files.hpp"
#include "shared/base/random.hpp"
#include "tests/content/stadium.hpp"
#include "tests/content/track_checks.hpp"
#include "tests/support/paths.hpp"

namespace chicane::test {
namespace {

constexpr int ticks_per_s = 10;
constexpr double short_lap_m = stadium_lap_m - 200;

/// The place at each tick. A lap starts halfway along the back straight, and has a letter: `f` is
/// flying, `s` takes the short layout, `d` drives through the pit lane, and `p` stops there. The
/// lane is 14 m outside the front straight.
Path drive(std::string_view laps) {
  constexpr double half_m = stadium_lap_m / 2;
  Path path;
  for (const char lap : laps) {
    int wait_ticks = lap == 'p' ? 40 * ticks_per_s : 0;
    for (double at_m = half_m + 150; at_m < stadium_lap_m + half_m + 150;) {
      const double front_m = at_m - stadium_lap_m;
      const double in_lane =
          lap == 'p' || lap == 'd' ? std::clamp((150 - std::abs(front_m - 150)) / 50, 0.0, 1.0) : 0;
      const bool is_on_link = lap == 's' && front_m > 200 && front_m < half_m - 100;
      path.push_back(is_on_link ? stadium_at(at_m + 100) - Position{100, 0, 0}
                                : stadium_at(at_m, 14 * in_lane));
      if (front_m > 150 && wait_ticks > 0) {
        --wait_ticks;
      } else {
        at_m += (in_lane > 0 ? 12.0 : 25.0) / ticks_per_s;
      }
      at_m += is_on_link && at_m - stadium_lap_m >= half_m - 100 ? 200 : 0;
    }
  }
  return path;
}

/// A fix every so many ticks, each up to half a metre out. A logger that `pauses` skips those at a
/// standstill. The clock passes midnight.
std::string logged(const Path& path, std::size_t every, std::uint32_t seed, bool pauses = false) {
  Random random(seed);
  std::string fixes;
  for (std::size_t tick = seed; tick < path.size(); tick += every) {
    if (pauses && length(path[tick] - path[tick - 1]) == 0) {
      continue;
    }
    const Position noise_m{random.between(-0.5F, 0.5F), random.between(-0.5F, 0.5F), 0};
    const std::size_t clock_s = 86'340 + tick / ticks_per_s;
    fixes += on_globe({path[tick] + noise_m}, R"(<trkpt lat="{lat}" lon="{lon}">)", "");
    fixes += fmt::format("<time>2026-06-{:02}T{:02}:{:02}:{:02}.{}Z</time></trkpt>\n",
                         1 + clock_s / 86'400, clock_s / 3600 % 24, clock_s / 60 % 60, clock_s % 60,
                         tick % ticks_per_s);
  }
  return "<gpx><trk><trkseg>" + fixes + "</trkseg></trk></gpx>";
}

TEST_CASE("a lap through the pits is not taken, even if most laps are such") {
  for (const std::string laps : {"pfpfp", "ppfpp", "ddfdd", "fpfpffpfp"}) {
    for (const std::uint32_t seed : {1U, 2U, 3U}) {
      CAPTURE(laps);
      CAPTURE(seed);
      const Imported track = import_text(logged(drive(laps), ticks_per_s, seed), "t.gpx");
      CHECK(farthest_from_stadium_m(*track) < 1.5);
      CHECK(track.warnings == "");
    }
  }
}

TEST_CASE("a log with a stop on every lap gets a warning, even if the logger paused for them") {
  for (const bool pauses : {false, true}) {
    CHECK(import_text(logged(drive("pppp"), ticks_per_s, 1, pauses), "t.gpx").warnings ==
          Contains("no lap without a stop"));
  }
}

TEST_CASE("a lost signal on the only lap gets a warning") {
  Path path = drive("ff");
  path.resize(path.size() * 5 / 8);
  path.erase(path.begin() + 200, path.begin() + 250);
  CHECK(import_text(logged(path, ticks_per_s, 1), "t.gpx").warnings == Contains("a gap in its"));
}

TEST_CASE("a log of two layouts offers both") {
  const std::string log = logged(drive("fffpsssss"), ticks_per_s, 1);
  CHECK(import_text(log, "t.gpx").error == Contains("there are 2 circuits"));
  const ScratchFolder folder;
  REQUIRE(write_file(folder / "t.gpx", log));
  ImportLog notes;
  const auto circuits = list_circuits((folder / "t.gpx").string(), {}, notes);
  REQUIRE(circuits);
  REQUIRE(circuits->size() == 2);
  for (const Circuit& circuit : *circuits) {
    const auto lap_m =
        doctest::Approx(circuit.number == 1 ? stadium_lap_m : short_lap_m).epsilon(0.01);
    CHECK(circuit.length_m == lap_m);
    CHECK(import_text(log, "t.gpx", {.circuit = std::to_string(circuit.number)})->length_m() ==
          lap_m);
  }
}

TEST_CASE("one lap of another layout is left out with a warning") {
  const Imported track = import_text(logged(drive("fffsfff"), ticks_per_s, 1), "t.gpx");
  CHECK(farthest_from_stadium_m(*track) < 1.5);
  CHECK(track.warnings == Contains("also goes round another way (77"));
}

TEST_CASE("the laps of a sparse log fill each other's gaps, and a warning gives the spacing") {
  for (const std::uint32_t seed : {1U, 2U, 3U}) {
    CAPTURE(seed);
    // At 25 m/s that is 82.5 m, so each lap has its fixes in other places.
    constexpr std::size_t every = 33;
    const Imported track = import_text(logged(drive("fffpffff"), every, seed), "t.gpx");
    CHECK(track->length_m() == doctest::Approx(stadium_lap_m).epsilon(0.005));
    CHECK(farthest_from_stadium_m(*track) < 2);
    const std::string lead = "the log's fixes are ";
    REQUIRE(track.warnings == Contains(lead));
    const double spacing_m =
        std::stod(track.warnings.substr(track.warnings.find(lead) + lead.size()));
    CHECK(spacing_m == doctest::Approx(82.5).epsilon(0.05));  // Chords are shorter than the road.
  }
}

TEST_CASE("a note counts the whole laps") {
  Path path = drive("ffff");
  path.resize(path.size() * 7 / 8);
  CHECK(import_text(logged(path, ticks_per_s, 1), "t.gpx").notes ==
        Contains("the log has 3 whole laps;"));
}

}  // namespace
}  // namespace chicane::test
