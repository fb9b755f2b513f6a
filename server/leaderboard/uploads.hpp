// The way of a ghost that somebody sends in: it is screened, simulated again, and stored.
#pragma once

#include <map>

#include "server/access/bans.hpp"
#include "server/base/published.hpp"
#include "server/database/queries.hpp"
#include "server/database/store.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/leaderboard/proof.hpp"

namespace chicane {

/// For one thread.
class Uploads {
 public:
  /// `disk` is null if the database is elsewhere. It and the references outlive the uploads.
  Uploads(UploadLimits limits, const StorageBudget* disk, Metrics& metrics)
      : limits_(limits), disk_(disk), metrics_(&metrics) {}

  const UploadLimits& limits() const { return limits_; }

  /// An error is the database's.
  Result<UploadOutcome> enter(Store& store, const Upload& upload);

  /// Only this may be called from another thread.
  void set_bans(Bans bans) { bans_.set(std::move(bans)); }
  std::shared_ptr<const Bans> bans() const { return bans_.get(); }

 private:
  /// What can be held against it without simulating.
  std::optional<UploadOutcome> screen(const SealedGhost& ghost, const Upload& upload,
                                      const Board& board, const UploadPlace& place);
  Result<UploadOutcome> admit(Store& store, const Upload& upload,
                              const std::optional<LockedRoom>& lock);

  UploadLimits limits_;
  const StorageBudget* disk_;
  Metrics* metrics_;
  Published<Bans> bans_;
  // Keys cost nothing to make, so only this keeps one uploader from filling the store.
  std::map<Ip, std::int64_t> bytes_today_;
  std::chrono::steady_clock::time_point day_ends_;
};

}  // namespace chicane
