#include "client/web/wasm/pit_lane_view.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "client/web/wasm/bridge.hpp"
#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/pit_stop.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

constexpr auto phase_words =
    std::to_array<std::string_view>({"on_track", "in_lane", "in_box", "served"});
constexpr auto zone_words = std::to_array<std::string_view>({"none", "entry", "lane", "exit"});

// The warning to brake allows for a person who reacts late, and who steers at the same time.
constexpr float reaction_s = 0.8F;
constexpr float braking_friction = 0.7F;
/// The limiter itself wavers by less.
constexpr float speeding_margin_mps = 0.8F;

/// Forwards, and so up to a lap.
float ahead_m(const Track& track, const CarState& car, float station_m) {
  const float gap_m = station_m - pit_station_m(track, car.place.station_m);
  return gap_m < 0 ? gap_m + track.length_m() : gap_m;
}

float box_station_m(const World& world, const CarState& car) {
  return world.track().pit_lane()->box_station_m(static_cast<std::uint32_t>(world.seat_of(car)));
}

bool must_brake(const World& world, const CarState& car) {
  const PitLane& lane = *world.track().pit_lane();
  const CarSpec& spec = world.model_of(car).spec();
  const float speed_mps = length(car.body.velocity_mps);
  const float lift_area_m2 = max(spec.front.lift_area_m2 + spec.rear.lift_area_m2, 0);
  const float mean_square = (speed_mps * speed_mps + lane.limit_mps * lane.limit_mps) / 2;
  const float downforce_n = air_density_kgpm3 / 2 * lift_area_m2 * mean_square;
  const float braking_mps2 = braking_friction * braking_grip(world, car) *
                             (gravity_mps2 + downforce_n / world.mass_kg(car));
  const float braking_m = (mean_square - lane.limit_mps * lane.limit_mps) / braking_mps2;
  return speed_mps > lane.limit_mps &&
         speed_mps * reaction_s + braking_m > ahead_m(world.track(), car, lane.wall_from_m);
}

void reply_way(const World& world, const CarState& car) {
  const Track& track = world.track();
  const PitLane& lane = *track.pit_lane();
  const float station_m = pit_station_m(track, car.place.station_m);
  const bool is_at_entry = station_m >= lane.entry_m && station_m < lane.wall_from_m;
  reply::number("toEntryM", is_at_entry ? 0 : ahead_m(track, car, lane.entry_m));
  reply::text("zone", zone_words[static_cast<std::size_t>(pit_zone_at(track, car.place))]);
  reply::number("toLimitM", ahead_m(track, car, lane.wall_from_m));
  reply::number("boxM", box_station_m(world, car));
  reply::number("toBoxM", box_station_m(world, car) - station_m);
  reply::flag("mustBrake", must_brake(world, car));
  reply::flag("isSpeeding", length(car.body.velocity_mps) > lane.limit_mps + speeding_margin_mps);
}

/// With the fuel that the car will have by the time it reaches its box.
std::uint16_t expected_ticks(const World& world, const CarState& car, const PitRequest& request) {
  World later = world;
  const CarState& arrived = later.state.cars[world.seat_of(car)];
  const float burnt_kg = fuel_per_m(world, car) * distance_to_next_stop_m(world, car);
  set_fuel(later, arrived, world.condition_of(car).fuel_kg - burnt_kg);
  return service_ticks(later, arrived, request);
}

void reply_service(const World& world, const CarState& car, const PitRequest& request) {
  const CarCondition& condition = world.condition_of(car);
  const Tick ticks =
      condition.pit_phase == PitPhase::in_box
          ? std::max(service_ticks(world, car, unpack_pit_request(condition.service)),
                     condition.service_ticks)
          : expected_ticks(world, car, request);
  reply::seconds("serviceS", time_at(ticks));
  reply::seconds("serviceLeftS", time_at(condition.service_ticks));
  reply::flag("canRepair", world.scene.settings.damage != DamageMode::off);
}

}  // namespace

void reply_pit_lane(const Track& track) {
  const PitLane& lane = *track.pit_lane();
  const auto object = reply::object("pitLane");
  reply::text("id", fmt::format("{} {} {} {}", lane.spec.on_left, lane.spec.entry_m,
                                lane.spec.exit_m, lane.spec.limit_kph));
  reply::flag("onLeft", lane.spec.on_left);
  reply::number("limitKph", lane.spec.limit_kph);
  reply::number("entryM", lane.entry_m);
  reply::number("wallFromM", lane.wall_from_m);
  reply::number("wallToM", lane.wall_to_m);
  reply::number("exitM", lane.exit_m);
  reply::number("wallM", lane.wall_m);
  reply::number("boxM", lane.box_m);
  reply::number("outerM", lane.outer_m);
  reply::number("wallThicknessM", pit_wall_thickness_m);
  reply::number("boxWidthM", pit_box_width_m);
  reply::number("boxLengthM", pit_box_length_m);
  std::vector<float> path_m;
  for (std::int32_t station_m = lane.spec.entry_m; station_m <= lane.spec.exit_m; ++station_m) {
    path_m.push_back(pit_path_offset_m(track, static_cast<float>(station_m)));
  }
  reply::floats("pathM", path_m);
  const auto boxes = reply::list("boxesM");
  for (std::uint32_t box = 0; box < lane.box_count; ++box) {
    reply::number("", lane.box_station_m(box));
  }
}

float distance_to_next_stop_m(const World& world, const CarState& car) {
  const Track& track = world.track();
  if (!track.pit_lane() || world.state.tick < world.scene.settings.start_tick) {
    return 0;
  }
  const PitLane& lane = *track.pit_lane();
  const PitPhase phase = world.condition_of(car).pit_phase;
  const float box_m = box_station_m(world, car);
  if (phase == PitPhase::in_lane || phase == PitPhase::in_box) {
    return max(box_m - pit_station_m(track, car.place.station_m), 0);
  }
  return ahead_m(track, car, lane.wall_from_m) + box_m - lane.wall_from_m;
}

void reply_pits(const World& world, const CarState& car, const Standing* standing,
                const PitRequest& request) {
  const PitLaneSpec& lane = world.track().pit_lane()->spec;
  const auto pits = reply::object("pits");
  reply::text("phase", phase_words[static_cast<std::size_t>(world.condition_of(car).pit_phase)]);
  reply::flag("onLeft", lane.on_left);
  reply::number("limitKph", lane.limit_kph);
  reply_way(world, car);
  reply_service(world, car, request);
  const Standing record = standing != nullptr ? *standing : Standing();
  reply::number("stops", record.stops);
  reply::number("stopsOwed", record.stops_owed);
  reply::number("driveThroughs", record.drive_throughs);
}

}  // namespace chicane
