#include "shared/formats/replay/replay.hpp"

#include <algorithm>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/replay/content_cache.hpp"
#include "shared/race/trial_run.hpp"

namespace chicane {
namespace {

template <class T>
Result<T> read_as(const ReplaySource& source, const Record& record,
                  Result<T> (*decode)(const Bytes&)) {
  const Result<Bytes> bytes = read_record(source, record);
  return bytes ? decode(*bytes) : bytes.error();
}

Result<Record> expect_record(const ReplaySource& source, std::uint64_t offset, RecordKind kind,
                             std::string_view name) {
  const Result<std::optional<Record>> found = find_record(source, offset);
  CHICANE_TRY(found);
  if (!*found) {
    return fail("it is cut off before the end of its {}", name);
  }
  if ((*found)->kind != kind) {
    return fail("the record at byte {} is out of place; expected the {}", offset, name);
  }
  return **found;
}

/// A file has the lowest versions that hold it. So a lap cannot be moved to another board by
/// naming a later revision, and an episode cannot pass for a file of an earlier format.
Status check_lowest_versions(const ReplayHeader& header, const ReplayVersions& versions) {
  if (versions.format != header.format_version()) {
    return fail("it has format version {}; expected {} for its kind, {}", versions.format,
                header.format_version(), header.kind());
  }
  const std::uint32_t revision =
      header.episode ? settings_of(*header.episode).revision : lowest_revision(header.settings);
  if (versions.physics != revision) {
    return fail("it has physics revision {}; expected {}, the lowest that has its features",
                versions.physics, revision);
  }
  return {};
}

Status read_header(Replay& replay) {
  const Result<Record> record =
      expect_record(replay.source, preamble_bytes, RecordKind::header, "header");
  CHICANE_TRY(record);
  Result<ReplayHeader> header = read_as(replay.source, *record, decode_header);
  CHICANE_TRY(header);
  replay.header = *std::move(header);
  replay.header.settings.revision = replay.versions.physics;
  const std::uint64_t max_bytes = replay.header.ghost ? max_ghost_bytes : max_replay_bytes;
  if (replay.source.size > max_bytes) {
    return fail("it has {} bytes; expected at most {}", replay.source.size, max_bytes);
  }
  if (replay.header.ghost) {
    replay.entrants.push_back(replay.header.ghost->driver);
  }
  const Result<Record> content =
      expect_record(replay.source, record->end(), RecordKind::content, "track and cars");
  CHICANE_TRY(content);
  replay.content = *content;
  return {};
}

Status build_scene(Replay& replay, ContentCache& cache) {
  const Result<ReplayContent> content = read_as(replay.source, replay.content, decode_content);
  CHICANE_TRY(content);
  const auto track = within("its track", cache.track(content->track.canonical));
  CHICANE_TRY(track);
  replay.scene.settings = replay.header.settings;
  replay.scene.track = *track;
  replay.track_id = content->track.id;
  for (const EmbeddedContent& embedded : content->cars) {
    const auto car = within("its car", cache.car(embedded.canonical));
    CHICANE_TRY(car);
    replay.scene.models.push_back(*car);
    replay.car_ids.push_back(embedded.id);
  }
  const Result<Heat> heat = starting_heat(replay);
  return heat ? Status() : heat.error();
}

Status add_entrant(Replay& replay, const Record& record) {
  if (replay.entrants.size() == max_entrants) {
    return fail("it has too many entrants; expected at most {}", max_entrants);
  }
  Result<Identity> driver = read_as(replay.source, record, decode_entrant);
  CHICANE_TRY(driver);
  replay.entrants.push_back(*std::move(driver));
  return {};
}

/// Notes one record after the content. Until the scan ends, `replay.ticks` counts whole chunks.
Status note_record(Replay& replay, const Record& record) {
  const bool race = replay.header.race.has_value();
  const Tick sought_tick = replay.seek_points.empty() ? 0 : replay.seek_points.back().tick;
  const Tick max_ticks = race ? max_race_ticks : max_run_ticks;
  if (record.kind == RecordKind::chunk) {
    replay.last_chunk = record;
    replay.ticks += replay.chunk_ticks();
    return replay.ticks <= max_ticks
               ? Status()
               : fail("it is too long; expected at most {} s", max_ticks / ticks_per_second);
  }
  if (record.kind == RecordKind::entrant && race) {
    return add_entrant(replay, record);
  }
  if (record.kind == RecordKind::seek_point && race && replay.ticks > sought_tick) {
    replay.seek_points.push_back({replay.ticks, record});
    return {};
  }
  if (record.kind == RecordKind::trailer) {
    replay.trailer = record;
    return record.end() == replay.source.size ? Status() : fail("it goes on after its trailer");
  }
  return fail("the record at byte {} is out of place", record.offset);
}

Status read_last_chunk(Replay& replay, const Record& record) {
  Chunk chunk;
  CHICANE_TRY(read_chunk(replay, record, replay.ticks - replay.chunk_ticks(), chunk));
  replay.ticks = chunk.first_tick + chunk.frames.size();
  replay.final_hash = chunk.checkpoints.back();
  if (!replay.seek_points.empty() && replay.seek_points.back().tick > replay.ticks) {
    return fail("a seek point lies beyond its last frame");
  }
  return {};
}

Status scan_records(Replay& replay) {
  Result<std::optional<Record>> found = find_record(replay.source, replay.content.end());
  for (; found && *found; found = find_record(replay.source, (*found)->end())) {
    CHICANE_TRY(note_record(replay, **found));
  }
  CHICANE_TRY(found);
  return replay.last_chunk ? read_last_chunk(replay, *replay.last_chunk) : Status();
}

}  // namespace

Result<Replay> open_replay(ReplaySource source) {
  ContentCache cache;
  return open_replay(std::move(source), cache);
}

Result<Replay> open_replay(ReplaySource source, ContentCache& cache) {
  const Result<ReplayVersions> versions = read_preamble(source);
  CHICANE_TRY(versions);
  Replay replay{.source = std::move(source), .versions = *versions};
  CHICANE_TRY(read_header(replay));
  CHICANE_TRY(check_lowest_versions(replay.header, replay.versions));
  CHICANE_TRY(build_scene(replay, cache));
  CHICANE_TRY(scan_records(replay));
  if (replay.header.episode && replay.entrants.size() != replay.scene.settings.seats) {
    return fail("it names {} drivers; expected one for each of its {} cars", replay.entrants.size(),
                replay.scene.settings.seats);
  }
  return replay;
}

bool embeds_newer_content(const ReplaySource& source) {
  Replay replay{.source = source};
  if (!read_header(replay)) {
    return false;
  }
  const Result<ReplayContent> content = read_as(source, replay.content, decode_content);
  return content && (is_newer_track(content->track.canonical) ||
                     std::ranges::any_of(content->cars, is_newer_car, &EmbeddedContent::canonical));
}

Status read_chunk(const Replay& replay, const Record& record, Tick first_tick, Chunk& chunk) {
  const Result<Bytes> bytes = read_record(replay.source, record);
  CHICANE_TRY(bytes);
  const std::uint32_t seats = replay.scene.settings.seats;
  if (const Status read = decode_chunk(*bytes, seats, replay.chunk_ticks(), chunk); !read) {
    return within(fmt::format("at byte {}", record.offset), read.error());
  }
  if (chunk.first_tick != first_tick) {
    return fail("the chunk at byte {} starts at tick {}; expected {}", record.offset,
                chunk.first_tick, first_tick);
  }
  return {};
}

Status check_is_ghost(const Replay& replay) {
  if (replay.header.episode) {
    return fail("it is the replay of an episode, which no leaderboard takes; expected a ghost");
  }
  return replay.header.ghost ? Status() : fail("it is the replay of a race; expected a ghost");
}

Result<Heat> starting_heat(const Replay& replay) {
  const ReplayHeader& header = replay.header;
  if (header.episode) {
    Episode scored = *header.episode;
    scored.race = header.race;
    return Heat::start_episode(replay.venue(), scored, Hashing::chained);
  }
  if (header.race) {
    return Heat::start(replay.venue(), {.race = *header.race, .world = header.settings});
  }
  if (replay.scene.models.size() != 1) {
    return fail("it embeds {} cars; expected one in a ghost", replay.scene.models.size());
  }
  return Heat::start(
      replay.venue(),
      {.mode = Mode::time_trial, .spawn_seed = header.ghost->spawn_seed, .world = header.settings});
}

}  // namespace chicane
