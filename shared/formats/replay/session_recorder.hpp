// Cuts a session into the records of its replay. Compressing and writing them is the slow part, and
// is left to the caller, which may do it on another thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "shared/crypto/identity.hpp"
#include "shared/formats/replay/chunk_builder.hpp"
#include "shared/formats/replay/container.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

struct CutRecord {
  RecordKind kind = RecordKind::chunk;
  Bytes plain;
};

class SessionRecorder {
 public:
  SessionRecorder() = default;
  /// Goes on with a replay that has named this many drivers, and whose next chunk starts so.
  SessionRecorder(std::size_t entrants, Chunk begun)
      : chunk_(std::move(begun)), entrants_(entrants) {}

  /// Names the driver of the next join event. It fails for a name that no reader would accept.
  Status introduce(const Identity& driver);

  /// Call after every step, with its frame and the chained hash. It fails past a replay's limits.
  Status record(const World& world, const Frame& frame, std::uint64_t hash);

  /// The frames that are in no record yet, as a chunk that a later record will replace. It is empty
  /// unless there are such frames, and some are new since the last call.
  Bytes preview_chunk() {
    return std::exchange(has_new_frames_, false) && chunk_.size() > 0 ? chunk_.encode() : Bytes();
  }

  /// Makes a record of the last frames.
  void finish();

  /// The records that have been made since the last call: some every second.
  std::vector<CutRecord> take() { return std::exchange(records_, {}); }

 private:
  void end_chunk();

  ChunkBuilder chunk_;
  std::size_t entrants_ = 0;
  bool has_new_frames_ = false;
  std::vector<CutRecord> records_;
};

}  // namespace chicane
