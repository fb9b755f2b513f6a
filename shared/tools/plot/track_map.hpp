#pragma once

#include <string>

#include "shared/physics/track/track.hpp"

namespace chicane {

/// A whole SVG file: the track from above and to scale, with its surfaces, kerbs and barriers,
/// the start, stations to find a place by, and the lap's heights and pit lane if it has them.
std::string draw_track_map(const Track& track);

}  // namespace chicane
