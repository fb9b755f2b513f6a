// What an archive holds, session by session, and where:
//
//   replays/ID.replay
//   results/ID/
//   ghosts/GHOST.ghost
//   sessions/ID.json    what only the server knows of the session: a `SessionRecord`
//   sessions/folder.id  the folder's own id, once it has met a shared database
//   running/ID.json     its `SessionNotes`, for as long as it could be resumed
//   running/ID.checkpoint
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/access/room_lock.hpp"
#include "server/archive/results_listing.hpp"
#include "server/base/durable_files.hpp"

namespace chicane {

struct ArchivePaths {
  std::filesystem::path data;

  std::filesystem::path replay(const std::string& id) const {
    return data / "replays" / (id + ".replay");
  }
  std::filesystem::path results(const std::string& id) const { return data / "results" / id; }
  std::filesystem::path ghost(const std::string& id) const {
    return data / "ghosts" / (id + ".ghost");
  }
  std::filesystem::path record(const std::string& id) const {
    return data / "sessions" / (id + ".json");
  }
  std::filesystem::path folder_id() const { return data / "sessions" / "folder.id"; }
  std::filesystem::path running() const { return data / "running"; }
  std::filesystem::path notes(const std::string& id) const { return running() / (id + ".json"); }
  std::filesystem::path checkpoint(const std::string& id) const {
    return running() / (id + ".checkpoint");
  }
};

/// The lap that a time trial's ghost holds.
struct GhostLap {
  std::string key;  // The driver's, in hex.
  std::int64_t lap_us = 0;
};

struct SessionRecord {
  std::string room;
  /// The room had a password at the time.
  bool locked = false;
  /// No remote driver took part.
  bool house = false;
  /// Nothing is left to do. Otherwise the next start examines the session; see recovery.hpp.
  bool filed = false;
  /// The order of writing, which a clock that is set back cannot upset.
  std::int64_t sequence = 0;
  std::vector<std::string> ghosts;
  std::map<std::string, GhostLap> ghost_laps;  // By the ghost's id.
};

/// Each has a limit of its own.
enum class SessionPart : std::uint8_t { replay, ghosts, results };

inline constexpr std::array session_parts{SessionPart::replay, SessionPart::ghosts,
                                          SessionPart::results};

/// Bytes of replays, bytes of ghosts, and the number of results.
struct PartAmounts {
  std::array<std::uint64_t, session_parts.size()> values{};

  std::uint64_t& operator[](SessionPart part) { return values[static_cast<std::size_t>(part)]; }
  std::uint64_t operator[](SessionPart part) const {
    return values[static_cast<std::size_t>(part)];
  }
  bool operator==(const PartAmounts&) const = default;
};

/// What deleting a session would cost. A copy is one that the shared database has too.
enum class SessionClass : std::uint8_t { house_copy, peoples_copy, house, peoples };

struct StoredSession {
  std::string id;
  SessionRecord record;
  /// It is still running, so it is not shown, measured or deleted.
  bool open = false;
  PartAmounts amounts;
  /// Of results that are whole, once `SessionIndex::read_listings` has come to them.
  std::optional<ResultsListing> listing;
  /// The shared database has said that it has it.
  bool is_delivered = false;

  SessionClass session_class() const;
  bool awaits_delivery() const { return record.filed && !open && !is_delivered; }
  bool is_shown_to(const Viewer& viewer) const {
    return !open && (!record.locked || viewer.may_read(record.room));
  }
};

/// They need not exist.
std::vector<std::filesystem::path> paths_of(const ArchivePaths& paths, const StoredSession& session,
                                            SessionPart part);

class SessionIndex {
 public:
  using InOrder = std::map<std::pair<std::int64_t, std::string>, StoredSession>;

  SessionIndex(ArchivePaths paths, bool is_shared)
      : paths_(std::move(paths)), is_shared_(is_shared) {}

  const ArchivePaths& paths() const { return paths_; }

  /// Takes on what was there before the server started. A session that has no record, such as one
  /// from the first release, is locked if its room is, and counts as people's until it is filed.
  void take_stock(std::span<const std::string> rooms, std::span<const std::string> locked_rooms);

  /// The oldest first.
  const InOrder& sessions() const { return sessions_; }
  const StoredSession* find(const std::string& id) const;
  const PartAmounts& total(SessionClass of) const { return totals_[static_cast<std::size_t>(of)]; }
  /// Empty without a shared database.
  const std::set<InOrder::key_type>& undelivered() const { return undelivered_; }
  std::int64_t next_sequence() { return ++last_sequence_; }

  /// Do this before writing any of the session's files, so that none is ever without its lock.
  Status write_record(const std::string& id, const SessionRecord& record, Durability durability);

  /// Measures the session's files afresh. One that has none, and is not open, is forgotten.
  void update(std::string id, SessionRecord record, bool open);
  /// It also measures the files afresh.
  void set_delivered(const std::string& id, bool is_delivered);

  /// Reads those that are missing, for at most about this long. True if none is left.
  bool read_listings(std::chrono::milliseconds patience);

  Status remove(const std::string& id, std::span<const SessionPart> parts = session_parts);

 private:
  void enter(StoredSession session);
  void forget(const std::string& id);

  ArchivePaths paths_;
  bool is_shared_;
  InOrder sessions_;
  std::map<std::string, std::int64_t> sequences_;  // By id.
  ListingReader listing_reader_;
  std::set<InOrder::key_type> unlisted_;
  std::set<InOrder::key_type> undelivered_;
  std::array<PartAmounts, 4> totals_;  // By `SessionClass`.
  std::int64_t last_sequence_ = 0;
};

}  // namespace chicane
