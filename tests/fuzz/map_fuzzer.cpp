// A map in GeoJSON, GPX, KML or OpenStreetMap XML, from which a lap is joined or cut.
#include "tests/fuzz/track_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const bool is_changed = size % 2 == 1;
  chicane::test::try_track(
      {data, size}, "map",
      {.circuit = is_changed ? "1" : "", .start_m = is_changed ? 30.0 : 0, .reverse = is_changed});
  return 0;
}
