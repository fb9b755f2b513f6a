// Holds what a leaderboard says of a lap against the lap's ghost.
#pragma once

#include "client/cli/board_api.hpp"
#include "shared/formats/replay/verify.hpp"

namespace chicane {

struct FalseClaim {
  std::string subject;  // Such as `time`.
  Json listed;
  Json proved;
};

/// All that the ghost does not bear out. The error says why the file is not this lap's true ghost.
/// Whether its signer deserves trust is for the caller.
Result<std::vector<FalseClaim>> false_claims(const ListedLap& listed, const Verdict& verdict);

}  // namespace chicane
