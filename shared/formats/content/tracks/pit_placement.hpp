// Gives a track the pit lane that its file and its options ask for.
#pragma once

#include "shared/formats/content/tracks/track_options.hpp"
#include "shared/physics/track/pit_lane_wish.hpp"
#include "shared/physics/track/track.hpp"

namespace chicane {

/// The track has been changed by the options, and the file's lane follows it. If neither asks for
/// anything, `placed_pit_lane` is empty, and each session fits its own.
Result<Track> place_pit_lane(Track track, const PitLaneWish& of_file, const TrackOptions& options,
                             ImportLog& log);

/// All of a canonical track's lane, if it has one.
PitLaneWish placed_wish(const TrackSpec& spec);

}  // namespace chicane
