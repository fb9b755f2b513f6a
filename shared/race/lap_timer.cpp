#include "shared/race/lap_timer.hpp"

#include <algorithm>

#include "shared/base/assert.hpp"
#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

/// Slower than this, a car that points backwards is only turning round.
constexpr float wrong_way_speed_mps = 3;

/// How much of the straight way between two places lies before a segment's first cross-section.
double share_before(const TrackSegment& gate, Vector2<double> from_m, Vector2<double> to_m) {
  const Vector2<double> centre_m{gate.centre_m.x, gate.centre_m.y};
  const Vector2<double> forward{gate.forward.x, gate.forward.y};
  const double before_m = max(dot(centre_m - from_m, forward), 0);
  const double beyond_m = max(dot(to_m - centre_m, forward), 0);
  return before_m > 0 ? before_m / (before_m + beyond_m) : 0;
}

}  // namespace

LapTimer::LapTimer(const Track& track, const CarState& car)
    : last_place_m_(plan(car.body.position_m)) {
  CHICANE_ASSERT(track.segment_count() >= sector_count);
  const FloatEnvironment environment;
  for (std::uint32_t sector = 1; sector < sector_count; ++sector) {
    const float station_m = track.length_m() * static_cast<float>(sector) / sector_count;
    gates_[sector] = std::clamp(section_at(track, station_m).segment, gates_[sector - 1] + 1,
                                track.segment_count() - (sector_count - sector));
  }
  gates_.back() = track.segment_count();
  sector_ = sector_of(car);
}

std::optional<Microseconds> LapTimer::lap_start_us() const {
  return under_way_ ? std::optional(entered_us_.front()) : std::nullopt;
}

std::optional<LapUnderWay> LapTimer::current_lap() const {
  if (!under_way_) {
    return std::nullopt;
  }
  LapUnderWay lap{.start_us = entered_us_.front(), .sector = sector_, .valid = valid_};
  for (std::uint32_t sector = 0; sector < sector_; ++sector) {
    lap.sector_us[sector] = entered_us_[sector + 1] - entered_us_[sector];
  }
  return lap;
}

double LapTimer::distance_m(const Track& track, const CarState& car) const {
  const double whole_laps = under_way_ ? laps() : laps() - 1.0;
  return whole_laps * track.length_m() + car.place.station_m;
}

std::uint32_t LapTimer::sector_of(const CarState& car) const {
  std::uint32_t sector = 0;
  while (sector + 1 < sector_count && car.place.segment >= gates_[sector + 1]) {
    ++sector;
  }
  return sector;
}

bool LapTimer::pass_gate(const Track& track, const CarState& car, Tick tick) {
  CHICANE_ASSERT(tick > 0 && track.segment_count() == gates_.back());
  const FloatEnvironment environment;
  const std::uint32_t left_sector = sector_;
  sector_ = sector_of(car);
  if (sector_ != (left_sector + 1) % sector_count) {
    under_way_ = under_way_ && left_sector != 0;
    return false;
  }
  const TrackSegment& gate = track.segment(gates_[sector_]);
  const Microseconds now_us =
      time_at(tick - 1, share_before(gate, last_place_m_, plan(car.body.position_m)));
  const bool ends_lap = sector_ == 0 && under_way_;
  if (ends_lap) {
    end_lap(now_us);
  }
  if (sector_ == 0) {
    under_way_ = true;
    valid_ = !car.is(CarFlag::off_track);
  }
  entered_us_[sector_] = now_us;
  return ends_lap;
}

void LapTimer::end_lap(Microseconds now_us) {
  Lap lap{.number = laps() + 1,
          .start_us = entered_us_.front(),
          .time_us = now_us - entered_us_.front(),
          .valid = valid_};
  for (std::uint32_t sector = 0; sector < sector_count; ++sector) {
    const Microseconds left_us = sector + 1 < sector_count ? entered_us_[sector + 1] : now_us;
    lap.sector_us[sector] = left_us - entered_us_[sector];
  }
  last_lap_ = lap;
  if (lap.valid && (!best_lap_ || lap.time_us < best_lap_->time_us)) {
    best_lap_ = lap;
  }
}

bool is_going_wrong_way(const Track& track, const CarState& car) {
  const Vec2 forward = track.segment(car.place.segment).forward;
  const Vec2 nose = plan(to_world(axes_of(car.body.orientation), Vec3{1, 0, 0}));
  return dot(nose, forward) < 0 && dot(plan(car.body.velocity_mps), forward) < -wrong_way_speed_mps;
}

}  // namespace chicane
