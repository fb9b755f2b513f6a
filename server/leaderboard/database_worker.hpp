#pragma once

#include "server/base/worker.hpp"
#include "server/leaderboard/database_health.hpp"
#include "server/leaderboard/leaderboard.hpp"

namespace chicane {

/// Runs jobs one at a time, with a thread and a connection of its own.
class DatabaseWorker {
 public:
  DatabaseWorker(StoreSettings settings, std::size_t max_waiting, DatabaseHealth& health)
      : store_(std::move(settings)), health_(&health), jobs_{max_waiting} {}

  void post(DatabaseJob job) {
    const auto on_failure = job.on_failure;
    const bool posted = worker_.post(jobs_, 1, [this, job = std::move(job)] {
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
  Store store_;
  DatabaseHealth* health_;
  Worker::Allowance jobs_;
  Worker worker_;
};

}  // namespace chicane
