#include "server/archive/archive_files.hpp"

#include <ranges>

#include <spdlog/spdlog.h>

#include "server/archive/notes_file.hpp"
#include "server/archive/results_folder.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

/// They wait in memory, each with its results and what is unwritten of its replay.
constexpr std::size_t max_unsaved_sessions = 256;
constexpr std::uint64_t disk_block_bytes = 4096;
/// Of each second after a start, until all stored results have been read.
constexpr std::chrono::milliseconds listing_slice{300};

/// Stepped sessions can end faster than a disk flushes them, and their seed repeats them.
Durability durability_of(const Signer& signer) {
  return signer.live ? Durability::flushed : Durability::cached;
}

/// Of a file, or of a folder of files, in whole blocks.
std::uint64_t disk_bytes_of(const fs::path& path) {
  std::uint64_t bytes = disk_block_bytes;
  std::error_code other_kind;
  for (fs::directory_iterator next(path, other_kind), end; next != end;
       next.increment(other_kind)) {
    bytes += disk_bytes_of(next->path());
  }
  const std::uint64_t size = fs::file_size(path, other_kind);
  return bytes + (other_kind ? 0 : size - size % disk_block_bytes);
}

}  // namespace

Error no_stored_results(std::string_view id) {
  return fail("there are no results {}; /api/v1/results lists them", excerpt(id));
}

Error no_stored_session(std::string_view id) {
  return fail("there is no stored session {}; /api/v1/results lists them", excerpt(id));
}

void ArchivedReplay::give_up(const Error& reason) {
  if (!given_up.exchange(true)) {
    write_errors.add();
    spdlog::error("replay of room {} not saved: {}", printable(room.name),
                  printable(reason.message));
  }
}

// The first look at the disk comes before any room can start a session.
ArchiveFiles::ArchiveFiles(const ArchiveSettings& settings, IdSource& ids, StorageBudget& budget,
                           Metrics& metrics)
    : settings_(settings),
      ids_(&ids),
      metrics_(&metrics),
      index_({settings.folder}, settings.database != nullptr),
      retention_(settings.limits, index_, budget, metrics) {
  retention_.wait_for_deliveries(settings.database != nullptr);
  retention_.watch_disk();
}

void ArchiveFiles::report(std::string_view what, const Error& error) const {
  metrics_->write_errors.add();
  spdlog::error("{}: {}", what, printable(error.message));
}

std::vector<StoredSession> ArchiveFiles::take_stock() {
  index_.take_stock(settings_.rooms, settings_.locked_rooms);
  has_stock_ = true;
  for (const std::string& id : settings_.resumed) {
    if (const StoredSession* session = index_.find(id)) {
      index_.update(id, session->record, true);
    }
  }
  std::vector<StoredSession> unfiled;
  for (const auto& [order, session] : index_.sessions() | std::views::reverse) {
    if (!session.record.filed && !session.open) {
      unfiled.push_back(session);
      unexamined_.insert(session.id);
    }
  }
  return unfiled;
}

void ArchiveFiles::file(const std::string& id, const RecoveredSession& recovered) {
  unexamined_.erase(id);
  const StoredSession* session = index_.find(id);
  if (session == nullptr) {
    return;
  }
  const fs::path folder = index_.paths().results(id);
  const bool had_results = session->amounts[SessionPart::results] > 0;
  Status status;
  if (recovered.results) {
    const StoredResults facts{*recovered.results, recovered.origin};
    status = had_results
                 ? correct_results(folder, facts, settings_.decisions_on(id))
                 : write_results(folder, facts, settings_.decisions_on(id), Durability::flushed);
  }
  SessionRecord record = session->record;
  record.house = recovered.house;
  record.filed = true;
  if (status = status ? index_.write_record(id, record, Durability::cached) : status; !status) {
    record.filed = false;
    ++misfiled_;
    report(fmt::format("session {} will be filed at the next start", id), status.error());
  } else if (recovered.fault) {
    spdlog::warn("session {} stays as it is: {}", id, printable(recovered.fault->message));
  } else if (recovered.results && had_results) {
    spdlog::info("corrected the results of session {}, whose order {}; the originals are in {}", id,
                 recovered.is_reordered ? "has changed" : "is the same",
                 printable((folder / "original").string()));
  } else if (recovered.results || (had_results && record.sequence > 0)) {
    spdlog::warn("session {} was cut off by a crash; its results so far are filed", id);
  }
  index_.update(id, std::move(record), false);
}

void ArchiveFiles::begin(ArchivedReplay& replay, const Scene& scene, RaceSettings race,
                         const Signer& signer) {
  replay.record = {
      .room = replay.room.name, .locked = replay.room.locked, .sequence = index_.next_sequence()};
  replay.durability = durability_of(signer);
  replay.stream.emplace(index_.paths().replay(replay.id), scene, race, signer);
  append(replay, {});
}

