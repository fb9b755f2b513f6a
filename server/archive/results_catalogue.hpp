// Finds stored results. It shows each viewer only those that the viewer may read, and counts no
// others.
#pragma once

#include "server/archive/session_files.hpp"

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

struct PageRange {
  std::size_t offset = 0;
  std::size_t limit = 0;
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
  std::size_t total_drivers = 0;
  std::vector<FoundDriver> drivers;  // The one who drove last comes first.
};

/// A key, or else a part of any name that a key has had. An empty part is every driver.
struct DriverSearch {
  std::optional<PublicKey> key;
  std::string folded_part;
};

/// Nothing if no driver could match.
std::optional<DriverSearch> read_driver_search(std::string_view text);

/// The sessions that a room stored before and after one, the nearest first.
struct WeekendNeighbours {
  /// On each side. A race can be stopped over and over.
  static constexpr std::size_t most = 12;

  std::vector<ListedResult> earlier;
  std::vector<ListedResult> later;
};

/// Every error is one that passes, and that anybody may be shown.
class ResultsCatalogue {
 public:
  virtual ~ResultsCatalogue() = default;

  virtual Result<ResultsPage> list(const ResultsFilter& filter, PageRange range) = 0;
  /// `driver` is for `read_driver_search`. It and the range apply only to the drivers.
  virtual Result<FilterChoices> choices(std::string_view driver, PageRange range) = 0;

  // These find nothing of a session that is still running.
  virtual Result<std::optional<ListedResult>> find(const std::string& id) = 0;
  virtual Result<SessionFiles> files_of(const std::string& id) = 0;
  virtual Result<WeekendNeighbours> neighbours_of(const std::string& id) = 0;

  /// This session and those that belong with it, the oldest first; see docs/results.md. It goes by
  /// their order alone, which is all that is stored outside a championship.
  Result<std::vector<ListedResult>> weekend_of(const std::string& id);
};

}  // namespace chicane
