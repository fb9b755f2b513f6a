#pragma once

#include <cstdint>
#include <functional>

#include "server/base/worker.hpp"
#include "server/database/store.hpp"

namespace chicane {

class DatabaseHealth;

/// Why a job was not done. The database's own error names hosts and files, so only the log has it.
enum class JobFailure : std::uint8_t { too_many_waiting, stopping, database_down };

struct DatabaseJob {
  /// An error is the database's.
  std::function<Status(Store&)> run;
  std::function<void(JobFailure)> on_failure;
};

/// Runs jobs one at a time, with a thread and a connection of its own.
class DatabaseWorker {
 public:
  DatabaseWorker(StoreSettings settings, std::size_t max_waiting, DatabaseHealth& health)
      : store_(std::move(settings)), health_(&health), jobs_{max_waiting} {}

  void post(DatabaseJob job);

 private:
  Store store_;
  DatabaseHealth* health_;
  Worker::Allowance jobs_;
  Worker worker_;
};

}  // namespace chicane
