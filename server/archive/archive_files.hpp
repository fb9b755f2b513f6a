// The archive's work on the disk. Only its own thread comes here.
#pragma once

#include <atomic>
#include <list>
#include <set>
#include <span>

#include "server/archive/archive.hpp"
#include "server/archive/archive_names.hpp"
#include "server/archive/checkpoint_file.hpp"
#include "server/archive/folder_catalogue.hpp"
#include "server/archive/recovery.hpp"
#include "server/archive/replay_stream.hpp"

namespace chicane {

struct ArchivedReplay {
  std::string id;
  HostRoom room;
  MetricCounter write_errors;
  /// Either thread may set it, and the other then stops.
  std::atomic<bool> given_up = false;

  /// From the first notes that are worth resuming, until the session is saved.
  std::atomic<bool> has_notes = false;

  std::shared_ptr<ReplayProgress> progress = std::make_shared<ReplayProgress>();

  // Only for the archive's thread.
  SessionRecord record;
  Durability durability = Durability::cached;
  bool has_record = false;
  bool is_behind = false;
  std::optional<ReplayStream> stream;

  void give_up(const Error& reason);
};

/// An `EndedSession` on its way to the disk.
struct SessionToSave {
  HostRoom room;
  ArchiveTime ended;
  Results results;
  std::shared_ptr<ArchivedReplay> replay;  // Or null.
  std::vector<Ghost> ghosts;
  Signer signer;
  bool keeps_results = true;
  bool house = false;
};

Error no_stored_results(std::string_view id);
Error no_stored_session(std::string_view id);

class ArchiveFiles {
 public:
  /// The references outlive it.
  ArchiveFiles(const ArchiveSettings& settings, IdSource& ids, StorageBudget& budget,
               Metrics& metrics);

  /// Gives the sessions that must be examined, the newest first.
  std::vector<StoredSession> take_stock();
  void file(const std::string& id, const RecoveredSession& recovered);

  void begin(ArchivedReplay& replay, const Scene& scene, RaceSettings race, const Signer& signer);
  void append(ArchivedReplay& replay, std::span<const CutRecord> records);
  /// In place of `begin`, for a replay that has its stream.
  void go_on(ArchivedReplay& replay);
  /// `preview` is a chunk that is not full, or empty.
  void note(ArchivedReplay& replay, const SessionNotes& notes, ByteView preview);
  void save_checkpoint(const ArchivedReplay& replay, SessionCheckpoint& checkpoint);
  /// Leaves it as a crash would.
  void drop(ArchivedReplay& replay);
  SavedSession save(SessionToSave session);
  void save_interim(const HostRoom& room, const Results& results);

  /// Tries again what could not be written, and keeps to the limits. It does so once a second,
  /// however often it is called, and always the last time.
  void tend(bool is_last);

  SessionIndex& index() { return index_; }
  /// Those that are still to be examined, or to be written.
  std::size_t unfiled_sessions() const;
  void wait_for_deliveries(bool waits) { retention_.wait_for_deliveries(waits); }

  FolderCatalogue catalogue_for(const Viewer& viewer) { return {index_, viewer}; }
  Result<StoredResults> read(const std::string& id) const;
  Status amend(const std::string& id);
  Status remove(const std::string& id);

  /// The sessions that must wait for the next start to be filed. Any thread may ask.
  std::size_t misfiled() const { return misfiled_; }

 private:
  /// A session that is being stored. Each step is done once, however often it is tried.
  struct Filing {
    SessionToSave session;
    SessionRecord record;
    SavedSession saved;
    std::string interim;  // The id of the results that these replace, if any.
  };

  Status write_replay(ArchivedReplay& replay);
  /// Gives what is still not stored, and why.
  std::vector<Error> store(Filing& filing);
  Status store_replay(Filing& filing);
  Status store_results(Filing& filing);
  Status store_ghosts(Filing& filing);
  void apply_limits();
  void report(std::string_view what, const Error& error) const;

  ArchiveSettings settings_;
  IdSource* ids_;
  Metrics* metrics_;
  SessionIndex index_;
  Retention retention_;
  bool has_stock_ = false;
  std::atomic<std::size_t> misfiled_ = 0;
  std::set<std::string> unexamined_;
  std::list<Filing> unsaved_;
  std::set<std::string> unamended_;
  std::map<std::string, std::string> interims_;  // The id of each room's.
  std::chrono::steady_clock::time_point next_tending_;
};

}  // namespace chicane
