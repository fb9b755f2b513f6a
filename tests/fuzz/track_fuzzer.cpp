// A track in CSV, GeoJSON, TOML or canonical form. One that is accepted must reach a client as it
// is.
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "tests/fuzz/reader_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  // Only TOML is told by its name.
  for (const char* name : {"track.csv", "track.toml"}) {
    std::vector<std::string> warnings;
    const auto track = import_track({data, size}, name, {}, warnings);
    test::require_readable(track, warnings);
    if (track) {
      const Result<Track> sent = decode_track(encode_track((*track)->spec()));
      test::require(sent && sent->spec().nodes == (*track)->spec().nodes, "the track has changed");
      break;
    }
  }
  return 0;
}
