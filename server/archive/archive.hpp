// The replays, results and ghosts in a server's data folder. Any thread may call it. All its disk
// work is on a thread of its own, so a slow or full disk never delays a tick; failures are logged.
// With a shared database it delivers each session there, and answers for those of all servers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/archive/reopening.hpp"
#include "server/archive/results_catalogue.hpp"
#include "server/archive/retention.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/formats/replay/session_recorder.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

struct SharedDatabase;

using DecisionsVisitor = std::function<void(const std::string& id, const std::vector<Decision>&)>;

struct ArchiveSettings {
  std::filesystem::path folder;
  RetentionLimits limits;
  /// Of frames that wait for the disk. A replay that finds no room is given up.
  std::size_t max_queued_bytes = std::size_t{64} << 20U;

  /// The ids of the sessions that will be resumed, and so must not be filed.
  std::set<std::string> resumed;

  // For the sessions that the archive finds there, and knows nothing of.
  std::vector<std::string> rooms;
  std::vector<std::string> locked_rooms;
  std::function<bool(const Identity& driver)> is_house_driver = [](const Identity&) {
    return false;
  };

  /// Asked on the archive's threads, whenever they write a session's results.
  std::function<std::vector<Decision>(const std::string& id)> decisions_on =
      [](const std::string&) { return std::vector<Decision>(); };

  /// Or null. It outlives the archive.
  const SharedDatabase* database = nullptr;
  /// Goes through the sessions that have decisions. With a database, the archive amends one
  /// whenever they change, whichever server took them.
  std::function<void(const DecisionsVisitor&)> visit_decisions = [](const DecisionsVisitor&) {};
};

/// The room that a session is run in.
struct HostRoom {
  std::string name;
  bool locked = false;
};

class Archive;
struct ArchivedReplay;

/// A replay in the making. It belongs to one thread at a time, and must not outlive its archive.
/// `Archive::save` finishes it; one that is dropped stays incomplete, as after a crash.
class ReplayRecording {
 public:
  ReplayRecording(ReplayRecording&& other) noexcept = default;
  ReplayRecording& operator=(ReplayRecording&& other) noexcept;
  ~ReplayRecording();

  /// The session keeps it when it is saved.
  const std::string& id() const;
  std::shared_ptr<const ReplayProgress> progress() const;

  /// Names the driver of the next join event, before the frame that holds it is recorded.
  void introduce(const Identity& driver);
  /// Call after every step, with its frame and the chained hash.
  void record(const World& world, const Frame& frame, std::uint64_t hash);

  // So that the session can be resumed.
  /// Also writes the frames that wait for their chunk to fill.
  void note(const SessionNotes& notes);
  void checkpoint(const Heat& heat, const Scorer& scorer, std::size_t resumes);
  bool is_given_up() const;

 private:
  friend class Archive;
  ReplayRecording(Archive& archive, std::shared_ptr<ArchivedReplay> replay);
  void hand_in(const Status& recorded);

  Archive* archive_;
  std::shared_ptr<ArchivedReplay> replay_;
  SessionRecorder recorder_;
};

struct EndedSession {
  HostRoom room;
  Results results;
  std::optional<ReplayRecording> recording;
  std::vector<Ghost> ghosts;
  Signer signer;  // Of the ghosts.
  bool keeps_results = true;
  /// No remote driver took part.
  bool house = false;
};

/// What could not be stored at once is left out. For people's sessions it is tried again.
struct SavedSession {
  std::string id;                                // Empty if it was refused.
  std::optional<std::filesystem::path> results;  // The JSON; the CSV tables lie beside it.
  std::optional<std::filesystem::path> replay;
  std::vector<std::filesystem::path> ghosts;
  std::uint64_t disk_bytes = 0;
};

class Archive {
 public:
  /// It files what a crash left, and corrects what an earlier release got wrong. What does not fit
  /// in its first moments is done in the background. The references outlive the archive.
  Archive(const ArchiveSettings& settings, StorageBudget& budget, Metrics& metrics);
  /// Waits for all the work that it has been given, callbacks included.
  ~Archive();
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  /// For a world at tick 0, with every seat empty.
  ReplayRecording start(HostRoom room, Scene scene, RaceSettings race, Signer signer);
  /// For a session that the settings name as resumed.
  ReplayRecording resume(HostRoom room, ReopenedReplay reopened);

  /// Calls `done` once, on the archive's thread; or at once and with nothing, if a thousand
  /// sessions already wait for the disk. With a database it then keeps `done`, and so all that
  /// `done` holds, until the session is delivered: for 3 s at most, and not in an outage.
  void save(EndedSession session, const std::function<void(const SavedSession&)>& done);

  /// For a session that has no replay: what a crash would leave of it. It replaces what the room
  /// gave before, and goes when the room saves a session.
  void save_interim(HostRoom room, Results results);

  /// The sessions that a shared database may lack. It never waits.
  std::size_t undelivered() const;
  /// Those whose files could not be written, and that only the next start can deliver.
  std::size_t misfiled() const;

  // These answer on a thread of the archive. They return false, and never answer, if too many
  // questions wait already.
  bool browse(Viewer viewer, std::function<void(ResultsCatalogue&)> answer);
  /// The results before any decision, whoever may see them.
  bool read(std::string id, std::function<void(const Result<StoredResults>&)> answer);
  /// Brings a session's files up to date with its decisions, if it has been saved. After an error
  /// it keeps trying. It always finds room, since only an admin's decision brings one.
  void amend(std::string id, std::function<void(const Status&)> answer);
  /// Deletes a session's results, replay and ghost files, on every server.
  bool remove(std::string id, std::function<void(const Status&)> answer);

 private:
  friend class ReplayRecording;
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace chicane
