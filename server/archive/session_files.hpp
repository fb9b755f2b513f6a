// The files of one stored session, whether they are in the data folder or in a shared database.
#pragma once

#include <functional>

#include "server/archive/session_index.hpp"
#include "shared/formats/replay/replay.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

struct StoredFile {
  /// Empty if it is in the database. Only then does it have the rest.
  std::filesystem::path path;

  std::uint64_t bytes = 0;
  /// `start` is 0, or the end of another piece. Call it only within an answer of `Archive::browse`,
  /// which may be a later one.
  std::function<Result<Bytes>(std::uint64_t start)> read_piece;
};

struct StoredGhost {
  std::string id;
  GhostLap lap;
  StoredFile file;
};

/// Each is there if the session has it. Its functions fail if the database does.
struct SessionFiles {
  bool has_results = false;
  std::map<std::string, StoredFile> results;  // By name; see results_folder.hpp.
  std::optional<StoredFile> replay;
  std::vector<StoredGhost> ghosts;

  /// The results before any decision, or why they are damaged.
  Result<Result<StoredResults>> facts() const;
  /// The same, but the tables that follow the classification may be left out.
  Result<Result<StoredResults>> classification() const;
  /// The track and the cars of its replay, if it has one that opens.
  Result<std::optional<Scene>> scene() const;

  /// Whether its results lack the tables that came after the first release.
  bool is_of_first_release() const { return !results.contains("decisions.csv"); }
};

}  // namespace chicane
