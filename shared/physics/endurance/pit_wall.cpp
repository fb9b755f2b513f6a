#include "shared/physics/endurance/pit_wall.hpp"

#include <bitset>

#include "shared/physics/track/ground.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/world/contacts.hpp"
#include "shared/physics/world/footprint.hpp"
#include "shared/physics/world/impact.hpp"

namespace chicane {
namespace {

/// From a car's centre: more than its body and a tick's travel.
constexpr float wall_reach_m = 6;
/// Slow enough that a driver hardly feels it.
constexpr float parting_mps = 0.5F;
constexpr float parted_gap_m = 0.3F;

/// The piece of the wall that is nearest to a station, as a straight box.
Footprint wall_near(const Track& track, float station_m, const Position& origin_m) {
  const PitLane& lane = *track.pit_lane();
  const auto point_m = [&](float at_m) {
    return plan(displacement(origin_m, place_on(section_at(track, at_m), lane.wall_m)));
  };
  const float at_m = clamp(station_m, lane.wall_from_m, lane.wall_to_m);
  const Vec2 forward = normalised(point_m(at_m + 1) - point_m(at_m - 1));
  const float behind_m = min(at_m - lane.wall_from_m, 2 * wall_reach_m);
  const float ahead_m = min(lane.wall_to_m - at_m, 2 * wall_reach_m);
  return {point_m(at_m) + forward * ((ahead_m - behind_m) / 2),
          forward,
          {(ahead_m + behind_m) / 2, pit_wall_thickness_m / 2}};
}

/// How far a body reaches to either side of its car's place on the track.
float sideways_reach_m(const TrackSegment& segment, const Footprint& body) {
  const auto across = [&](Vec2 forward) {
    return abs(cross(forward, body.centre_m)) + body.reach_m(left_of(forward));
  };
  return max(across(segment.forward), across(segment.next_forward));
}

bool may_touch_wall(const PitLane& lane, const CarState& car, float reach_m) {
  return abs(car.place.offset_m - lane.wall_m) < reach_m + 2 * pit_wall_thickness_m;
}

void collide(World& world, CarState& car, float station_m) {
  const Track& track = world.track();
  const Position& origin_m = car.body.position_m;
  const Footprint body = footprint_of(world, car, origin_m);
  // The racing line often runs beside the wall, and finding the wall's box is the costly part.
  const float reach_m = sideways_reach_m(track.segment(car.place.segment), body);
  if (!may_touch_wall(*track.pit_lane(), car, reach_m)) {
    return;
  }
  const Footprint wall = wall_near(track, station_m, origin_m);
  const Vec2 moved_m = plan(displacement(world.workspace.starts_m[world.seat_of(car)], origin_m));
  const std::optional<Overlap> overlap = sweep(wall, body, moved_m);
  if (!overlap) {
    return;
  }
  const Vec2 axis = overlap->axis;
  const float depth_m =
      wall.reach_m(axis) + body.reach_m(axis) - dot(body.centre_m - wall.centre_m, axis);
  const Vec3 up = ground_at(track, car.place.segment, origin_m).normal;
  hit_barrier(world, car, along_ground(touch_point_m(wall, body, *overlap), up),
              along_ground(axis, up), max(depth_m, 0));
}

/// Moves the car a little way away from the other, if it is not yet clear of it.
bool drift_apart(World& world, CarState& car, const CarState& other, float dt_s) {
  const Position& origin_m = car.body.position_m;
  Footprint body = footprint_of(world, car, origin_m);
  body.half_m = body.half_m + Vec2{parted_gap_m, parted_gap_m};
  const std::optional<Overlap> overlap = sweep(footprint_of(world, other, origin_m), body, {});
  if (overlap) {
    const Vec3 up = ground_at(world.track(), car.place.segment, origin_m).normal;
    shift(world, car, along_ground(overlap->axis, up) * (parting_mps * dt_s));
  }
  return overlap.has_value();
}

}  // namespace

void collide_with_pit_wall(World& world) {
  const Track& track = world.track();
  const PitLane& lane = *track.pit_lane();
  for (CarState& car : world.state.cars) {
    const float station_m = pit_station_m(track, car.place.station_m);
    if (station_m < lane.wall_from_m - 2 * wall_reach_m ||
        station_m > lane.wall_to_m + 2 * wall_reach_m || !car.is(CarFlag::present)) {
      continue;
    }
    if (may_touch_wall(lane, car, world.model_of(car).hull().radius_m)) {
      collide(world, car, station_m);
    }
  }
}

void part_intangible_cars(World& world, std::span<const Neighbours> neighbours, float dt_s) {
  std::vector<CarState>& cars = world.state.cars;
  std::vector<CarCondition>& conditions = world.state.conditions;
  std::bitset<max_seats> parting;
  for (std::size_t seat = 0; seat < cars.size(); ++seat) {
    const PitZone zone = pit_zone_at(world.track(), cars[seat].place);
    const bool may_part = zone == PitZone::none || zone == PitZone::exit;
    if (conditions[seat].intangible != 0 && may_part) {
      parting.set(seat);
    }
    conditions[seat].intangible = zone == PitZone::none ? 0 : 1;
  }
  if (parting.none()) {
    return;
  }
  for (const Neighbours& pair : neighbours) {
    for (const auto& [seat, other] :
         {std::pair(pair.first, pair.second), std::pair(pair.second, pair.first)}) {
      if (parting[seat] && drift_apart(world, cars[seat], cars[other], dt_s)) {
        conditions[seat].intangible = 1;
      }
    }
  }
}

}  // namespace chicane
