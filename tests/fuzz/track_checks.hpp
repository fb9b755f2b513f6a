// What the fuzzers of the track readers ask of every result.
#pragma once

#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "tests/fuzz/reader_checks.hpp"

namespace chicane::test {

/// Gives whether it was accepted. One that is must reach a client as it is.
inline bool try_track(ByteView bytes, std::string_view file_name, const TrackOptions& options) {
  ImportLog log;
  const auto track = import_track(bytes, file_name, options, log);
  require_readable(track, log.warnings);
  require_readable(track, log.notes);
  if (track) {
    const Result<Track> sent = decode_track(encode_track((*track)->spec()));
    require(sent && sent->spec().nodes == (*track)->spec().nodes, "the track has changed");
  }
  return static_cast<bool>(track);
}

}  // namespace chicane::test
