// Fetches a session's replay, verifies it, and works its results out.
#pragma once

#include "client/cli/audit/context.hpp"
#include "shared/formats/results/results.hpp"

namespace chicane {

/// The results before any decision. Without them, `finding` has been told why: the replay is
/// false, or there is none that proves anything.
std::optional<Results> replayed_facts(const AuditContext& context, const std::string& id,
                                      Finding& finding);

inline constexpr std::string_view no_replay = "it has no replay";

}  // namespace chicane
