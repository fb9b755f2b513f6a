// Takes the data folder's leaderboard.db into PostgreSQL, a few laps at a time. The database notes
// how far it has come, so it goes on after a crash, and is done once.
#pragma once

#include "server/database/imports.hpp"
#include "server/database/store.hpp"

namespace chicane {

/// For one thread at a time.
class FileImport {
 public:
  /// It has nothing to do for SQLite, or without a file.
  explicit FileImport(const StoreSettings& settings);

  // From any thread.
  bool is_due() const { return is_due_; }
  bool is_given_up() const { return is_given_up_; }

  /// Works for about this long. An error is the database's. One of the file's is logged, and ends
  /// the import until the server starts again.
  Status advance(Store& store, std::chrono::milliseconds time);

 private:
  Status step(Store& store);
  Status begin(Store& store);
  Status take_names(Store& store, LeaderboardFile& file, const std::string& after);
  Status take_laps(Store& store, LeaderboardFile& file);
  Status end();
  Status give_up(const Error& cause);

  std::filesystem::path path_;
  std::atomic<bool> is_due_;
  std::atomic<bool> is_given_up_ = false;
  std::optional<LeaderboardFile> file_;
  std::string id_;
  /// The last that was taken, while there are more.
  std::optional<std::string> last_name_;
  std::int64_t last_trace_ = 0;
};

}  // namespace chicane
