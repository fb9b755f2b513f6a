#include "client/scr/instruments.hpp"

#include <algorithm>
#include <cmath>

#include "shared/bots/sensors/nearby_cars.hpp"
#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/ground.hpp"

namespace chicane {
namespace {

constexpr float scr_kph_per_mps = 3.6F;
constexpr float scr_rpm_per_radps = 10;
/// A full tank of TORCS's usual car, for a race in which no fuel burns.
constexpr float scr_full_tank_l = 94;
constexpr float petrol_kg_per_l = 0.75F;
constexpr float scr_no_reading = -1;

template <std::size_t Count>
std::array<float, Count> scr_ranges_m(const RoadEdges& edges, const Bearings& car,
                                      std::array<float, Count> angles) {
  std::array<float, Count> ranges_m{};
  if (!car.is_on_road()) {
    ranges_m.fill(scr_no_reading);
    return ranges_m;
  }
  // From degrees to the right, to radians to the left.
  for (float& angle : angles) {
    angle = clamp(-angle * rad_per_deg, -pi, pi);
  }
  ForEachRay found_m{};
  RangeFinders::aim(angles)->measure(edges, {&car, 1}, default_simd_path(), {&found_m, 1});
  std::copy_n(found_m.begin(), Count, ranges_m.begin());
  return ranges_m;
}

std::array<float, 5> scr_focus_m(const RoadEdges& edges, const Bearings& car,
                                 std::optional<float> focus_deg) {
  if (!focus_deg) {
    return {scr_no_reading, scr_no_reading, scr_no_reading, scr_no_reading, scr_no_reading};
  }
  const float middle = *focus_deg;
  return scr_ranges_m<5>(edges, car, {middle - 2, middle - 1, middle, middle + 1, middle + 2});
}

/// The sectors go clockwise, from the tail. The first of the second half starts at the nose.
void read_scr_opponents(const ScrView& view, const Bearings& car, std::span<float> sectors_m) {
  std::ranges::fill(sectors_m, sensor_range_m);
  const std::ptrdiff_t count = std::ssize(sectors_m);
  const float sector_rad = 2 * pi / static_cast<float>(count);
  std::array<NearbyCar, max_seats> room;
  for (const NearbyCar& rival : find_nearby_cars(view.world, view.seat, car, room)) {
    const float right_rad = -atan2(rival.position_m.y, rival.position_m.x);
    const auto from_nose = static_cast<std::ptrdiff_t>(std::floor(right_rad / sector_rad));
    float& nearest_m = sectors_m[(from_nose + count + count / 2) % count];
    nearest_m = min(nearest_m, rival.distance_m);
  }
}

/// The depths of all dents, in millimetres.
int scr_damage(const Damage& damage) {
  float depth_m = damage.front_m + damage.rear_m + damage.left_m + damage.right_m;
  for (const float corner_m : damage.corner_m) {
    depth_m += corner_m;
  }
  return static_cast<int>(std::lround(depth_m * 1000));
}

float scr_fuel_l(const ScrView& view) {
  return tank_kg(view.world, view.car()) > 0
             ? view.world.condition_of(view.car()).fuel_kg / petrol_kg_per_l
             : scr_full_tank_l;
}

struct ScrTiming {
  int position = 1;
  std::optional<Lap> last_lap;
  std::optional<Microseconds> lap_start_us;
};

ScrTiming scr_timing(const Heat& heat, std::uint32_t seat, Microseconds lights_out_us) {
  if (!heat.has_race()) {
    return {.last_lap = heat.timer().last_lap(), .lap_start_us = heat.timer().lap_start_us()};
  }
  const Standing* entry = heat.race().entry_in(seat);
  const std::vector<Standing> order = heat.standings();
  const auto own = std::ranges::find(order, entry->entry, &Standing::entry);
  ScrTiming timing{static_cast<int>(own - order.begin()) + 1, own->last_lap};
  if (heat.setup().race.kind != SessionKind::race) {
    timing.lap_start_us =
        own->current_lap ? std::optional(own->current_lap->start_us) : std::nullopt;
  } else if (own->laps == 1) {
    // Bots count a lap whenever the clock falls, so a race's first runs from the lights.
    timing.last_lap->time_us = own->last_lap->end_us() - lights_out_us;
    timing.last_lap->start_us = lights_out_us;
  }
  return timing;
}

void read_scr_timing(const ScrView& view, ScrSensors& sensors) {
  const Microseconds lights_out_us = time_at(view.world.scene.settings.start_tick);
  const auto [position, last_lap, lap_start_us] = scr_timing(view.heat, view.seat, lights_out_us);
  const Microseconds since_us =
      lap_start_us.value_or(last_lap ? last_lap->end_us() : lights_out_us);
  sensors.position = position;
  sensors.current_lap_s = to_seconds(time_at(view.world.state.tick) - since_us);
  sensors.last_lap_s = last_lap ? to_seconds(last_lap->time_us) : 0;
}

}  // namespace

void ScrInstruments::reset_odometer() {
  last_station_m_.reset();
  raced_m_ = 0;
}

ScrSensors ScrInstruments::read(const ScrView& view, std::optional<float> focus_deg) {
  const FloatEnvironment environment;
  const Track& track = view.world.track();
  const RoadEdges& edges = survey_.of(view.world.scene.track).edges;
  const CarState& car = view.car();
  const Bearings bearings = take_bearings(track, car);
  const Vec3 speed_kph = bearings.velocity_mps * scr_kph_per_mps;
  const Quad& spin_radps = car.wheels.spin_radps;

  const float station_m = car.place.station_m;
  raced_m_ += station_gap_m(track, last_station_m_.value_or(station_m), station_m);
  last_station_m_ = station_m;

  ScrSensors sensors{
      .angle_rad = -bearings.heading_rad,
      .damage = scr_damage(car.damage),
      .from_start_m = station_m,
      .raced_m = raced_m_,
      .fuel_l = scr_fuel_l(view),
      .gear = std::min(car.gear, scr_top_gear),
      .rpm = car.engine_radps * scr_rpm_per_radps,
      .speed_kph = {speed_kph.x, speed_kph.y, speed_kph.z},
      .track_m = scr_ranges_m(edges, bearings, angles_deg_),
      .track_position = bearings.track_position(),
      .wheel_spin_radps = {spin_radps[1], spin_radps[0], spin_radps[3], spin_radps[2]},
      .height_m = ground_at(track, car.place.segment, car.body.position_m).clearance_m,
      .focus_m = scr_focus_m(edges, bearings, focus_deg)};
  read_scr_opponents(view, bearings, sensors.opponents_m);
  read_scr_timing(view, sensors);
  return sensors;
}

}  // namespace chicane
