// Finds stored results. It shows each viewer only those that the viewer may read, and counts no
// others. Only the archive's thread comes here.
#pragma once

#include "server/archive/session_index.hpp"

namespace chicane {

/// What is empty lets everything through.
struct ResultsFilter {
  std::string room;
  std::string session;  // See `kind_of`.
  std::string track;
  std::optional<PublicKey> driver;
  // Of the session's end, as `format_utc` writes it.
  std::string since_utc;
  std::string before_utc;
};

struct ListedResult {
  std::string id;
  std::string summary;  // A JSON object, unless the file is damaged.
  bool has_replay = false;
};

struct ResultsPage {
  std::size_t total = 0;
  std::vector<ListedResult> results;  // Newest first.
};

struct FoundDriver {
  PublicKey key{};
  std::string name;  // In its newest session.
  std::size_t sessions = 0;
};

/// What a filter could be set to.
struct FilterChoices {
  std::set<std::string> rooms;
  std::set<std::string> tracks;
  std::vector<FoundDriver> drivers;  // The one who drove last comes first.
};

struct StoredGhost {
  std::string id;
  GhostLap lap;
  std::filesystem::path file;
};

/// Each is there if the session has it.
struct SessionFiles {
  std::optional<std::filesystem::path> results_folder;
  std::optional<std::filesystem::path> replay;
  std::vector<StoredGhost> ghosts;
};

class ResultsCatalogue {
 public:
  /// The references outlive it.
  ResultsCatalogue(SessionIndex& index, const Viewer& viewer) : index_(&index), viewer_(&viewer) {}

  // These two fail only soon after a start, while very many results are still to be read.
  Result<ResultsPage> list(const ResultsFilter& filter, std::size_t offset, std::size_t limit);
  /// `driver` is a key in hex, or a part of any name that a key has had. Empty is every driver.
  Result<FilterChoices> choices(std::string_view driver);

  std::optional<ListedResult> find(const std::string& id) const;
  SessionFiles files_of(const std::string& id) const;

  /// This session and those that belong with it, the oldest first; see docs/results.md. It goes by
  /// their order alone, which is all that is stored outside a championship.
  std::vector<ListedResult> weekend_of(const std::string& id) const;

 private:
  bool shows(const StoredSession& session) const;
  ListedResult listed(const StoredSession& session) const;
  Status await_listings();

  SessionIndex* index_;
  const Viewer* viewer_;
};

}  // namespace chicane
