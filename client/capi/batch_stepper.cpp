#include "client/capi/batch_stepper.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <sched.h>

#include "client/capi/signal_free_thread.hpp"

namespace chicane {
namespace {

/// About 15 microseconds of work: enough to be worth a lock, and little enough to share out evenly.
constexpr std::size_t cars_per_group = 16;

/// Lone cars fill a vector together, and a full grid fills one alone.
std::size_t group_size_for(const LocalWorld& world) {
  return std::max<std::size_t>(cars_per_group / world.scene().seats(), 1);
}

/// Of those that this process may use.
std::uint32_t count_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

BatchStepper::BatchStepper(std::vector<std::shared_ptr<LocalWorld>> worlds, std::uint32_t threads)
    : worlds_(std::move(worlds)), group_size_(group_size_for(*worlds_.front())), taken_(size()) {
  for (const auto& world : worlds_) {
    first_rows_.push_back(first_rows_.back() + world->scene().learners);
  }
  const std::size_t groups = (size() + group_size_ - 1) / group_size_;
  const std::size_t useful = std::min<std::size_t>(threads == 0 ? count_cores() : threads, groups);
  while (workers_.size() + 1 < useful) {
    workers_.push_back(
        start_signal_free_thread([this](const std::stop_token& stop) { run_worker(stop); }));
  }
}

void BatchStepper::step(const BatchStep& request) {
  std::unique_lock lock(mutex_);
  request_ = request;
  taken_ = 0;
  stepped_ = 0;
  requested_.notify_all();
  work(lock, batch_);
  finished_.wait(lock, [&] { return stepped_ == size(); });
  if (failure_) {
    std::rethrow_exception(std::exchange(failure_, nullptr));
  }
}

void BatchStepper::run_worker(const std::stop_token& stop) {
  Batch batch;
  std::unique_lock lock(mutex_);
  while (requested_.wait(lock, stop, [&] { return taken_ < size(); })) {
    work(lock, batch);
    finished_.notify_one();
  }
}

void BatchStepper::work(std::unique_lock<std::mutex>& lock, Batch& batch) {
  while (taken_ < size()) {
    const std::size_t count = std::min(group_size_, size() - taken_);
    const std::size_t first = std::exchange(taken_, taken_ + count);
    lock.unlock();
    try {
      step_group(first, count, batch);
      lock.lock();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
    }
    stepped_ += count;
  }
}

CHICANE_FLATTEN void BatchStepper::step_group(std::size_t first, std::size_t count,
                                              Batch& batch) const {
  const std::span group = std::span(worlds_).subspan(first, count);
  const ApiLayout layout = this->layout();
  for (std::size_t i = 0; i < count; ++i) {
    group[i]->hold(layout.row(request_.actions, first_row(first + i)), request_.ticks);
  }
  std::array<WorldFrame, cars_per_group> frames;
  for (std::uint32_t tick = 0; tick < request_.ticks; ++tick) {
    std::ranges::transform(group, frames.begin(), &LocalWorld::begin_tick);
    batch.step(std::span(frames).first(count));
    std::ranges::for_each(group, &LocalWorld::end_tick);
  }
  SensorQueue queue;
  for (std::size_t i = first; i < first + count; ++i) {
    worlds_[i]->begin_observing(layout.row(request_.observations, first_row(i)), queue);
  }
  queue.flush();
  for (std::size_t i = first; i < first + count; ++i) {
    const std::size_t row = first_row(i);
    worlds_[i]->end_observing(layout.row(request_.observations, row),
                              request_.progress != nullptr ? &request_.progress[row] : nullptr);
  }
}

}  // namespace chicane