void ArchiveFiles::go_on(ArchivedReplay& replay) {
  const StoredSession* session = index_.find(replay.id);
  const bool was_locked = session != nullptr && session->record.locked;
  replay.record = {.room = replay.room.name,
                   .locked = replay.room.locked || was_locked,
                   .sequence = index_.next_sequence()};
  replay.durability = Durability::flushed;
  append(replay, {});
}

void ArchiveFiles::note(ArchivedReplay& replay, const SessionNotes& notes, ByteView preview) {
  if (!replay.stream) {
    return;
  }
  Status written = write_notes(index_.paths(), replay.id, notes);
  if (written && replay.has_record && !preview.empty()) {
    written = replay.stream->write_preview(preview);
  }
  // A replay that is behind has said so already.
  if (!written && !replay.is_behind) {
    report(fmt::format("session {} may not survive a crash", replay.id), written.error());
  }
}

// A failure is not logged: it only makes a resume slower.
void ArchiveFiles::save_checkpoint(const ArchivedReplay& replay, SessionCheckpoint& checkpoint) {
  if (replay.stream && !replay.is_behind) {
    std::ignore = write_checkpoint(index_.paths().checkpoint(replay.id), checkpoint);
  }
}

Status ArchiveFiles::write_replay(ArchivedReplay& replay) {
  if (!replay.has_record) {
    CHICANE_TRY(index_.write_record(replay.id, replay.record, replay.durability));
    replay.has_record = true;
  }
  Status written = replay.stream->write();
  replay.progress->locked = replay.record.locked;
  replay.progress->bytes = replay.stream->written_bytes();
  return written;
}

void ArchiveFiles::append(ArchivedReplay& replay, std::span<const CutRecord> records) {
  if (!replay.stream) {
    return;
  }
  replay.stream->add(records);
  const Status written = write_replay(replay);
  if (!std::exchange(replay.is_behind, !written) && !written) {
    report(fmt::format("replay of room {} waits for the disk", printable(replay.room.name)),
           written.error());
  }
  if (!written && replay.stream->unwritten_bytes() > settings_.max_queued_bytes) {
    replay.give_up(written.error());
    drop(replay);
  }
}

void ArchiveFiles::drop(ArchivedReplay& replay) {
  replay.stream.reset();
  const bool is_resumable = replay.has_notes && !replay.given_up;
  if (!is_resumable) {
    remove_notes(index_.paths(), replay.id);
  }
  index_.update(replay.id, replay.record, is_resumable);
}

SavedSession ArchiveFiles::save(SessionToSave session) {
  const std::string room = session.room.name;
  Filing filing{.session = std::move(session)};
  SessionToSave& ended = filing.session;
  filing.saved.id = ended.replay ? ended.replay->id : ids_->fresh_id(room);
  filing.record = {.room = room,
                   .locked = ended.room.locked || (ended.replay && ended.replay->record.locked),
                   .house = ended.house,
                   .sequence = index_.next_sequence()};
  for (const Ghost& ghost : ended.ghosts) {
    const std::string id = ids_->fresh_id(ghost.claim.driver.name);
    filing.record.ghosts.push_back(id);
    filing.record.ghost_laps[id] = {format_hex(ghost.claim.driver.key), ghost.claim.lap_us};
  }
  if (ended.replay) {
    ended.replay->record = filing.record;
    ended.replay->has_notes = false;
    if (ended.replay->given_up) {
      drop(*std::exchange(ended.replay, nullptr));
    } else {
      ended.replay->stream->finish();
    }
  }

  if (auto interim = interims_.extract(room)) {
    filing.interim = std::move(interim.mapped());
  }

  const std::vector<Error> errors = store(filing);
  remove_notes(index_.paths(), filing.saved.id);
  for (const Error& error : errors) {
    report(fmt::format("session {} not saved{}", filing.saved.id, ended.house ? "" : " yet"),
           error);
  }
  const SavedSession saved = filing.saved;
  if (errors.empty()) {
    return saved;
  }
  if (!ended.house && unsaved_.size() < max_unsaved_sessions) {
    unsaved_.push_back(std::move(filing));
  } else if (ended.replay && !saved.replay) {
    drop(*ended.replay);
  }
  return saved;
}

std::vector<Error> ArchiveFiles::store(Filing& filing) {
  const std::string& id = filing.saved.id;
  const Durability durability = durability_of(filing.session.signer);
  if (const Status recorded = index_.write_record(id, filing.record, durability); !recorded) {
    return {recorded.error()};
  }
  std::vector<Error> errors;
  for (const Status& stored : {store_replay(filing), store_results(filing), store_ghosts(filing)}) {
    if (!stored) {
      errors.push_back(stored.error());
    }
  }
  // If this write fails, the next start examines the session, and finds it whole.
  filing.record.filed = errors.empty();
  if (filing.record.filed) {
    std::ignore = index_.write_record(id, filing.record, durability);
    std::ignore = index_.remove(filing.interim);
  }
  index_.update(id, filing.record, false);
  apply_limits();
  return errors;
}

