// An open replay or ghost: all that can be known of it without simulating. Its frames stay in the
// source until a Player asks for them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/formats/replay/container.hpp"
#include "shared/formats/replay/records.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

class ContentCache;

struct SeekEntry {
  Tick tick = 0;
  Record record;
};

/// The ids, the hash and the header's claims are only what the file says.
struct Replay {
  ReplaySource source;
  ReplayVersions versions;
  ReplayHeader header;
  Scene scene;
  ContentId track_id{};
  std::vector<ContentId> car_ids;
  /// The driver of each join event, in their order. A ghost or an episode has one for each seat.
  std::vector<Identity> entrants;
  Tick ticks = 0;
  std::uint64_t final_hash = 0;

  Record content;
  std::optional<Record> last_chunk;
  std::vector<SeekEntry> seek_points;  // In order of time.
  /// Without one the file is incomplete: it plays, but never verifies.
  std::optional<Record> trailer;

  Venue venue() const { return {scene.track, scene.models}; }
  Tick chunk_ticks() const { return header.ghost ? ghost_chunk_ticks : race_chunk_ticks; }
};

/// Checks the file's layout and its limits, and builds its track and cars.
Result<Replay> open_replay(ReplaySource source);

/// The same, but takes the track and cars from the cache where it has them.
Result<Replay> open_replay(ReplaySource source, ContentCache& cache);

/// Whether its track or one of its cars is in a later format than this version reads.
bool embeds_newer_content(const ReplaySource& source);

/// Reads the chunk that must start at `first_tick`, reusing the storage of `chunk`.
Status read_chunk(const Replay& replay, const Record& record, Tick first_tick, Chunk& chunk);

/// For whatever takes only a lap.
Status check_is_ghost(const Replay& replay);

/// The replay's heat at tick 0.
Result<Heat> starting_heat(const Replay& replay);

}  // namespace chicane
