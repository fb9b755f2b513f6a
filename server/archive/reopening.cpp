#include "server/archive/reopening.hpp"

#include <algorithm>
#include <set>

#include <spdlog/spdlog.h>

#include "server/archive/archive_names.hpp"
#include "server/archive/checkpoint_file.hpp"
#include "server/archive/notes_file.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

Result<Replay> open_own_replay(const fs::path& file, const KeyPair& key) {
  Result<Replay> replay = open_replay_file(file);
  if (replay && (replay->header.kind() != "race" || replay->header.signer != key.public_key())) {
    return fail("its replay was begun with another server key");
  }
  return replay;
}

/// What follows is a torn record, or names a driver whose join was lost.
std::uint64_t end_of_frames(const Replay& replay) {
  return std::max({replay.content.end(), replay.last_chunk ? replay.last_chunk->end() : 0,
                   replay.seek_points.empty() ? 0 : replay.seek_points.back().record.end()});
}

/// Takes the player to the session's checkpoint if that fits the replay. If not, it is deleted, so
/// that it cannot be mistaken for one of the frames that are to come.
SessionCheckpoint skip_to_checkpoint(const fs::path& file, const Replay& replay, Player& player) {
  Result<SessionCheckpoint> checkpoint = read_checkpoint(file, replay.scene);
  const Status skipped =
      checkpoint ? player.skip_to(checkpoint->tick, checkpoint->heat) : checkpoint.error();
  if (skipped) {
    return *std::move(checkpoint);
  }
  if (std::error_code ignored; fs::remove(file, ignored)) {
    spdlog::warn("{} is of no use, so its session is simulated from the start: {}",
                 printable(file.string()), printable(skipped.error().message));
  }
  return {Scorer(replay.scene)};
}

Status check_holders(const SessionNotes& notes, const Scene& scene) {
  std::set<std::uint32_t> seats;
  for (const SeatHolder& holder : notes.holders) {
    if (holder.seat >= scene.settings.seats || holder.car >= scene.models.size() ||
        !seats.insert(holder.seat).second || !check_name(holder.driver.name)) {
      return fail("the drivers in its notes do not fit its replay");
    }
  }
  return {};
}

}  // namespace

std::vector<std::string> find_interrupted(const ArchivePaths& paths) {
  std::set<std::string, std::greater<>> found;
  for (const char* extension : {".json", ".checkpoint"}) {
    std::ranges::copy(take_stock_of(paths.running(), extension), std::inserter(found, found.end()));
  }
  std::vector<std::string> ids;
  for (const std::string& id : found) {
    std::error_code absent;
    if (fs::exists(paths.notes(id), absent) && !fs::exists(paths.results(id), absent)) {
      ids.push_back(id);
    } else {
      remove_notes(paths, id);
    }
  }
  return ids;
}

std::chrono::seconds time_since_written(const ArchivePaths& paths, const std::string& id) {
  std::error_code absent;
  const fs::file_time_type last = std::max(fs::last_write_time(paths.notes(id), absent),
                                           fs::last_write_time(paths.replay(id), absent));
  using std::chrono::floor;
  using std::chrono::seconds;
  return floor<seconds>(fs::file_time_type::clock::now()) - floor<seconds>(last);
}

Result<ReopenedSession> reopen_session(const ArchivePaths& paths, const std::string& id,
                                       SessionNotes notes, const KeyPair& key) {
  const Result<Replay> replay = open_own_replay(paths.replay(id), key);
  CHICANE_TRY(replay);
  if (replay->trailer) {
    return fail("it had ended");
  }
  CHICANE_TRY(check_holders(notes, replay->scene));

  Player player(*replay);
  SessionCheckpoint from = skip_to_checkpoint(paths.checkpoint(id), *replay, player);
  while (!player.at_end()) {
    CHICANE_TRY(player.step());
    from.scorer.observe(player.world(), player.heat().race(), player.frame(), replay->entrants);
  }
  std::vector<Identity> drivers = replay->entrants;
  const std::size_t entries = player.heat().race().entries().size();
  const std::uint64_t recorded_resumes = from.resumes + player.resumes().size();
  if (entries > drivers.size() || recorded_resumes > notes.resumes.size()) {
    return fail("its notes do not fit its replay");
  }
  if (notes.resumes.size() >= max_resumes) {
    return fail("it has been resumed {} times", max_resumes);
  }
  drivers.resize(entries);

  // Only the last chunk of a replay may be short, so the recorder takes such a one back.
  Chunk last;
  if (replay->last_chunk) {
    const Tick first_tick = (replay->ticks - 1) / race_chunk_ticks * race_chunk_ticks;
    CHICANE_TRY(read_chunk(*replay, *replay->last_chunk, first_tick, last));
  }
  const bool is_short = replay->ticks % race_chunk_ticks != 0;
  Chunk begun = is_short ? last : Chunk{.first_tick = replay->ticks};
  Result<ReplayStream> stream =
      ReplayStream::reopen(paths.replay(id), replay->source,
                           is_short ? replay->last_chunk->offset : end_of_frames(*replay), key);
  CHICANE_TRY(stream);

  // Decisions count on the resume from now on, so it must outlast another crash.
  notes.resumes.push_back({replay->ticks, format_utc(time_since_1970())});
  CHICANE_TRY(write_notes(paths, id, notes));
  std::ranges::copy(std::span(notes.resumes).subspan(recorded_resumes),
                    std::back_inserter(begun.resumes));
  return ReopenedSession{
      {id, std::move(notes), player.heat(), std::move(from.scorer), std::move(drivers),
       last.frames.empty() ? std::vector<Input>() : last.frames.back().inputs},
      {id, *std::move(stream), SessionRecorder(entries, std::move(begun))}};
}

Status abandon_session(const ArchivePaths& paths, const std::string& id, const KeyPair& key) {
  remove_notes(paths, id);
  const fs::path file = paths.replay(id);
  const Result<Replay> replay = open_own_replay(file, key);
  if (!replay || replay->trailer || replay->ticks == 0) {
    return {};
  }
  Result<ReplayStream> stream =
      ReplayStream::reopen(file, replay->source, end_of_frames(*replay), key);
  CHICANE_TRY(stream);
  // The file's time is what the results will give as the session's end.
  std::error_code ignored;
  const fs::file_time_type ended = fs::last_write_time(file, ignored);
  stream->finish();
  CHICANE_TRY(stream->write());
  fs::last_write_time(file, ended, ignored);
  return flush_to_disk(file);
}

}  // namespace chicane