Status ArchiveFiles::store_replay(Filing& filing) {
  if (!filing.session.replay || filing.saved.replay) {
    return {};
  }
  ArchivedReplay& replay = *filing.session.replay;
  const fs::path file = index_.paths().replay(filing.saved.id);
  CHICANE_TRY(write_replay(replay));
  if (replay.durability == Durability::flushed) {
    CHICANE_TRY(flush_to_disk(file));
    CHICANE_TRY(flush_to_disk(file.parent_path()));
  }
  replay.stream.reset();
  filing.saved.replay = file;
  filing.saved.disk_bytes += disk_bytes_of(file);
  return {};
}

Status ArchiveFiles::store_results(Filing& filing) {
  const SessionToSave& session = filing.session;
  if (!session.keeps_results || filing.saved.results) {
    return {};
  }
  const fs::path folder = index_.paths().results(filing.saved.id);
  const ResultsOrigin origin{filing.saved.id, session.room.name,
                             format_utc(session.ended.time_since_epoch())};
  Status status = write_results(folder, {session.results, origin},
                                settings_.decisions_on(origin.id), durability_of(session.signer));
  if (status) {
    filing.saved.results = folder / results_file;
    filing.saved.disk_bytes += disk_bytes_of(folder);
  }
  return status;
}

Status ArchiveFiles::store_ghosts(Filing& filing) {
  const SessionToSave& session = filing.session;
  for (std::size_t next = filing.saved.ghosts.size(); next < session.ghosts.size(); ++next) {
    const fs::path file = index_.paths().ghost(filing.record.ghosts[next]);
    CHICANE_TRY(write_in_folder(file, seal_ghost(session.ghosts[next], session.signer),
                                durability_of(session.signer)));
    filing.saved.ghosts.push_back(file);
    filing.saved.disk_bytes += disk_bytes_of(file);
  }
  return {};
}

// A failure is not logged: the session goes on, and its real results are yet to come.
void ArchiveFiles::save_interim(const HostRoom& room, const Results& results) {
  const ArchiveTime now = archive_now();
  const std::string id = ids_->fresh_id(room.name);
  const SessionRecord record{
      .room = room.name, .locked = room.locked, .sequence = index_.next_sequence()};
  const bool written = index_.write_record(id, record, Durability::cached) &&
                       write_results(index_.paths().results(id),
                                     {results, {id, room.name, format_utc(now.time_since_epoch())}},
                                     {}, Durability::flushed);
  index_.update(id, record, written);
  if (written) {
    std::ignore = index_.remove(std::exchange(interims_[room.name], id));
  }
}

void ArchiveFiles::apply_limits() {
  if (unexamined_.empty()) {
    retention_.apply_limits();
  }
}

void ArchiveFiles::tend(bool is_last) {
  const auto now = std::chrono::steady_clock::now();
  if (!has_stock_ || (now < next_tending_ && !is_last)) {
    return;
  }
  next_tending_ = now + std::chrono::seconds(1);
  apply_limits();
  retention_.watch_disk();
  index_.read_listings(is_last ? std::chrono::milliseconds(0) : listing_slice);
  for (const std::string& id : std::exchange(unamended_, {})) {
    std::ignore = amend(id);
  }
  std::erase_if(unsaved_, [&](Filing& filing) {
    const std::vector<Error> errors = store(filing);
    if (errors.empty()) {
      spdlog::info("session {} is saved", filing.saved.id);
    } else if (is_last) {
      report(fmt::format("session {} not saved", filing.saved.id), errors.front());
    }
    return errors.empty();
  });
}

std::size_t ArchiveFiles::unfiled_sessions() const {
  return has_stock_ ? unexamined_.size() + unsaved_.size() : 1;
}

Result<StoredResults> ArchiveFiles::read(const std::string& id) const {
  const StoredSession* session = index_.find(id);
  if (session == nullptr || session->open || session->amounts[SessionPart::results] == 0) {
    return no_stored_results(id);
  }
  return read_facts(index_.paths().results(id));
}

Status ArchiveFiles::amend(const std::string& id) {
  const StoredSession* session = index_.find(id);
  if (session == nullptr || session->amounts[SessionPart::results] == 0) {
    return {};
  }
  Status status = amend_results(index_.paths().results(id), settings_.decisions_on(id));
  if (!status && read(id)) {
    unamended_.insert(id);
  }
  return status;
}

Status ArchiveFiles::remove(const std::string& id) {
  const StoredSession* session = index_.find(id);
  if (session == nullptr || session->open) {
    return no_stored_session(id);
  }
  std::erase_if(unsaved_, [&](const Filing& filing) { return filing.saved.id == id; });
  return index_.remove(id);
}

}  // namespace chicane
