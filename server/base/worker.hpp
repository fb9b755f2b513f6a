// A thread for what may wait: for a disk, a database or a room. It runs jobs in the order in which
// they came, and logs an exception that one throws.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace chicane {

/// Declare it after its allowances, and after all that its jobs use. Its destructor runs the jobs
/// that are left.
class Worker {
 public:
  using Work = std::function<void()>;

  /// How much one kind of job may have waiting, so that no kind crowds out another.
  struct Allowance {
    std::size_t left = 0;
  };

  /// `chore` runs whenever the queue has been emptied, once a second, and last of all.
  explicit Worker(Work chore = [] {});

  /// From any thread; it never waits for a job. False if the allowance does not cover the cost,
  /// which is given back when the job has run.
  bool post(Allowance& allowance, std::size_t cost, Work work);
  /// Has the chore run soon.
  void wake();

  /// For a job that can be cut short.
  bool is_stopping() const { return thread_.get_stop_token().stop_requested(); }

 private:
  struct Job {
    Allowance* allowance = nullptr;
    std::size_t cost = 0;
    Work work;
  };

  void run(const std::stop_token& stop);

  Work chore_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> jobs_;
  bool woken_ = false;
  std::jthread thread_;
};

}  // namespace chicane
