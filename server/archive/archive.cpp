#include "server/archive/archive.hpp"

#include <future>

#include <spdlog/spdlog.h>

#include "server/archive/archive_files.hpp"
#include "server/archive/sharing/session_sharing.hpp"
#include "server/base/worker.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_waiting_sessions = 1000;
constexpr std::size_t max_waiting_interims = 64;
constexpr std::size_t max_waiting_checkpoints = 64;
constexpr std::size_t max_waiting_questions = 1024;
/// How long unfiled sessions may hold up the archive's first answers.
constexpr std::chrono::seconds first_examinations{3};

Error disk_is_behind() {
  return fail("the disk does not keep up");
}

}  // namespace

struct Archive::Parts {
  Parts(const ArchiveSettings& given, StorageBudget& budget, Metrics& instruments)
      : settings(given),
        metrics(&instruments),
        ids(given.folder, given.database != nullptr ? given.database->server_id : ""),
        files(given, ids, budget, instruments),
        spool(files, worker),
        frame_bytes{given.max_queued_bytes} {}

  // The threads that give the worker jobs stop before it, and after it has saved what it was given.
  ~Parts() {
    examiner = {};
    spool.ask([](const SessionSpool& /*spool*/) {});
    sharing.reset();
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  /// On the archive's thread.
  void save(SessionToSave ended, std::function<void(const SavedSession&)> done) {
    const SavedSession saved = files.save(std::move(ended));
    if (done) {
      done(saved);
    }
    if (sharing) {
      spool.hold_for_delivery(saved.id, std::make_shared<decltype(done)>(std::move(done)));
      sharing->wake();
    }
  }

  void tend() {
    files.tend(worker.is_stopping());
    if (settings.database != nullptr) {
      spool.tend();
    }
  }

  /// On the archive's thread. Questions wait meanwhile, so their answers are right from the start.
  void take_stock() {
    const auto deadline = std::chrono::steady_clock::now() + first_examinations;
    const auto is_late = [&] { return std::chrono::steady_clock::now() > deadline; };
    std::vector<StoredSession> left;
    for (StoredSession& session : files.take_stock()) {
      const RecoveredSession recovered = is_late() ? RecoveredSession() : examine(session, is_late);
      if (is_late()) {
        left.push_back(std::move(session));
      } else {
        files.file(session.id, recovered);
      }
    }
    unexamined.set_value(std::move(left));
  }

  void examine_the_rest(const std::stop_token& stop) {
    const auto is_stopping = [&] { return stop.stop_requested(); };
    const std::vector<StoredSession> left = unexamined.get_future().get();
    if (!left.empty()) {
      spdlog::info("examining {} stored sessions in the background", left.size());
    }
    for (const StoredSession& session : left) {
      const RecoveredSession recovered = examine(session, is_stopping);
      if (is_stopping()) {
        return;
      }
      // It waits its turn, so that findings cannot pile up.
      const auto filing =
          std::make_shared<std::packaged_task<void()>>([&] { files.file(session.id, recovered); });
      const std::future<void> filed = filing->get_future();
      worker.post(starts, 0, [filing] { (*filing)(); });
      filed.wait();
    }
  }

  RecoveredSession examine(const StoredSession& session,
                           const std::function<bool()>& is_cancelled) const {
    return examine_session({settings.folder}, session, settings.is_house_driver, is_cancelled);
  }

  const ArchiveSettings settings;
  Metrics* metrics;
  IdSource ids;
  ArchiveFiles files;
  SessionSpool spool;
  /// Given to `Archive::save`, and not yet known to the spool.
  std::atomic<std::size_t> saving = 0;
  std::promise<std::vector<StoredSession>> unexamined;
  Worker::Allowance frame_bytes;
  Worker::Allowance starts{max_waiting_sessions};
  Worker::Allowance sessions{max_waiting_sessions};
  Worker::Allowance interims{max_waiting_interims};
  Worker::Allowance checkpoints{max_waiting_checkpoints};
  Worker::Allowance questions{max_waiting_questions};
  Worker worker{[this] { tend(); }};
  std::unique_ptr<SessionSharing> sharing;  // Or null.
  std::jthread examiner;
};

ReplayRecording::ReplayRecording(Archive& archive, std::shared_ptr<ArchivedReplay> replay)
    : archive_(&archive), replay_(std::move(replay)) {}

ReplayRecording& ReplayRecording::operator=(ReplayRecording&& other) noexcept {
  ReplayRecording taken(std::move(other));
  std::swap(archive_, taken.archive_);
  std::swap(replay_, taken.replay_);
  std::swap(recorder_, taken.recorder_);
  return *this;
}

ReplayRecording::~ReplayRecording() {
  if (replay_) {
    Archive::Parts& parts = *archive_->parts_;
    parts.worker.post(parts.starts, 0,
                      [&parts, replay = std::move(replay_)] { parts.files.drop(*replay); });
  }
}

const std::string& ReplayRecording::id() const {
  return replay_->id;
}

std::shared_ptr<const ReplayProgress> ReplayRecording::progress() const {
  return replay_->progress;
}

void ReplayRecording::introduce(const Identity& driver) {
  if (replay_ && !replay_->given_up) {
    hand_in(recorder_.introduce(driver));
  }
}

void ReplayRecording::record(const World& world, const Frame& frame, std::uint64_t hash) {
  if (replay_ && !replay_->given_up) {
    hand_in(recorder_.record(world, frame, hash));
  }
}

void ReplayRecording::note(const SessionNotes& notes) {
  replay_->has_notes = replay_->has_notes || notes.is_worth_resuming();
  if (!replay_->has_notes || replay_->given_up) {
    return;
  }
  Archive::Parts& parts = *archive_->parts_;
  Bytes preview = recorder_.preview_chunk();
  const std::size_t bytes =
      sizeof notes + notes.holders.size() * sizeof(SeatHolder) + preview.size();
  auto write = [&parts, replay = replay_, notes, chunk = std::move(preview)] {
    parts.files.note(*replay, notes, chunk);
  };
  if (!parts.worker.post(parts.frame_bytes, bytes, std::move(write))) {
    replay_->give_up(disk_is_behind());
  }
}

// One that finds no room is soon overtaken by the next.
void ReplayRecording::checkpoint(const Heat& heat, const Scorer& scorer, std::size_t resumes) {
  Archive::Parts& parts = *archive_->parts_;
  parts.worker.post(
      parts.checkpoints, 1,
      [&parts, replay = replay_,
       taken = SessionCheckpoint{scorer, heat.tick(), heat.save(), resumes}]() mutable {
        parts.files.save_checkpoint(*replay, taken);
      });
}

bool ReplayRecording::is_given_up() const {
  return replay_->given_up;
}

void ReplayRecording::hand_in(const Status& recorded) {
  if (!recorded) {
    replay_->give_up(recorded.error());
    return;
  }
  std::vector<CutRecord> records = recorder_.take();
  if (records.empty()) {
    return;
  }
  constexpr std::size_t upkeep_bytes = 256;  // Of a job, besides its records.
  std::size_t bytes = upkeep_bytes;
  for (const CutRecord& record : records) {
    bytes += record.plain.size();
  }
  Archive::Parts& parts = *archive_->parts_;
  auto write = [&parts, replay = replay_, cut = std::move(records)] {
    parts.files.append(*replay, cut);
  };
  if (!parts.worker.post(parts.frame_bytes, bytes, std::move(write))) {
    replay_->give_up(disk_is_behind());
  }
}

Archive::Archive(const ArchiveSettings& settings, StorageBudget& budget, Metrics& metrics)
    : parts_(std::make_unique<Parts>(settings, budget, metrics)) {
  Parts& parts = *parts_;
  parts.worker.post(parts.starts, 0, [&parts] { parts.take_stock(); });
  if (settings.database != nullptr) {
    parts.sharing = std::make_unique<SessionSharing>(parts.settings, parts.spool);
  }
  parts.examiner =
      std::jthread([&parts](const std::stop_token& stop) { parts.examine_the_rest(stop); });
}

Archive::~Archive() = default;

ReplayRecording Archive::start(HostRoom room, Scene scene, RaceSettings race, Signer signer) {
  const auto replay = std::make_shared<ArchivedReplay>();
  replay->id = parts_->ids.fresh_id(room.name);
  replay->room = std::move(room);
  replay->write_errors = parts_->metrics->write_errors;
  auto begin = [&files = parts_->files, replay, race, stage = std::move(scene),
                author = std::move(signer)] { files.begin(*replay, stage, race, author); };
  if (!parts_->worker.post(parts_->starts, 1, std::move(begin))) {
    replay->give_up(disk_is_behind());
  }
  return {*this, replay};
}

ReplayRecording Archive::resume(HostRoom room, ReopenedReplay reopened) {
  const auto replay = std::make_shared<ArchivedReplay>();
  replay->id = std::move(reopened.id);
  replay->room = std::move(room);
  replay->write_errors = parts_->metrics->write_errors;
  replay->has_notes = true;
  replay->stream = std::move(reopened.stream);
  parts_->worker.post(parts_->starts, 0,
                      [&files = parts_->files, replay] { files.go_on(*replay); });
  ReplayRecording recording(*this, replay);
  recording.recorder_ = std::move(reopened.recorder);
  return recording;
}

void Archive::save(EndedSession session, const std::function<void(const SavedSession&)>& done) {
  std::optional<ReplayRecording>& recording = session.recording;
  if (recording && recording->replay_ && !recording->replay_->given_up) {
    recording->recorder_.finish();
    recording->hand_in({});
  }
  const std::string room = session.room.name;
  SessionToSave session_to_save{
      std::move(session.room),    archive_now(),
      std::move(session.results), recording ? std::exchange(recording->replay_, nullptr) : nullptr,
      std::move(session.ghosts),  std::move(session.signer),
      session.keeps_results,      session.house};
  // It ends with the job, whether that runs, throws or is refused.
  ++parts_->saving;
  const std::shared_ptr<void> counted(nullptr, [&saving = parts_->saving](void*) { --saving; });
  auto store = [&parts = *parts_, ended = std::move(session_to_save), done, counted]() mutable {
    parts.save(std::move(ended), done);
  };
  if (!parts_->worker.post(parts_->sessions, 1, std::move(store))) {
    parts_->metrics->write_errors.add();
    spdlog::error("session of room {} not saved: {}", printable(room), disk_is_behind().message);
    if (done) {
      done({});
    }
  }
}

// One that finds no room is soon overtaken by the next.
void Archive::save_interim(HostRoom room, Results results) {
  parts_->worker.post(parts_->interims, 1,
                      [&files = parts_->files, host = std::move(room),
                       so_far = std::move(results)] { files.save_interim(host, so_far); });
}

std::size_t Archive::misfiled() const {
  return parts_->files.misfiled();
}

std::size_t Archive::undelivered() const {
  // In this order, a session that passes from the one to the other is not missed.
  const std::size_t saving = parts_->saving;
  return parts_->sharing ? saving + parts_->spool.waiting() : 0;
}

bool Archive::browse(Viewer viewer, std::function<void(ResultsCatalogue&)> answer) {
  if (parts_->sharing) {
    return parts_->sharing->browse(std::move(viewer), std::move(answer));
  }
  return parts_->worker.post(
      parts_->questions, 1,
      [&files = parts_->files, who = std::move(viewer), reply = std::move(answer)] {
        FolderCatalogue catalogue = files.catalogue_for(who);
        reply(catalogue);
      });
}

bool Archive::read(std::string id, std::function<void(const Result<StoredResults>&)> answer) {
  if (parts_->sharing) {
    return parts_->sharing->read(std::move(id), std::move(answer));
  }
  return parts_->worker.post(parts_->questions, 1,
                             [&files = parts_->files, asked = std::move(id),
                              reply = std::move(answer)] { reply(files.read(asked)); });
}

void Archive::amend(std::string id, std::function<void(const Status&)> answer) {
  if (parts_->sharing) {
    parts_->sharing->amend(std::move(id), std::move(answer));
    return;
  }
  parts_->worker.post(parts_->questions, 0,
                      [&files = parts_->files, asked = std::move(id), reply = std::move(answer)] {
                        reply(files.amend(asked));
                      });
}

bool Archive::remove(std::string id, std::function<void(const Status&)> answer) {
  if (parts_->sharing) {
    return parts_->sharing->remove(std::move(id), std::move(answer));
  }
  return parts_->worker.post(parts_->questions, 1,
                             [&files = parts_->files, asked = std::move(id),
                              reply = std::move(answer)] { reply(files.remove(asked)); });
}

}  // namespace chicane
