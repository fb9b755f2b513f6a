// Examines a session that is not filed: one that a crash cut off, or one from the first release,
// which kept no record of who drove and could put penalised cars in the wrong order. It only reads.
#pragma once

#include <functional>
#include <optional>

#include "server/archive/session_index.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

using HouseTest = std::function<bool(const Identity& driver)>;

struct RecoveredSession {
  bool house = false;
  /// From its replay, if it has none or those that it has are wrong.
  std::optional<Results> results;
  /// Those that it has are in another order.
  bool is_reordered = false;
  ResultsOrigin origin;
  /// Why its replay gives no results, if they were needed.
  std::optional<Error> fault;
};

/// From its results, or from its replay if a crash came between the two. It fails for a session
/// that was cut off.
Result<Results> results_of_ended(const ArchivePaths& paths, const std::string& id);

/// If `is_cancelled` has said so, the findings are worthless.
RecoveredSession examine_session(const ArchivePaths& paths, const StoredSession& session,
                                 const HouseTest& is_house,
                                 const std::function<bool()>& is_cancelled);

}  // namespace chicane
