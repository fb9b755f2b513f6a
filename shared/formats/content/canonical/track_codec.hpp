// The canonical track as bytes (schemas/track.fbs): what a server sends, a replay holds and
// `chicane track --out` saves.
#pragma once

#include <cstddef>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"
#include "shared/physics/track/track.hpp"

namespace chicane {

inline constexpr std::size_t max_track_name_bytes = 100;

/// No valid track's encoding is longer.
inline constexpr std::size_t max_encoded_track_bytes = std::size_t{4} << 20U;

Bytes encode_track(const TrackSpec& spec);

/// Trusts nothing in the bytes, which need no alignment.
Result<Track> decode_track(ByteView bytes);

/// Whether the bytes claim to be a canonical track, of any version.
bool is_encoded_track(ByteView bytes);

/// Whether they are one of a later version than `decode_track` reads.
bool is_newer_track(ByteView bytes);

/// What a track's id is the digest of. docs/tracks.md gives the order.
Bytes simulated_values(const TrackSpec& spec);

}  // namespace chicane
