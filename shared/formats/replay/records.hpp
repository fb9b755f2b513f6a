// What the records of a replay hold, to and from the FlatBuffers of schemas/replay.fbs. Every
// decoder takes bytes from outside.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/crypto/identity.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/replay/container.hpp"
#include "shared/race/episode.hpp"
#include "shared/race/race.hpp"

namespace chicane {

inline constexpr Tick checkpoint_ticks = ticks_per_second;

/// A crash loses at most the chunk that is being gathered.
inline constexpr Tick race_chunk_ticks = ticks_per_second;

/// A ghost is written in one piece, and longer chunks make it smaller.
inline constexpr Tick ghost_chunk_ticks = Tick{20} * ticks_per_second;

/// A seek re-simulates up to this many ticks.
inline constexpr Tick seek_point_ticks = Tick{10} * ticks_per_second;

inline constexpr std::size_t max_entrants = 10'000;
inline constexpr std::size_t max_resumes = 1000;

/// What a ghost says of itself. Verifying recomputes the lap.
struct GhostClaim {
  Identity driver;
  std::uint64_t spawn_seed = 0;
  std::uint32_t lap = 0;  // Its number in the run.
  Microseconds lap_us = 0;
};

struct ReplayHeader {
  WorldSettings settings;  // The revision is stored in the preamble, and not in this record.
  PublicKey signer{};
  bool live = false;
  // Exactly one of these is set.
  std::optional<RaceSettings> race;
  std::optional<GhostClaim> ghost;
  /// With this, `race` is what scores the episode: its own rules, or else `open_practice`.
  std::optional<Episode> episode;

  std::uint32_t format_version() const {
    return episode ? episode_format_version : session_format_version;
  }

  /// `ghost`, `race` or `episode`.
  std::string_view kind() const {
    if (episode) {
      return "episode";
    }
    return ghost ? "ghost" : "race";
  }
};

/// A server that had stopped took the session up again at this tick.
struct Resume {
  Tick tick = 0;
  std::string utc;

  bool operator==(const Resume&) const = default;
};

struct EmbeddedContent {
  ContentId id{};
  Bytes canonical;
};

struct ReplayContent {
  EmbeddedContent track;
  std::vector<EmbeddedContent> cars;
};

struct Chunk {
  Tick first_tick = 0;
  std::vector<Frame> frames;
  /// The chained hash after every `checkpoint_ticks` frames, and after the last.
  std::vector<std::uint64_t> checkpoints;
  /// Those since the chunk before.
  std::vector<Resume> resumes;
};

struct SeekPoint {
  std::uint64_t hash = 0;
  Bytes snapshot;
};

Bytes encode_header(const ReplayHeader& header);
Result<ReplayHeader> decode_header(const Bytes& bytes);

Bytes encode_content(const ReplayContent& content);
Result<ReplayContent> decode_content(const Bytes& bytes);

Bytes encode_entrant(const Identity& driver);
Result<Identity> decode_entrant(const Bytes& bytes);

Bytes encode_chunk(Tick first_tick, std::span<const Frame> frames,
                   std::span<const std::uint64_t> checkpoints,
                   std::span<const Resume> resumes = {});
/// Reuses the storage of `chunk`, which then has at least one frame.
Status decode_chunk(const Bytes& bytes, std::uint32_t seats, Tick max_ticks, Chunk& chunk);

Bytes encode_seek_point(const SeekPoint& point);
Result<SeekPoint> decode_seek_point(const Bytes& bytes);

}  // namespace chicane
