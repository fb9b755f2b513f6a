// A track in TORCS's XML.
#include "tests/fuzz/track_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chicane::test::try_track({data, size}, "track.xml", {.scale = size % 2 == 1 ? 0.5 : 1});
  return 0;
}
