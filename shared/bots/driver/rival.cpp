#include "shared/bots/driver/rival.hpp"

namespace chicane {
namespace {

/// Of the angle to the road, past which a car is spinning or turning round.
constexpr float sideways_sine = 0.7F;

float slowing_mps2(const World& world, const CarState& car) {
  const CarSpec& spec = world.model_of(car).spec();
  const Vec3& velocity_mps = car.body.velocity_mps;
  float force_n = air_density_kgpm3 / 2 * spec.aero.drag_area_m2 * dot(velocity_mps, velocity_mps);
  for (std::size_t wheel = 0; wheel < 4; ++wheel) {
    force_n -= car.wheels.friction.x[wheel] * car.wheels.load_n[wheel];
  }
  return max(force_n / world.mass_kg(car), 0);
}

/// A car that is well below the lane's limit is giving way.
bool is_about_to_rejoin(const Situation& now, const CarState& other) {
  constexpr float under_way_share = 0.9F;
  return is_in_pit_exit(now.world, other) && !is_in_pit_exit(now.world, now.car) &&
         length(other.body.velocity_mps) >
             under_way_share * now.world.track().pit_lane()->limit_mps;
}

/// Those behind it take a car in the pit exit to be at the road's edge already.
float rejoining_offset_m(const Track& track, const CarState& car) {
  const TrackSegment& segment = track.segment(car.place.segment);
  return clamp(car.place.offset_m, 1 - segment.right_road_m, segment.left_road_m - 1);
}

}  // namespace

Rival observe_rival(const Situation& now, const CarState& other, float station_gap_m) {
  const TrackSegment& segment = now.world.track().segment(other.place.segment);
  const ChassisSpec& mine = now.spec().chassis;
  const ChassisSpec& theirs = now.world.model_of(other).spec().chassis;
  const Vec2 velocity_mps = plan(other.body.velocity_mps);
  const Vec2 nose = plan(axes_of(other.body.orientation).forward);
  const float along = abs(dot(segment.forward, nose));
  const float across = abs(cross(segment.forward, nose));
  const bool is_rejoining = station_gap_m > 0 && is_about_to_rejoin(now, other);
  // On the inside of a corner, cars are nearer than their stations say.
  const float apart_m = length(displacement(now.car.body.position_m, other.body.position_m));
  return {.seat = static_cast<std::uint32_t>(now.world.seat_of(other)),
          .station_m = other.place.station_m,
          .gap_m = clamp_magnitude(station_gap_m, apart_m),
          .offset_m =
              is_rejoining ? rejoining_offset_m(now.world.track(), other) : other.place.offset_m,
          .speed_mps = dot(segment.forward, velocity_mps),
          .drift_mps = is_rejoining ? 0 : cross(segment.forward, velocity_mps),
          .slowing_mps2 = slowing_mps2(now.world, other),
          .touch_m = (mine.length_m + theirs.length_m * along + theirs.width_m * across) / 2,
          .beside_m = (mine.width_m + theirs.width_m * along + theirs.length_m * across) / 2,
          .is_sideways = across > sideways_sine,
          .is_unfamiliar = other.model != now.car.model ||
                           now.world.mass_kg(other) < now.form.handling.mass_kg()};
}

}  // namespace chicane
