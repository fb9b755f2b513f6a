// Steps many local worlds at once. Threads take them a few at a time, and see each few through all
// their ticks and their sensors while they are in the cache.
#pragma once

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "client/capi/local_world.hpp"

namespace chicane {

/// Each array has a row for each learner. The actions and ticks have been checked.
struct BatchStep {
  const chicane_action* actions = nullptr;
  std::uint32_t ticks = 0;
  // These may be null.
  chicane_observation* observations = nullptr;
  chicane_progress* progress = nullptr;
};

class BatchStepper {
 public:
  /// `threads` counts the caller's, and 0 is one for each core.
  BatchStepper(std::vector<std::shared_ptr<LocalWorld>> worlds, std::uint32_t threads);

  std::size_t size() const { return worlds_.size(); }
  LocalWorld& operator[](std::size_t index) { return *worlds_[index]; }
  const LocalWorld& operator[](std::size_t index) const { return *worlds_[index]; }
  /// Where a world's learners start in the arrays.
  std::size_t first_row(std::size_t index) const { return first_rows_[index]; }
  std::uint32_t rows_of(std::size_t index) const {
    return static_cast<std::uint32_t>(first_row(index + 1) - first_row(index));
  }
  /// All the worlds have the same.
  ApiLayout layout() const { return worlds_.front()->scene().layout; }

  void step(const BatchStep& request);

 private:
  void run_worker(const std::stop_token& stop);
  /// Takes groups of worlds until none is left. The lock is held before and after.
  void work(std::unique_lock<std::mutex>& lock, Batch& batch);
  void step_group(std::size_t first, std::size_t count, Batch& batch) const;

  std::vector<std::shared_ptr<LocalWorld>> worlds_;
  std::vector<std::size_t> first_rows_{0};
  std::size_t group_size_;
  Batch batch_;  // The caller's.

  std::mutex mutex_;
  std::condition_variable_any requested_;
  std::condition_variable finished_;
  BatchStep request_;
  std::size_t taken_;  // Worlds.
  std::size_t stepped_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> workers_;  // Last, so that they stop first.
};

}  // namespace chicane
