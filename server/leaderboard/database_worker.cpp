#include "server/leaderboard/database_worker.hpp"

#include "server/leaderboard/database_health.hpp"

namespace chicane {

void DatabaseWorker::post(DatabaseJob job) {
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

}  // namespace chicane
