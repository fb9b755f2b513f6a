#include "shared/formats/replay/player.hpp"

#include <algorithm>

#include "shared/base/assert.hpp"
#include "shared/base/format.hpp"
#include "shared/physics/world/snapshot.hpp"

namespace chicane {
namespace {

struct SeekState {
  std::uint64_t hash = 0;
  WorldState state;
};

Result<SeekState> read_seek_point(const Replay& replay, const SeekEntry& entry) {
  const Result<Bytes> bytes = read_record(replay.source, entry.record);
  const Result<SeekPoint> point = bytes ? decode_seek_point(*bytes) : bytes.error();
  Result<WorldState> state = point ? load_snapshot(replay.scene, point->snapshot) : point.error();
  if (!state) {
    return within(fmt::format("the seek point at tick {}", entry.tick), state.error());
  }
  if (state->tick != entry.tick) {
    return fail("the seek point at tick {} is of tick {}", entry.tick, state->tick);
  }
  return SeekState{point->hash, *std::move(state)};
}

Status check_events(const Replay& replay, const Chunk& chunk) {
  for (const Frame& frame : chunk.frames) {
    if (frame.events.empty()) {
      continue;
    }
    if (replay.header.ghost) {
      return fail("it holds an event, such as a reset; expected only inputs in a ghost");
    }
    CHICANE_TRY(replay.header.episode ? check_episode_frame(replay.scene, frame)
                                      : check_frame(replay.scene, frame));
  }
  return {};
}

}  // namespace

Player::Player(const Replay& replay, SimdPath path)
    : replay_(&replay), heat_(*starting_heat(replay)), next_offset_(replay.content.end()) {
  heat_.set_simd_path(path);
}

Status Player::step() {
  const Result<WorldFrame> next = begin_step();
  CHICANE_TRY(next);
  chicane::step(*next->world, *next->frame);
  return end_step();
}

Result<WorldFrame> Player::begin_step() {
  CHICANE_ASSERT(!at_end() && !failed_);
  if (played_ == chunk_.frames.size()) {
    if (Status loaded = load_chunk(); !loaded) {
      failed_ = true;
      return loaded.error();
    }
  }
  return heat_.begin_tick(chunk_.frames[played_++]);
}

Status Player::end_step() {
  heat_.end_tick(frame());
  if (played_ % checkpoint_ticks != 0 && !at_end()) {
    return {};
  }
  Status checked = check_checkpoint();
  if (!checked) {
    failed_ = true;
    first_bad_tick_ = tick();
  }
  return checked;
}

Status Player::seek(Tick target) {
  CHICANE_ASSERT(target <= replay_->ticks);
  const SeekEntry* entry = seek_point_before(target);
  if (failed_ || tick() > target || (entry != nullptr && entry->tick > tick())) {
    CHICANE_TRY(restore(entry));
  }
  while (tick() < target) {
    CHICANE_TRY(step());
  }
  return {};
}

Status Player::skip_to(Tick target, const SavedHeat& saved) {
  CHICANE_ASSERT(tick() == 0);
  const SeekEntry* entry = seek_point_before(target);
  if (entry == nullptr || entry->tick != target) {
    return fail("the replay has no seek point at tick {}", target);
  }
  const Result<SeekState> point = read_seek_point(*replay_, *entry);
  CHICANE_TRY(point);
  if (point->hash != saved.hash || save_snapshot(point->state) != saved.world) {
    return fail("the replay has another state at tick {}", target);
  }
  CHICANE_TRY(heat_.restore(saved));
  next_offset_ = entry->record.end();
  return {};
}

Status Player::load_chunk() {
  Record record;
  do {
    const Result<std::optional<Record>> found = find_record(replay_->source, next_offset_);
    if (!found || !*found) {
      return found ? fail("it has changed since it was opened") : found.error();
    }
    record = **found;
    next_offset_ = record.end();
  } while (record.kind != RecordKind::chunk);

  played_ = 0;
  CHICANE_TRY(read_chunk(*replay_, record, tick(), chunk_));
  const Tick expected = std::min(replay_->chunk_ticks(), replay_->ticks - tick());
  if (chunk_.frames.size() != expected) {
    return fail("the chunk at byte {} has {} frames; expected {}", record.offset,
                chunk_.frames.size(), expected);
  }
  if (resumes_.size() + chunk_.resumes.size() > max_resumes) {
    return fail("it has too many resumes; expected at most {}", max_resumes);
  }
  resumes_.insert(resumes_.end(), chunk_.resumes.begin(), chunk_.resumes.end());
  return check_events(*replay_, chunk_);
}

Status Player::check_checkpoint() {
  const std::uint64_t recorded = chunk_.checkpoints[(played_ - 1) / checkpoint_ticks];
  if (hash() != recorded) {
    return fail("the simulation differs from the recording by tick {}: its hash is {}, not {}",
                tick(), format_hash(hash()), format_hash(recorded));
  }
  const SeekEntry* entry = seek_point_before(tick());
  return entry != nullptr && entry->tick == tick() ? check_seek_point(*entry) : Status();
}

// Compares whole states, because a forger could find a second state with the same XXH3.
Status Player::check_seek_point(const SeekEntry& entry) {
  const Result<SeekState> point = read_seek_point(*replay_, entry);
  CHICANE_TRY(point);
  if (point->hash != hash() || save_snapshot(point->state) != save_snapshot(world().state)) {
    return fail("the seek point at tick {} differs from the simulation", entry.tick);
  }
  return {};
}

Status Player::restore(const SeekEntry* entry) {
  if (entry == nullptr) {
    *this = Player(*replay_, world().simd_path);
    return {};
  }
  Result<SeekState> point = read_seek_point(*replay_, *entry);
  CHICANE_TRY(point);
  heat_.jump_to(std::move(point->state), point->hash);
  next_offset_ = entry->record.end();
  played_ = chunk_.frames.size();
  resumes_.clear();
  failed_ = false;
  return {};
}

const SeekEntry* Player::seek_point_before(Tick limit) const {
  const std::vector<SeekEntry>& entries = replay_->seek_points;
  const auto beyond = std::ranges::upper_bound(entries, limit, {}, &SeekEntry::tick);
  return beyond == entries.begin() ? nullptr : &*std::prev(beyond);
}

}  // namespace chicane
