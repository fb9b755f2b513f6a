#pragma once

#include "server/api/member_authenticator.hpp"
#include "server/base/worker.hpp"
#include "server/database/store.hpp"
#include "server/leaderboard/database_health.hpp"

namespace chicane {

/// Answers requests one at a time, with a thread and a connection of its own. Reads and uploads
/// have a desk each, so that a flood of one kind holds up nothing else.
class DatabaseWorker {
 public:
  /// An error is the database's, and becomes a 503.
  using Answer = std::function<Result<HttpResponse>(Store&, const HttpRequest&, const Viewer&)>;

  DatabaseWorker(StoreSettings settings, std::size_t max_waiting, DatabaseHealth& health)
      : store_(std::move(settings)), health_(&health), requests_{max_waiting} {}

  ViewerHandler handler(Answer answer);

 private:
  HttpResponse respond(const Answer& answer, const HttpRequest& request, const Viewer& viewer);

  Store store_;
  DatabaseHealth* health_;
  Worker::Allowance requests_;
  Worker worker_;
};

HttpResponse come_back_later(int status, std::string_view cause);

}  // namespace chicane
