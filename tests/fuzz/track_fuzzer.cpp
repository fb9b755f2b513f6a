// A track in CSV, GeoJSON, TOML or canonical form.
#include "tests/fuzz/track_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Only TOML is told by its name.
  if (!chicane::test::try_track({data, size}, "track.csv", {})) {
    chicane::test::try_track({data, size}, "track.toml", {});
  }
  return 0;
}
