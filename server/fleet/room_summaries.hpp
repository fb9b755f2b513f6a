// The other servers' rooms as their lists show them. A summary is far larger than its room's row,
// so only those of the page that somebody asks for are read.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/fleet/directory.hpp"

namespace chicane {

struct RoomSummary {
  /// Null if the room has gone, or the database is away and it has never been read.
  std::shared_ptr<const nlohmann::ordered_json> json;
  /// When this was written, which may be later than the row that led to it.
  bool locked = true;
  Instant read_at = Instant::min();
};

/// For any thread. The directory stops before it goes.
class RoomSummaries {
 public:
  explicit RoomSummaries(Directory& directory) : directory_(&directory) {}

  /// By qualified name. They come in the same order.
  void read(std::vector<std::string> names, std::function<void(std::vector<RoomSummary>)> then);
  /// Forgets the rooms that are not among these.
  void keep_only(const std::shared_ptr<const DirectoryRows>& all);
  /// The qualified names of those that it knows to have this track or car.
  std::vector<std::string> with_content(const std::string& id) const;

 private:
  std::vector<RoomSummary> known(const std::vector<std::string>& names) const;
  void remember(const DirectoryRows& rows, Instant begun);

  Directory* directory_;
  mutable std::mutex mutex_;
  std::map<std::string, RoomSummary> summaries_;
  std::shared_ptr<const DirectoryRows> kept_;
};

}  // namespace chicane
