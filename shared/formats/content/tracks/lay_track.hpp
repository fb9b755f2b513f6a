// The one way from an outline to a canonical track.
#pragma once

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/track_options.hpp"
#include "shared/physics/track/track.hpp"

namespace chicane {

/// The caller holds a FloatEnvironment, as it does while it makes the outline.
Result<Track> lay_track(const Outline& outline, ImportLog& log);

}  // namespace chicane
