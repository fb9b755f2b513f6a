// Gathers frames and their checkpoints into the chunks of a replay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "shared/formats/replay/records.hpp"

namespace chicane {

class ChunkBuilder {
 public:
  ChunkBuilder() = default;
  /// Goes on with a chunk that is not full, and may be empty.
  explicit ChunkBuilder(Chunk begun)
      : first_tick_(begun.first_tick),
        frames_(std::move(begun.frames)),
        size_(frames_.size()),
        checkpoints_(std::move(begun.checkpoints)),
        resumes_(std::move(begun.resumes)) {}

  /// Takes the next frame, and the chained hash after it.
  void add(const Frame& frame, std::uint64_t hash) {
    if (size_ == frames_.size()) {
      frames_.emplace_back();
    }
    if (size_ % checkpoint_ticks == 0) {
      checkpoints_.emplace_back();
    }
    frames_[size_] = frame;
    checkpoints_.back() = hash;
    ++size_;
  }

  std::size_t size() const { return size_; }

  /// The record of the frames since `clear`, of which there must be one.
  Bytes encode() const {
    return encode_chunk(first_tick_, std::span(frames_).first(size_), checkpoints_, resumes_);
  }

  void clear() {
    first_tick_ += size_;
    size_ = 0;
    checkpoints_.clear();
    resumes_.clear();
  }

 private:
  Tick first_tick_ = 0;
  std::vector<Frame> frames_;  // Those beyond `size_` are kept for their storage.
  std::size_t size_ = 0;
  std::vector<std::uint64_t> checkpoints_;
  std::vector<Resume> resumes_;
};

}  // namespace chicane
