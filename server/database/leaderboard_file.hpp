// A leaderboard.db of any version, read for another database. It is migrated in a transaction that
// is never committed, so the file stays as it was.
#pragma once

#include "server/access/known_locks.hpp"
#include "server/database/changes.hpp"
#include "server/database/hosted_boards.hpp"

namespace chicane {

struct OwnedName {
  std::string folded;
  std::string driver;
};

/// A lap, or what is left of one that an admin removed.
struct FiledLap {
  std::int64_t trace = 0;  // They count up.
  std::string ghost_id;
  /// Empty for a lap of the first release that has not been examined.
  std::string inputs;
  std::vector<std::pair<std::int64_t, std::int64_t>> probes;  // Each is a digest and a tick.

  /// There is none if it was removed. It has no `driven`, `live` or `lock`.
  std::optional<ProvedLap> lap;
  std::int64_t ranking = 0;
  std::int64_t upload_bytes = 0;
  /// The readers of any of these may see it. With none, everybody may.
  std::vector<SharedLock> locks;
  /// For a lap that has not been examined: whether its driver had a better one.
  std::optional<bool> is_beaten;
};

/// Each error is the file's.
class LeaderboardFile {
 public:
  static Result<LeaderboardFile> open(const std::filesystem::path& file);

  /// The same for a copy of the file, and another once its laps have changed.
  Result<std::string> id();

  /// Before the rest. The server's rooms decide which laps of the first release are private.
  /// False if the file has such laps, and the server no rooms.
  Result<bool> migrate(HostedBoards hosted);

  Result<std::vector<Witness>> witnesses();
  /// Some of those that sort after this one.
  Result<std::vector<OwnedName>> names_after(const std::string& folded);
  /// A few of those after this trace, in order.
  Result<std::vector<FiledLap>> laps_after(std::int64_t trace);

 private:
  explicit LeaderboardFile(std::unique_ptr<SqlConnection> connection)
      : connection_(std::move(connection)), sql_(*connection_) {}

  template <class T>
  Result<T> checked(T value) const {
    return sql_.status() ? Result<T>(std::move(value)) : sql_.status().error();
  }

  void read_lap(FiledLap& filed);

  std::unique_ptr<SqlConnection> connection_;
  Transaction sql_;
};

}  // namespace chicane
