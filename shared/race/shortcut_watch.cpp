#include "shared/race/shortcut_watch.hpp"

#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

/// Less than this is a car clipping the inside of a corner.
constexpr double least_shortcut_m = 2;

/// Slower than a racing car takes a hairpin.
constexpr double crawl_mps = 8;

/// Whether a car has just come to where the pit lane's entry begins, on that side of the road.
bool reaches_pit_entry(const Track& track, float from_station_m, const TrackPoint& to) {
  const std::optional<PitLane>& lane = track.pit_lane();
  return lane && lane->side * to.offset_m > 0 &&
         pit_station_m(track, from_station_m) < lane->entry_m &&
         pit_station_m(track, to.station_m) >= lane->entry_m;
}

}  // namespace

Microseconds ShortcutWatch::follow_trip(const Track& track, const CarState& car) {
  const FloatEnvironment environment;
  // The pit rules may excuse what comes after this, but not what came before.
  if (trip_ticks_ > 0 && reaches_pit_entry(track, last_station_m_, car.place)) {
    return settle();
  }
  const Vector2<double> place_m = plan(car.body.position_m);
  if (trip_ticks_ > 0) {
    driven_m_ += length(place_m - last_place_m_);
    passed_m_ += station_gap_m(track, last_station_m_, car.place.station_m);
  }
  last_place_m_ = place_m;
  last_station_m_ = car.place.station_m;
  ++trip_ticks_;
  return car.is(CarFlag::off_track) ? 0 : settle();
}

Microseconds ShortcutWatch::settle() {
  const Microseconds penalty_us = pending_us();
  *this = {};
  return penalty_us;
}

Microseconds ShortcutWatch::pending_us() const {
  const FloatEnvironment environment;
  if (passed_m_ - driven_m_ < least_shortcut_m) {
    return 0;
  }
  const auto crawl_us = static_cast<Microseconds>(passed_m_ / crawl_mps * 1e6);
  const Microseconds taken_us = time_at(trip_ticks_ - 1);
  return crawl_us > taken_us ? crawl_us - taken_us : 0;
}

}  // namespace chicane
