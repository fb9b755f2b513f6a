// POST /api/v1/ghosts.
#pragma once

#include <map>
#include <mutex>

#include "server/access/bans.hpp"
#include "server/database/store.hpp"
#include "server/http/message.hpp"
#include "server/leaderboard/hosted_boards.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/leaderboard/proof.hpp"

namespace chicane {

/// For one thread.
class Uploads {
 public:
  /// `disk` is null if the database is elsewhere. It and the references outlive the uploads.
  Uploads(const HostedBoards& hosted, UploadLimits limits, const StorageBudget* disk,
          Metrics& metrics)
      : hosted_(&hosted), limits_(limits), disk_(disk), metrics_(&metrics) {}

  /// An error is the database's.
  Result<HttpResponse> post(Store& store, const HttpRequest& request, const Viewer& uploader);

  /// Only this may be called from another thread.
  void set_bans(Bans bans);

 private:
  bool is_banned(const PublicKey& key, const Address& address);
  /// What can be held against it without simulating.
  std::optional<HttpResponse> screen(const SealedGhost& ghost, const HttpRequest& request,
                                     const Viewer& uploader);
  Result<HttpResponse> admit(Store& store, const HttpRequest& request, const Viewer& uploader);

  const HostedBoards* hosted_;
  UploadLimits limits_;
  const StorageBudget* disk_;
  Metrics* metrics_;
  std::mutex bans_mutex_;
  Bans bans_;
  // Keys cost nothing to make, so only this keeps one uploader from filling the store.
  std::map<Ip, std::int64_t> bytes_today_;
  std::chrono::steady_clock::time_point day_ends_;
};

}  // namespace chicane
