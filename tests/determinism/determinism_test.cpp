// What must make no difference to the bits: the host's floating-point mode, a restore, another
// world in the same process, and the locale.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <string>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/race.hpp"
#include "shared/tools/selftest/selftest.hpp"
#include "tests/determinism/host_mode.hpp"
#include "tests/determinism/recording.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {
namespace {

std::uint64_t play(World world, const std::vector<Frame>& frames) {
  std::uint64_t hash = 0;
  for (const Frame& frame : frames) {
    step(world, frame);
    hash = state_hash(world.state, hash);
  }
  return hash;
}

const Recording& pile_up() {
  static const Recording run = record(pile_up_scenario());
  return run;
}

/// Expects the same text from `work` in every mode as in the usual one, and the mode left as set.
void check_in_every_mode(const std::function<std::string()>& work) {
  const std::string expected = work();
  const Rounded usual = probe_rounding();
  for (const HostMode& mode : host_modes) {
    CAPTURE(mode.name);
    const HostModeScope scope(mode);
    const Rounded as_set = probe_rounding();
    REQUIRE(as_set != usual);
    CHECK(work() == expected);
    CHECK(probe_rounding() == as_set);
  }
}

std::string imported_track_id(std::string_view text, std::string_view file_name) {
  return format_hex(track_id(must(track_from_text(text, file_name))->spec())) + "\n";
}

std::string content_ids() {
  std::string ids = imported_track_id(
      "x_m,y_m,w_tr_right_m,w_tr_left_m\n0.1,0.3,5.1,5.3\n200.7,10.9,6.1,5.7\n"
      "210.3,150.1,5.9,4.7\n90.7,190.3,5.3,5.1\n-30.1,120.7,5.7,6.3\n",
      "survey.csv");
  ids += imported_track_id(R"({"type": "Polygon", "coordinates": [[[9.2811, 45.6181, 180.3],
      [9.2843, 45.6183, 183.1], [9.2847, 45.6201, 185.7], [9.2809, 45.6203, 181.9],
      [9.2811, 45.6181, 180.3]]]})",
                           "survey.geojson");
  std::vector<std::string> warnings;
  ids += format_hex(track_id(must(load_track(default_track_name, {}, warnings))->spec())) + "\n";
  for (const std::string& name : builtin_car_names()) {
    ids += format_hex(car_id(must(load_car(name, warnings))->spec())) + "\n";
  }
  return ids;
}

TEST_CASE("the host's floating-point mode changes no id of imported content") {
  check_in_every_mode(content_ids);
}

TEST_CASE("the host's floating-point mode changes no hash, from the import to the last step") {
  for (const Scenario& scenario : golden_scenarios()) {
    CAPTURE(scenario.file_name);
    const Recording run = record(scenario);
    check_in_every_mode([&] { return format_hash(play(import_world(scenario), run.frames)); });
  }
}

TEST_CASE("the host's floating-point mode changes nothing in opening and playing a replay") {
  check_in_every_mode([] {
    must(selftest_status(run_selftest(available_simd_paths())));
    return "passed";
  });
}

TEST_CASE("the host's floating-point mode changes nothing that the driver does or the rules say") {
  check_in_every_mode([] {
    Scene scene = import_world(golden_scenarios().front()).scene;
    World world = must(make_world(scene));
    Race race(scene, {.laps = 1});
    Driver driver(plan_driving(*scene.track, *scene.models.front()), 0, 1);
    Frame frame{.inputs = {{}}, .events = {{.kind = EventKind::join}}};
    while (world.state.tick < Tick{20} * ticks_per_second) {
      step(world, frame);
      race.observe(world, frame);
      frame.events.clear();
      if (world.state.tick % ticks_per_decision == 0) {
        frame.inputs.front() = driver.drive(world);
      }
    }
    const Standing standing = race.standings(world).front();
    REQUIRE(standing.laps == 1);
    return fmt::format("{} {} {:a}", state_hash(world.state), standing.total_us,
                       standing.distance_m);
  });
}

/// Every step is taken by a fresh world, on the next path, from what `carry` makes of the last.
void check_restored_at_every_tick(const Recording& run,
                                  const std::function<WorldState(const WorldState&)>& carry) {
  const std::span<const SimdPath> paths = available_simd_paths();
  WorldState state = run.start.state;
  std::uint64_t hash = 0;
  for (std::size_t tick = 0; tick < run.frames.size(); ++tick) {
    World world = must(make_world(run.start.scene));
    world.simd_path = paths[tick % paths.size()];
    world.state = carry(state);
    step(world, run.frames[tick]);
    state = world.state;
    hash = state_hash(state, hash);
    REQUIRE_MESSAGE(hash == run.hashes[tick], "at tick ", tick);
  }
}

TEST_CASE("a copy of the state, taken at any tick, goes on as the run that never stopped") {
  check_restored_at_every_tick(pile_up(), [](const WorldState& state) { return state; });
}

