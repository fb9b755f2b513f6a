#include "shared/bots/driver/pitting.hpp"

#include <algorithm>
#include <utility>

#include "shared/bots/driver/pit_route.hpp"

namespace chicane {
namespace {

/// A car that is this far off its route, towards the road, slows for the wall's end.
constexpr float astray_m = 1.2F;
constexpr float creeping_mps = 5;
constexpr float careful_braking_mps2 = 4;

/// In the exit, a driver holds back for a car that would reach it this soon, at the road's edge.
constexpr float give_way_s = 2.5F;
constexpr float edge_strip_m = 4;
constexpr float giving_way_share = 0.5F;  // Of the lane's limit.

bool has_missed_lane(const Track& track, const CarState& car) {
  const PitLane& lane = *track.pit_lane();
  const float station_m = pit_station_m(track, car.place.station_m);
  return station_m > lane.wall_from_m && station_m < lane.wall_to_m &&
         pit_zone_at(track, car.place) == PitZone::none;
}

bool is_car_coming_by(const Situation& now) {
  const Track& track = now.world.track();
  const float side = track.pit_lane()->side;
  const float edge_m = (side > 0 ? now.section().left : now.section().right).road_m;
  return std::ranges::any_of(now.world.state.cars, [&](const CarState& other) {
    const float behind_m = station_gap_m(track, other.place.station_m, now.car.place.station_m);
    const float closing_mps = length(other.body.velocity_mps) - now.speed_mps;
    return other.is(CarFlag::present) && !other.is(CarFlag::off_track) && behind_m > 0 &&
           behind_m < closing_mps * give_way_s &&
           side * other.place.offset_m > edge_m - edge_strip_m;
  });
}

}  // namespace

PitChoice Pitting::follow(const World& world, const CarState& car) {
  const Track& track = world.track();
  const PitStations stations = pit_stations(track);
  const float past_call_m = metres_ahead(track, stations.call_m, car.place.station_m);
  const PitPhase phase = world.condition_of(car).pit_phase;
  if (phase == PitPhase::served) {
    request_ = {};
  }
  if (route_ &&
      (past_call_m > stations.rejoin_m - stations.call_m || has_missed_lane(track, car))) {
    route_.reset();
    request_ = {};
  }
  if (!route_ && phase != PitPhase::on_track) {
    return PitChoice::must_go_through;
  }
  const bool is_at_call = past_call_m < (stations.leave_m - stations.call_m) / 2;
  const bool has_just_come = !std::exchange(has_decided_, is_at_call) && is_at_call;
  return has_just_come && !route_ ? PitChoice::may_come_in : PitChoice::none;
}

void Pitting::begin(const World& world, const DrivingPlan& plan, const CarState& car,
                    PitRequest request) {
  const Track& track = world.track();
  const auto seat = static_cast<std::uint32_t>(world.seat_of(car));
  const float box_m = track.pit_lane()->box_station_m(seat);
  route_ = plan_pit_route(plan, track, world.model_of(car),
                          request.stop ? std::optional(box_m) : std::nullopt);
  request_ = request;
}

float pitting_speed_mps(const Situation& now) {
  const Track& track = now.world.track();
  const PitLane& lane = *track.pit_lane();
  const TrackPoint& place = now.car.place;
  if (is_in_pit_exit(now.world, now.car) && is_car_coming_by(now)) {
    return giving_way_share * lane.limit_mps;
  }
  const float station_m = pit_station_m(track, place.station_m);
  const float short_m = lane.side * (now.plan.at(place.station_m, 0).offset_m - place.offset_m);
  if (station_m < lane.entry_m || station_m > lane.wall_from_m || short_m < astray_m) {
    return no_limit_mps;
  }
  const float room_m = max(lane.wall_from_m - station_m - 2 * now.spec().chassis.length_m, 0);
  return sqrt(square(creeping_mps) + 2 * careful_braking_mps2 * room_m);
}

}  // namespace chicane
