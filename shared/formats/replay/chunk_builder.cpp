#include "shared/formats/replay/chunk_builder.hpp"

#include "shared/formats/replay/records.hpp"

namespace chicane {

void ChunkBuilder::add(const Frame& frame, std::uint64_t hash) {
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

Bytes ChunkBuilder::encode() const {
  return encode_chunk(first_tick_, std::span(frames_).first(size_), checkpoints_);
}

void ChunkBuilder::clear() {
  first_tick_ += size_;
  size_ = 0;
  checkpoints_.clear();
}

}  // namespace chicane
