// The ids of tracks and cars. They cover the simulated values only, so a name, a file's layout or
// its place on the globe changes none.
#pragma once

#include <array>
#include <cstdint>

#include "shared/base/bytes.hpp"

namespace chicane {

struct CarSpec;
struct TrackSpec;

using ContentId = std::array<std::uint8_t, 32>;

/// BLAKE2b-256, without a key.
ContentId content_id(ByteView simulated_values);

// docs/tracks.md and docs/cars.md give the bytes that are hashed.
ContentId track_id(const TrackSpec& spec);
ContentId car_id(const CarSpec& spec);

}  // namespace chicane
