#pragma once

#include "server/base/worker.hpp"
#include "server/leaderboard/database_health.hpp"
#include "server/leaderboard/leaderboard.hpp"

namespace chicane {

/// Runs jobs one at a time, with a thread and a connection of its own.
class DatabaseWorker {
 public:
  DatabaseWorker(StoreSettings settings, std::size_t max_waiting, DatabaseHealth& health)
      : is_shared_(!settings.postgres_url.empty()),
        store_(std::move(settings)),
        health_(&health),
        jobs_{max_waiting},
        worker_([this] { disconnect_if_idle(); }) {}

  void post(DatabaseJob job) {
    const auto on_failure = job.on_failure;
    const bool posted = worker_.post(jobs_, 1, [this, job = std::move(job)] {
      last_job_ = std::chrono::steady_clock::now();
      if (worker_.is_stopping()) {
        job.on_failure(JobFailure::stopping);
      } else if (const Status done = job.run(store_); !done) {
        health_->report(done.error());
        job.on_failure(JobFailure::database_down);
      }
    });
    if (!posted) {
      on_failure(JobFailure::too_many_waiting);
    }
  }

 private:
  /// Most servers of a fleet are seldom asked, and PostgreSQL has a process for each connection.
  static constexpr std::chrono::minutes idle_limit{1};

  void disconnect_if_idle() {
    if (is_shared_ && std::chrono::steady_clock::now() > last_job_ + idle_limit) {
      store_.disconnect();
    }
  }

  bool is_shared_;
  std::chrono::steady_clock::time_point last_job_;
  Store store_;
  DatabaseHealth* health_;
  Worker::Allowance jobs_;
  Worker worker_;
};

}  // namespace chicane
