// A session on its way from the data folder to the database.
#pragma once

#include "server/archive/session_index.hpp"
#include "shared/formats/replay/container.hpp"

namespace chicane {

/// Any thread may take it on. Its results and its replay are open already, so neither a decision
/// nor a limit can change them under the delivery.
struct SessionParcel {
  std::string id;
  /// The id that it had, if another session has taken that.
  std::string first_id;
  std::string fingerprint;
  SessionRecord record;

  /// Nothing if its results are damaged or missing. It has no drivers.
  std::optional<ResultsListing> listing;
  std::vector<ListedDriver> drivers;
  std::string summary;

  bool has_results = false;
  std::map<std::string, ReplaySource> results;  // By the path inside their folder.
  std::optional<ReplaySource> replay;
  /// By id. A time trial can leave more than a process may have open.
  std::map<std::string, std::filesystem::path> ghosts;
};

Result<SessionParcel> pack_session(const ArchivePaths& paths, const StoredSession& session);

/// Gives it an id with a tag, also in its results. The same session always gets the same.
Status rename_parcel(SessionParcel& parcel);

}  // namespace chicane
