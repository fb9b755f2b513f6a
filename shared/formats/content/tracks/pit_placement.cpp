#include "shared/formats/content/tracks/pit_placement.hpp"

#include <utility>

#include "shared/formats/content/tracks/adjustments.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

int whole_metres(double station_m) {
  return static_cast<int>(nearest_whole(station_m));
}

/// The same place on the ground, once the track is scaled, started elsewhere and reversed.
PitLaneWish adjusted(PitLaneWish wish, const TrackOptions& options, double lap_m) {
  if (options.reverse && wish.on_left) {
    wish.on_left = !*wish.on_left;
  }
  if (!wish.entry_m || !wish.exit_m || !changes_road(options)) {
    return wish;
  }
  const auto moved_m = [&](int station_m) {
    const double ahead_m = station_m * options.scale - options.start_m;
    const double laps = (options.reverse ? -ahead_m : ahead_m) / lap_m;
    return whole_metres((laps - nearest_whole(laps - 0.5)) * lap_m);
  };
  wish.entry_m = moved_m(*wish.entry_m);
  wish.exit_m = moved_m(*wish.exit_m);
  if (options.reverse) {
    std::swap(wish.entry_m, wish.exit_m);
  }
  return wish;
}

PitLaneWish overridden(PitLaneWish wish, const TrackOptions& options) {
  if (!options.pit_side.empty()) {
    wish.on_left = options.pit_side == "left";
  }
  wish.entry_m = options.pit_entry_m ? options.pit_entry_m : wish.entry_m;
  wish.exit_m = options.pit_exit_m ? options.pit_exit_m : wish.exit_m;
  wish.limit_kph = options.pit_limit_kph ? options.pit_limit_kph : wish.limit_kph;
  return wish;
}

/// A map's stations are all positive, so there a lane across the line has its entry beyond its
/// exit.
Result<PitLaneSpec> fit_as_mapped(const Track& track, PitLaneWish wish) {
  const int lap_m = whole_metres(track.length_m());
  if (wish.entry_m && wish.exit_m && *wish.exit_m >= 0 && *wish.entry_m <= lap_m &&
      *wish.entry_m > lap_m / 2 && *wish.exit_m < *wish.entry_m - lap_m / 2) {
    *wish.entry_m -= lap_m;
  }
  return fit_pit_lane(track, most_pit_boxes, wish);
}

}  // namespace

Result<Track> place_pit_lane(Track track, const PitLaneWish& of_file, const TrackOptions& options,
                             ImportLog& log) {
  const PitLaneWish wish = overridden(adjusted(of_file, options, track.length_m()), options);
  if (wish == PitLaneWish()) {
    return track;
  }
  const Result<PitLaneSpec> lane = fit_as_mapped(track, wish);
  if (!lane && changes_road(options) && overridden({}, options) == PitLaneWish()) {
    log.warnings.push_back(fmt::format("the file's pit lane was left out of the changed track: {}",
                                       lane.error().message));
    return track;
  }
  CHICANE_TRY(lane);
  TrackSpec spec = track.spec();
  spec.placed_pit_lane = *lane;
  return Track::build(std::move(spec));
}

PitLaneWish placed_wish(const TrackSpec& spec) {
  const std::optional<PitLaneSpec>& lane = spec.placed_pit_lane;
  if (!lane) {
    return {};
  }
  return {lane->on_left, lane->entry_m, lane->exit_m, static_cast<int>(lane->limit_kph)};
}

}  // namespace chicane
