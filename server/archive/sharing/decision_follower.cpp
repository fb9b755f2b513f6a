#include "server/archive/sharing/decision_follower.hpp"

#include <spdlog/spdlog.h>

#include "server/archive/sharing/shared_amendment.hpp"
#include "shared/base/format.hpp"

namespace chicane {

void DecisionFollower::look() {
  if (Clock::now() < next_look_) {
    return;
  }
  next_look_ = Clock::now() + std::chrono::seconds(1);
  settings_->visit_decisions([this](const std::string& id, const std::vector<Decision>& decisions) {
    if (std::vector<Decision>& seen = seen_[id]; seen != decisions) {
      seen = decisions;
      unamended_.insert(id);
      // The archive tries again by itself.
      std::ignore = spool_->ask(&SessionSpool::amend, id);
    }
  });
}

Result<Status> DecisionFollower::amend_in_database(const std::string& id) {
  unamended_.insert(id);
  Result<Status> amendment =
      store_->transact(SqlAccess::write_rows, amend_shared_results, id, settings_->decisions_on);
  if (amendment) {
    unamended_.erase(id);
  }
  return amendment;
}

Result<bool> DecisionFollower::catch_up(Clock::time_point deadline) {
  while (!unamended_.empty() && Clock::now() < deadline) {
    const Result<Status> amendment = amend_in_database(std::string(*unamended_.begin()));
    CHICANE_TRY(amendment);
    if (!*amendment) {
      spdlog::error("{}", printable(amendment->error().message));
    }
  }
  return !unamended_.empty();
}

Status DecisionFollower::amend(const std::string& id) {
  Status of_copy = spool_->ask(&SessionSpool::amend, id);
  const Result<Status> amendment = amend_in_database(id);
  CHICANE_TRY(amendment);
  CHICANE_TRY(*amendment);
  return of_copy;
}

}  // namespace chicane
