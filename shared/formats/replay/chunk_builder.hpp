// Gathers frames and their checkpoints into the chunks of a replay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/physics/world/frame.hpp"

namespace chicane {

class ChunkBuilder {
 public:
  /// Takes the next frame, and the chained hash after it.
  void add(const Frame& frame, std::uint64_t hash);

  std::size_t size() const { return size_; }

  /// The record of the frames since `clear`, of which there must be one.
  Bytes encode() const;
  void clear();

 private:
  Tick first_tick_ = 0;
  std::vector<Frame> frames_;  // Those beyond `size_` are kept for their storage.
  std::size_t size_ = 0;
  std::vector<std::uint64_t> checkpoints_;
};

}  // namespace chicane
