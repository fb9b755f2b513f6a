// The leaderboard, as the rest of the server sees it. It does all its work on threads of its own.
// docs/leaderboard.md has the rules.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/database/store.hpp"
#include "server/registry/room_registry.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

struct Bans;
class Metrics;
class StorageBudget;

struct UploadLimits {
  std::size_t max_bytes = std::size_t{2} << 20U;
  double max_duration_s = 2400;
  // For each address.
  std::int64_t per_minute = 30;
  std::int64_t burst = 120;
  std::int64_t bytes_per_day = std::int64_t{32} << 20U;  // Of the ghosts that are accepted.
  /// Of all the uploads that the database holds. Live laps neither count nor are refused.
  std::int64_t max_stored_bytes = std::int64_t{4} << 30U;
};

struct Upload {
  Bytes file;
  Address from;
  Viewer uploader;
};

enum class UploadVerdict : std::uint8_t {
  entered,
  entered_before,
  malformed,
  forbidden,
  invalid,  // For no board of this server, or not a true lap.
  too_long,
  over_quota,
  disk_full,
  conflicts,  // With what the board holds.
  not_yet,
};

struct UploadOutcome {
  UploadVerdict verdict = UploadVerdict::entered;
  std::string reason;  // For a refusal.
  std::optional<BoardEntry> entry;
};

/// A lap that this server simulated.
struct LiveLap {
  Ghost ghost;
  Signer signer;
  std::string lock;  // Of its room.
};

struct SafeLap {
  Digest id{};
  std::size_t bytes = 0;
};

/// Why a job was not done. The database's own error names hosts and files, so only the log has it.
enum class JobFailure : std::uint8_t { too_many_waiting, stopping, database_down };

struct DatabaseJob {
  /// An error is the database's.
  std::function<Status(Store&)> run;
  std::function<void(JobFailure)> on_failure;
};

struct LeaderboardSettings {
  /// Holds leaderboard.db and the spool.
  std::filesystem::path data_folder;
  /// It has passed `check_postgres_url`, or is empty for SQLite.
  std::string database_url;
  std::string server_name;
  PublicKey server_key{};
  /// As in `SharedDatabase`. It is empty for SQLite.
  std::string server_id;
  UploadLimits uploads;
  /// A database that takes longer over one statement is taken to be away.
  std::chrono::seconds database_timeout{5};
};

class Leaderboard {
 public:
  using OnSafe = std::function<void(const Result<SafeLap>&)>;
  template <class T>
  using OnAnswer = std::function<void(const Result<T>&)>;

  /// Fails for a database from a later version, or in the wrong encoding. One that is away is no
  /// error. The references must outlive the leaderboard.
  static Result<std::unique_ptr<Leaderboard>> open(const LeaderboardSettings& settings,
                                                   const RoomRegistry& rooms,
                                                   const StorageBudget& budget, Metrics& metrics);

  /// Calls every callback that is due, and leaves in the spool what the database will not take.
  ~Leaderboard();

  // Any thread may call the rest, and none of them waits. Callbacks run on another thread, except
  // that an error may come at once.

  /// `on_safe` is called once no crash can lose the lap; the board shows it a moment later. An
  /// error has already been logged. A lap that found the disk full is tried again all the same.
  void submit(LiveLap lap, OnSafe on_safe = {});

  // These two have a thread each, so that a flood of one kind holds up nothing else.
  void read(DatabaseJob job);
  void upload(Upload upload, std::function<void(const UploadOutcome&)> on_done,
              std::function<void(JobFailure)> on_failure);

  // A lap that is removed cannot be entered again, until it is readmitted.
  // The count is 0 if there was none.
  /// From every board, and frees the driver's names. The driver is a name, or a key in hex.
  void remove_driver(const std::string& driver, const OnAnswer<RemovedLaps>& on_done);
  void remove_lap(const std::string& ghost_id, const OnAnswer<RemovedLaps>& on_done);

  void readmit_lap(const std::string& ghost_id, const OnAnswer<bool>& on_done);

  void find_owner(const std::string& name, const OnAnswer<std::optional<PublicKey>>& on_done);
  /// Those who drove under the name in the sessions of a shared database.
  void find_past_drivers(const std::string& name, const OnAnswer<std::vector<PublicKey>>& on_done);

  /// Their uploads are refused from now on.
  void set_bans(const Bans& bans);
  bool is_banned(const Address& address) const;

  bool is_database_up() const;
  /// For another connection that keeps the server's enrolment up.
  const StoreSettings& database() const;
  /// Those that were submitted or are in the spool, and that the database lacks.
  std::size_t undelivered_laps() const;
  /// PostgreSQL may still lack some of leaderboard.db.
  bool is_importing() const;
  bool has_given_up_import() const;

  const UploadLimits& upload_limits() const;

 private:
  struct Parts;
  explicit Leaderboard(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace chicane
