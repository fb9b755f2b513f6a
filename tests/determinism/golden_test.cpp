#include <algorithm>
#include <sstream>
#include <string>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/tools/selftest/selftest.hpp"
#include "tests/determinism/features.hpp"
#include "tests/determinism/recording.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/unwrap_replay.hpp"

namespace chicane::test {
namespace {

struct Pin {
  std::string hash;
  std::string name;

  std::filesystem::path file() const { return source_file("tests/golden") / name; }
};

std::vector<Pin> read_pins() {
  const Bytes bytes = must(read_file(source_file("tests/golden/hashes.txt"), 4096));
  std::istringstream lines(std::string(bytes.begin(), bytes.end()));
  std::vector<Pin> pins;
  for (Pin pin; lines >> pin.hash >> pin.name;) {
    pins.push_back(pin);
  }
  REQUIRE(pins.size() == golden_scenarios().size());
  return pins;
}

TEST_CASE("every golden file verifies, with its pinned hash on each SIMD path") {
  INFO("New behaviour needs a new physics revision; see docs/determinism.md.");
  for (const Pin& pin : read_pins()) {
    CAPTURE(pin.name);
    const Verdict verdict = verify(must(file_source(pin.file())), {});
    REQUIRE_MESSAGE(verdict.verified(), verdict.reason.value_or(Error{}).message);
    for (const SimdPath path : available_simd_paths()) {
      CAPTURE(name_of(path));
      const Resimulation result = resimulate(*verdict.replay, {}, path);
      CHECK_FALSE(result.fault);
      CHECK(format_hash(result.final_hash) == pin.hash);
    }
  }
}

TEST_CASE("between them, the golden files use every feature") {
  constexpr std::size_t watched_features = 67;
  Sightings sightings;
  for (const Pin& pin : read_pins()) {
    watch_features(must(open_replay_file(pin.file())), sightings);
  }
  CHECK(sightings.size() == watched_features);
  for (const auto& sighting : sightings) {
    CHECK_MESSAGE(sighting.second > 0, "no golden file shows ", sighting.first);
  }
}

TEST_CASE("the self-test holds the golden files, and passes on every path") {
  const std::vector<Pin> pins = read_pins();
  const std::vector<GoldenReplay> compiled = golden_replays();
  REQUIRE(compiled.size() == pins.size());
  for (std::size_t i = 0; i < pins.size(); ++i) {
    CHECK(compiled[i].name == pins[i].name);
    const Bytes unwrapped = must(unwrap_replay(must(file_source(pins[i].file()))));
    CHECK(Bytes(compiled[i].bytes.begin(), compiled[i].bytes.end()) == unwrapped);
  }
  const std::vector<SelfCheck> checks = run_selftest(available_simd_paths());
  CHECK(checks.size() == 1 + pins.size() * available_simd_paths().size());
  must(selftest_status(checks));
  must(quick_selftest());
}

TEST_CASE("every scenario can still be recorded, under the rules of its golden file") {
  const ScratchFolder folder;
  for (const Scenario& scenario : golden_scenarios()) {
    const std::string name(scenario.file_name);
    CAPTURE(name);
    save_golden(scenario, folder / name);
    const Verdict verdict = verify(must(file_source(folder / name)), {});
    REQUIRE_MESSAGE(verdict.verified(), verdict.reason.value_or(Error{}).message);
    const Replay golden = must(open_replay_file(Pin{.name = name}.file()));
    CHECK((verdict.replay->header.race == golden.header.race));
  }
}

TEST_CASE("a golden race runs to its finish, with a penalty for a shortcut") {
  const Resimulation race =
      resimulate(must(open_replay_file(Pin{.name = "shortcut.replay"}.file())));
  CHECK(race.finished);
  REQUIRE(race.standings.size() == 2);
  CHECK(race.standings[0].penalty_us == 0);
  CHECK(race.standings[1].status == RaceStatus::finished);
  CHECK(race.standings[1].penalty_us > 0);
}

TEST_CASE("the self-test fails if the cars move as recorded but the results differ") {
  const std::vector<GoldenReplay> all = golden_replays();
  GoldenReplay golden = *std::ranges::find(all, "shortcut.replay", &GoldenReplay::name);
  // The number of laps is no part of the world, so a longer race has the same checkpoints.
  const Replay replay = must(open_replay(golden.source()));
  ReplayHeader header = replay.header;
  header.race = {.laps = 2};
  Bytes file;
  append_preamble(file, replay.versions);
  append_record(file, RecordKind::header, encode_header(header));
  std::string longer(file.begin(), file.end());
  longer += golden.bytes.substr(replay.content.offset);
  golden.bytes = longer;

  const SelfCheck check = check_golden_replay(golden, SimdPath::scalar);
  CHECK(check.hash != check.pinned_hash);
  CHECK(check.fault.value().message.ends_with("the times or standings differ"));
}

TEST_CASE("the self-test fails, and says where, if one bit of a checkpoint differs") {
  GoldenReplay golden = golden_replays().front();
  const auto checkpoint = to_little_endian(must(open_replay(golden.source())).final_hash);
  std::string changed(golden.bytes);
  changed.at(changed.find(std::string(checkpoint.begin(), checkpoint.end()))) ^= 1;
  golden.bytes = changed;

  const SelfCheck check = check_golden_replay(golden, SimdPath::scalar);
  CHECK((check.hash ^ check.pinned_hash) == 1);
  const Status status = selftest_status(std::span(&check, 1));
  REQUIRE_FALSE(status);
  CHECK(status.error().message.find("lap.ghost on the scalar path") != std::string::npos);
}

}  // namespace
}  // namespace chicane::test
