// All that the learners' program put into an episode. The rest follows from it, so ghosts, replays
// and a snapshot's bytes are made by driving it again. That keeps hashing off every step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "client/capi/episode_start.hpp"

namespace chicane {

struct HeldInput {
  Input input;
  std::uint16_t ticks = 0;
};

/// A list that only grows. Copies share its full pages, so a late snapshot is as small as an early
/// one.
class InputLog {
 public:
  std::size_t size() const { return full_.size() * page_size + last_.size(); }

  const HeldInput& operator[](std::size_t index) const {
    const std::size_t page = index / page_size;
    return (page < full_.size() ? *full_[page] : last_)[index % page_size];
  }

  void push_back(const HeldInput& held) {
    last_.push_back(held);
    if (last_.size() == page_size) {
      full_.push_back(std::make_shared<const Page>(last_));
      last_.clear();
    }
  }

  void clear() {
    full_.clear();
    last_.clear();
  }

 private:
  using Page = std::vector<HeldInput>;
  static constexpr std::size_t page_size = 512;

  std::vector<std::shared_ptr<const Page>> full_;
  Page last_;
};

struct Removal {
  std::uint32_t learner = 0;
  std::uint64_t after_steps = 0;
};

struct EpisodeRecord {
  EpisodeStart start;
  InputLog inputs;                // For each step, one for each learner, all with the same ticks.
  std::vector<Removal> removals;  // In the order of their steps.
};

}  // namespace chicane
