// Finds where the pieces of a growing replay begin and end. The cuts depend only on the file, so a
// server that resumes a session makes the same ones.
#pragma once

#include <cstdint>
#include <optional>

#include "shared/formats/replay/records.hpp"

namespace chicane {

/// The bytes of a replay from `begin` up to `end`.
struct PieceExtent {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  /// The record that ends it: the content, a full chunk or the trailer.
  RecordKind last = RecordKind::chunk;
  Tick first_tick = 0;
};

class PieceCutter {
 public:
  /// The next piece, if the source has all of it. The session has run for `ticks`, which tells a
  /// full chunk from the short one at the end. A resume would replace that, so it waits for the
  /// trailer.
  Result<std::optional<PieceExtent>> next(const ReplaySource& source, Tick ticks);

 private:
  std::uint64_t begin_ = 0;
  std::uint64_t next_record_ = preamble_bytes;
  Tick first_tick_ = 0;
};

}  // namespace chicane
