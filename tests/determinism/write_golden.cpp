// chicane-golden SOURCE_FOLDER records each scenario that has no golden file yet, and pins it.
// `./run golden` calls it. It replaces none, because a released file must never change.
#include <exception>
#include <string>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/resimulate.hpp"
#include "tests/determinism/recording.hpp"
#include "tests/support/unwrap_replay.hpp"

namespace chicane::test {
namespace {

void pin_for_selftest(const Replay& replay, const std::filesystem::path& file) {
  must(write_file(file, must(unwrap_replay(replay.source))));
  must(write_file(file.string() + ".results", format_hash(resimulate(replay).results_hash) + "\n"));
}

void write_golden(const std::filesystem::path& source) {
  const std::filesystem::path golden = source / "tests/golden";
  const std::filesystem::path pinned = source / "shared/tools/selftest/pinned";
  std::string hashes;
  for (const Scenario& scenario : golden_scenarios()) {
    const std::filesystem::path file = golden / scenario.file_name;
    if (!std::filesystem::exists(file)) {
      save_golden(scenario, file);
      pin_for_selftest(must(open_replay_file(file)), pinned / scenario.file_name);
      fmt::print("recorded {}\n", scenario.file_name);
    }
    const std::uint64_t hash = must(open_replay_file(file)).final_hash;
    hashes += fmt::format("{} {}\n", format_hash(hash), scenario.file_name);
  }
  must(write_file(golden / "hashes.txt", hashes));
}

}  // namespace
}  // namespace chicane::test

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: chicane-golden SOURCE_FOLDER\n", stderr);
    return 2;
  }
  chicane::test::write_golden(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "chicane-golden: %s\n", error.what());
  return 1;
}
