#include "shared/formats/replay/lap_trace.hpp"

#include <algorithm>
#include <cmath>

#include "shared/formats/replay/player.hpp"

namespace chicane {

Result<LapTrace> LapTrace::of(const Replay& ghost, const Lap& lap) {
  Player player(ghost);
  const CarState& car = player.world().state.cars.front();
  LapTrace trace;
  trace.points_.emplace_back();
  while (!player.at_end()) {
    CHICANE_TRY(player.step());
    const TracePoint point{.station_m = car.place.station_m,
                           .time_s = to_seconds(time_at(player.tick()) - lap.start_us),
                           .speed_mps = length(car.body.velocity_mps)};
    if (point.time_s <= 0) {
      trace.points_.front().speed_mps = point.speed_mps;
    } else if (player.at_end()) {
      trace.points_.push_back(
          {player.world().track().length_m(), to_seconds(lap.time_us), point.speed_mps});
    } else if (point.station_m > trace.points_.back().station_m) {
      trace.points_.push_back(point);
    }
  }
  return trace;
}

TracePoint LapTrace::at(double station_m) const {
  const auto after = std::ranges::upper_bound(points_, station_m, {}, &TracePoint::station_m);
  if (after == points_.begin() || after == points_.end()) {
    return after == points_.begin() ? points_.front() : points_.back();
  }
  const TracePoint& before = *std::prev(after);
  const double share = (station_m - before.station_m) / (after->station_m - before.station_m);
  return {station_m, std::lerp(before.time_s, after->time_s, share),
          std::lerp(before.speed_mps, after->speed_mps, share)};
}

}  // namespace chicane
