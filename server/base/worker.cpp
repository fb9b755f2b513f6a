#include "server/base/worker.hpp"

#include <chrono>
#include <exception>

#include <spdlog/spdlog.h>

namespace chicane {
namespace {

constexpr std::chrono::seconds chore_interval{1};

void attempt(const Worker::Work& work) {
  try {
    work();
  } catch (const std::exception& error) {
    spdlog::error("a job failed: {}", error.what());
  }
}

}  // namespace

Worker::Worker(Work chore)
    : chore_(std::move(chore)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

bool Worker::post(Allowance& allowance, std::size_t cost, Work work) {
  const std::lock_guard lock(mutex_);
  if (cost > allowance.left) {
    return false;
  }
  allowance.left -= cost;
  jobs_.push_back({&allowance, cost, std::move(work)});
  changed_.notify_one();
  return true;
}

void Worker::wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

void Worker::run(const std::stop_token& stop) {
  for (bool last_round = false; !last_round;) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, stop, chore_interval, [this] { return !jobs_.empty() || woken_; });
    while (!jobs_.empty()) {
      Job job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      attempt(job.work);
      job.work = nullptr;  // What it holds may close a file, which must not happen under the lock.
      lock.lock();
      job.allowance->left += job.cost;
    }
    woken_ = false;
    last_round = stop.stop_requested();
    lock.unlock();
    attempt(chore_);
  }
}

}  // namespace chicane
