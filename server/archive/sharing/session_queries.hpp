// Finds sessions in the database. Each query uses an index, or a table of totals.
#pragma once

#include "server/archive/results_catalogue.hpp"
#include "server/archive/sharing/session_pieces.hpp"

namespace chicane {

ResultsPage select_results(Transaction& sql, const Viewer& viewer, const ResultsFilter& filter,
                           PageRange range);
FilterChoices select_choices(Transaction& sql, const Viewer& viewer, std::string_view driver,
                             PageRange range);

/// A session that the database has, or has had.
struct SharedSession {
  bool is_removed = false;
  bool is_shown = false;               // To the viewer who asked.
  std::optional<ListedResult> listed;  // If it has results.
  FileSizes files;
  std::int64_t edition = 0;
  std::map<std::string, GhostLap> ghost_laps;
};

std::optional<SharedSession> select_session(Transaction& sql, const Viewer& viewer,
                                            const std::string& id);

/// Among the sessions of its room that came from the same data folder.
WeekendNeighbours select_neighbours(Transaction& sql, const Viewer& viewer, const std::string& id);

}  // namespace chicane
