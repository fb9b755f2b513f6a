#include "shared/formats/replay/follower.hpp"

#include "shared/base/assert.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/compression.hpp"
#include "shared/physics/world/snapshot.hpp"

namespace chicane {
namespace {

bool owners_fit(const Keyframe& keyframe, const Race& race) {
  const std::vector<EntryOwner>& owners = keyframe.owners;
  const std::size_t entries = race.entries().size();
  const bool is_race = race.settings().kind == SessionKind::race;
  if (keyframe.entrants.size() < entries || owners.size() != (is_race ? 0 : entries)) {
    return false;
  }
  const Microseconds most_us = time_at(max_race_ticks);
  for (std::size_t entry = 0; entry < owners.size(); ++entry) {
    const auto& [first, penalty_us, sanction] = owners[entry];
    if (first > entry || owners[first].first_entry != first || penalty_us < -most_us ||
        penalty_us > most_us) {
      return false;
    }
  }
  return true;
}

/// The rest of a ledger follows from its owners and the race's entries.
DriverLedger rebuild_ledger(const Keyframe& keyframe, const Race& race) {
  DriverLedger ledger;
  auto [owners, entry_in_seat, latest_entries] = ledger.fields();
  owners = keyframe.owners;
  std::map<std::uint32_t, std::uint32_t> latest_by_first;
  for (std::uint32_t entry = 0; entry < owners.size(); ++entry) {
    entry_in_seat[static_cast<std::uint8_t>(race.entries()[entry].seat)] = entry;
    latest_by_first[owners[entry].first_entry] = entry;
  }
  for (const auto& [first, latest] : latest_by_first) {
    latest_entries.emplace(keyframe.entrants[first].key, latest);
  }
  return ledger;
}

}  // namespace

Result<Follower> Follower::start(Bytes head, std::optional<Keyframe> keyframe) {
  const Result<Replay> replay = open_replay(memory_source(std::move(head)));
  CHICANE_TRY(replay);
  if (replay->header.kind() != "race" || replay->content.end() != replay->source.size) {
    return fail("the head is not that of a session's replay");
  }
  Follower follower(*starting_heat(*replay));
  CHICANE_TRY(keyframe ? within("the keyframe", follower.take_up(*std::move(keyframe))) : Status());
  return follower;
}

Status Follower::take_up(Keyframe keyframe) {
  CHICANE_TRY(heat_.restore(keyframe.heat));
  if (heat_.tick() % race_chunk_ticks != 0) {
    return fail("it is of tick {}; expected the end of a chunk", heat_.tick());
  }
  if (!owners_fit(keyframe, heat_.race())) {
    return fail("its drivers do not fit its entries");
  }
  ledger_ = rebuild_ledger(keyframe, heat_.race());
  entrants_ = std::move(keyframe.entrants);
  received_ = heat_.tick();
  return {};
}

Status Follower::add(Bytes piece) {
  const ReplaySource source = memory_source(std::move(piece));
  const Tick first_tick = received_;
  for (std::uint64_t offset = 0; offset < source.size;) {
    const Result<std::optional<Record>> found = find_record(source, offset);
    CHICANE_TRY(found);
    if (!*found || has_all_) {
      return fail("the piece has no record in its place at byte {}", offset);
    }
    const Result<Bytes> payload = read_record(source, **found);
    CHICANE_TRY(payload);
    CHICANE_TRY(add_record((*found)->kind, *payload));
    if (received_ > first_tick + race_chunk_ticks) {
      return fail("the piece has several chunks; expected one");
    }
    offset = (*found)->end();
  }
  return has_all_ || received_ == first_tick + race_chunk_ticks
             ? Status()
             : fail("the piece has {} frames; expected {}", received_ - first_tick,
                    race_chunk_ticks);
}

Status Follower::add_record(RecordKind kind, const Bytes& payload) {
  if (kind == RecordKind::chunk) {
    return add_chunk(payload);
  }
  if (kind == RecordKind::entrant && entrants_.size() < max_entrants) {
    Result<Identity> driver = decode_entrant(payload);
    CHICANE_TRY(driver);
    entrants_.push_back(*std::move(driver));
  } else if (kind == RecordKind::seek_point && !next_seek_point_) {
    Result<SeekPoint> point = decode_seek_point(payload);
    CHICANE_TRY(point);
    next_seek_point_ = *std::move(point);
  } else if (kind == RecordKind::trailer) {
    has_all_ = true;
  } else {
    return fail("the piece has a record that is out of place");
  }
  return {};
}

Status Follower::add_chunk(const Bytes& payload) {
  const Scene& scene = heat_.world().scene;
  Chunk chunk;
  CHICANE_TRY(decode_chunk(payload, scene.settings.seats, race_chunk_ticks, chunk));
  if (chunk.first_tick != received_ || received_ % race_chunk_ticks != 0) {
    return fail("the chunk starts at tick {}; expected {}", chunk.first_tick, received_);
  }
  if (received_ >= max_race_ticks) {
    return fail("the session is too long; expected at most {} ticks", max_race_ticks);
  }
  for (const Frame& frame : chunk.frames) {
    CHICANE_TRY(check_frame(scene, frame));
  }
  received_ += chunk.frames.size();
  waiting_.push_back({std::exchange(next_seek_point_, std::nullopt), std::move(chunk)});
  return {};
}

Status Follower::check_seek_point(const SeekPoint& point) const {
  const World& world = heat_.world();
  const Result<WorldState> state = load_snapshot(world.scene, point.snapshot);
  if (!state || point.hash != heat_.hash() || save_snapshot(*state) != save_snapshot(world.state)) {
    return fail("the seek point at tick {} differs from the simulation", heat_.tick());
  }
  return {};
}

Status Follower::step() {
  CHICANE_ASSERT(heat_.tick() < received_);
  const auto& [seek_point, chunk] = waiting_.front();
  const auto played = static_cast<std::size_t>(heat_.tick() - chunk.first_tick);
  CHICANE_TRY(played == 0 && seek_point ? check_seek_point(*seek_point) : Status());
  heat_.advance(chunk.frames[played]);
  if (heat_.race().entries().size() > entrants_.size()) {
    return fail("the car that joins at tick {} has no driver", heat_.tick());
  }
  ledger_.observe(heat_.race(), chunk.frames[played], entrants_);
  if (played + 1 < chunk.frames.size()) {
    return {};
  }
  if (heat_.hash() != chunk.checkpoints.back()) {
    return fail("the simulation differs from the broadcast by tick {}: its hash is {}, not {}",
                heat_.tick(), format_hash(heat_.hash()), format_hash(chunk.checkpoints.back()));
  }
  waiting_.pop_front();
  return {};
}

}  // namespace chicane
