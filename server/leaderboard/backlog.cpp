#include "server/leaderboard/backlog.hpp"

#include <spdlog/spdlog.h>

#include "server/database/changes.hpp"
#include "server/leaderboard/proof.hpp"
#include "shared/base/format.hpp"

namespace chicane {

Result<bool> examine_backlog(Store& store, std::chrono::milliseconds time,
                             const std::string& track_id) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (true) {
    const auto laps = store.transact(SqlAccess::read, list_unexamined, track_id);
    if (!laps || laps->empty()) {
      return laps ? Result<bool>(true) : laps.error();
    }
    for (const auto& [ghost_id, file] : *laps) {
      if (std::chrono::steady_clock::now() > deadline) {
        return false;
      }
      const Result<ProvedLap> proof = prove_lap(Bytes(file.begin(), file.end()), 0);
      if (!proof) {
        spdlog::error("leaderboard: the stored ghost {} does not verify: {}", printable(ghost_id),
                      printable(proof.error().message));
      }
      CHICANE_TRY(store.transact(SqlAccess::write, record_examination, ghost_id,
                                 proof ? &*proof : nullptr));
    }
  }
}

}  // namespace chicane