TEST_CASE("a snapshot's bytes, taken at any tick, go on as the run that never stopped") {
  for (const Recording& run : {pile_up(), record(stints_scenario()), record(shower_scenario())}) {
    check_restored_at_every_tick(run, [&](const WorldState& state) {
      return must(load_snapshot(run.start.scene, save_snapshot(state)));
    });
  }
}

TEST_CASE("a world that guesses ahead and rolls back at every tick confirms the same hashes") {
  const Recording& run = pile_up();
  World world = run.start;
  Frame guess = empty_frame(world);
  std::ranges::fill(guess.inputs, Input{.steer = full_steer, .throttle = full_pedal});
  std::uint64_t hash = 0;
  for (std::size_t tick = 0; tick < run.frames.size(); ++tick) {
    const WorldState confirmed = world.state;
    const auto seat = static_cast<std::uint8_t>(tick % guess.inputs.size());
    guess.events = {{.kind = tick % 2 == 0 ? EventKind::reset : EventKind::leave, .seat = seat}};
    step(world, guess);
    world.state = confirmed;
    step(world, run.frames[tick]);
    hash = state_hash(world.state, hash);
    REQUIRE_MESSAGE(hash == run.hashes[tick], "at tick ", tick);
  }
}

TEST_CASE("a run played twice in one process, in step with another, gives the same hashes") {
  const Recording& run = pile_up();
  const std::vector<Scenario> scenarios = golden_scenarios();
  const Recording other =
      record(*std::ranges::find(scenarios, "terrain.replay", &Scenario::file_name));
  World world = run.start;
  World other_world = other.start;
  std::uint64_t hash = 0;
  for (std::size_t tick = 0; tick < run.frames.size(); ++tick) {
    step(other_world, other.frames.at(tick));
    step(world, run.frames[tick]);
    hash = state_hash(world.state, hash);
  }
  CHECK(hash == run.hashes.back());
  CHECK(play(run.start, run.frames) == run.hashes.back());
}

/// All that the program prints and writes, from a CSV track to telemetry, JSON and SVG.
std::string outputs_under(const Environment& locale, const ScratchFolder& folder) {
  const auto file = [&](std::string_view name) { return (folder / name).string(); };
  std::string outputs;
  for (const Arguments& arguments : std::vector<Arguments>{
           {"track", file("ring.csv"), "--svg", file("map.svg")},
           {"track", file("ring.csv"), "--json"},
           {"lap", "--track", file("ring.csv"), "--out", file("a.ghost"), "--json"},
           {"verify", file("a.ghost")},
           {"replay", file("a.ghost"), "--to-s", "1.5", "--telemetry", file("a.csv"), "--poses"},
           {"compare", file("a.ghost"), file("a.ghost"), "--svg", file("gap.svg"), "--json"}}) {
    const Finished finished = run("chicane", arguments, locale);
    REQUIRE_MESSAGE(finished.status == 0, finished.err);
    outputs += finished.out;
  }
  for (const char* name : {"map.svg", "a.ghost", "a.csv", "gap.svg"}) {
    const Bytes bytes = must(read_file(file(name), 1U << 24U));
    outputs.append(bytes.begin(), bytes.end());
  }
  return outputs;
}

TEST_CASE("a locale that writes decimal commas gives the same files, in and out") {
  const ScratchFolder folder;
  const Finished built = run("/usr/bin/env", {"localedef", "-i", "de_DE", "-f", "ISO-8859-1",
                                              (folder / "comma").string()});
  REQUIRE_MESSAGE(built.status == 0, "this needs Debian's locales package: ", built.err);
  const Environment comma{{"LOCPATH", folder.path().string()}, {"LC_ALL", "comma"}};
  REQUIRE(run("/usr/bin/env", {"printf", "%.1f", "1"}, comma).out == "1,0");

  std::string ring = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n";
  for (int degrees = 0; degrees < 360; degrees += 5) {
    const double angle = degrees * std::numbers::pi / 180;
    ring += fmt::format("{:.3f},{:.3f},5.5,6.25\n", 60 * std::cos(angle), 60 * std::sin(angle));
  }
  must(write_file(folder / "ring.csv", ring));
  const bool same = outputs_under(comma, folder) == outputs_under({{"LC_ALL", "C"}}, folder);
  CHECK(same);
}

TEST_CASE("chicane selftest passes, and reports each path") {
  const Finished table = run("chicane", {"selftest"});
  CHECK(table.status == 0);
  CHECK(table.out.find("passed") != std::string::npos);

  const nlohmann::json report = run("chicane", {"selftest", "--json"}).json();
  CHECK(report.at("passed") == true);
  for (const SimdPath path : available_simd_paths()) {
    CHECK(std::ranges::any_of(report.at("checks"), [&](const nlohmann::json& check) {
      return check.at("path") == name_of(path) && check.at("name") == "pile-up.replay" &&
             check.at("hash") == check.at("pinned_hash");
    }));
  }
}

}  // namespace
}  // namespace chicane::test
