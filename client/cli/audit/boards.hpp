#pragma once

#include "client/cli/audit/context.hpp"

namespace chicane {

/// Holds each row of each leaderboard against its ghost, and the rows' order against the rules.
void check_boards(const AuditContext& context);

}  // namespace chicane
