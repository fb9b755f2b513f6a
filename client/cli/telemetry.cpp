#include "client/cli/telemetry.hpp"

#include <array>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "client/cli/require.hpp"
#include "shared/base/files.hpp"

namespace chicane {
namespace {

constexpr std::array<std::string_view, 4> wheel_names{"fl", "fr", "rl", "rr"};

constexpr std::array<std::pair<std::string_view, CarFlag>, 8> flag_columns{
    {{"abs_active", CarFlag::abs_active},
     {"tcs_active", CarFlag::tcs_active},
     {"boosting", CarFlag::boosting},
     {"drs_open", CarFlag::drs_open},
     {"off_track", CarFlag::off_track},
     {"hit_ground", CarFlag::hit_ground},
     {"hit_barrier", CarFlag::hit_barrier},
     {"hit_car", CarFlag::hit_car}}};

template <class Visit>
void for_each_body_column(const CarState& car, const Position& origin_m, Visit& column) {
  const Position place_m = origin_m + car.body.position_m;
  const Axes<float> axes = axes_of(car.body.orientation);
  const Vec3 velocity_mps = to_local(axes, car.body.velocity_mps);
  column("x_m", place_m.x);
  column("y_m", place_m.y);
  column("z_m", place_m.z);
  column("yaw_rad", yaw_rad(car.body.orientation));
  column("speed_mps", length(car.body.velocity_mps));
  column("station_m", car.place.station_m);
  column("offset_m", car.place.offset_m);
  column("pitch_rad", atan2(-axes.forward.z, length(plan(axes.forward))));
  column("roll_rad", atan2(axes.left.z, axes.up.z));
  column("forward_mps", velocity_mps.x);
  column("left_mps", velocity_mps.y);
  column("up_mps", velocity_mps.z);
  column("roll_radps", car.body.spin_radps.x);
  column("pitch_radps", car.body.spin_radps.y);
  column("yaw_radps", car.body.spin_radps.z);
}

template <class Visit>
void for_each_control_column(const CarState& car, const Input& input, Visit& column) {
  column("throttle", static_cast<float>(input.throttle) / full_pedal);
  column("brake", static_cast<float>(input.brake) / full_pedal);
  column("steer", static_cast<float>(input.steer) / full_steer);
  column("buttons", input.buttons);
  column("steer_rad", car.steer_rad);
  column("gear", car.gear);
  column("engine_rpm", car.engine_radps / radps_per_rpm);
  column("boost_j", car.boost_j);
  column("wake", car.wake);
  for (const auto& [name, flag] : flag_columns) {
    column(name, car.is(flag) ? 1 : 0);
  }
  column("lost_parts", car.damage.lost_parts);
}

template <class Visit>
void for_each_wheel_column(const CarState& car, std::size_t wheel, Visit column) {
  const Wheels<Quad>& wheels = car.wheels;
  column("load_n", wheels.load_n[wheel]);
  column("slip_ratio", wheels.slip.x[wheel]);
  column("slip_angle_rad", atan(wheels.slip.y[wheel]));
  column("spin_radps", wheels.spin_radps[wheel]);
  column("fx_n", wheels.friction.x[wheel] * wheels.load_n[wheel]);
  column("fy_n", wheels.friction.y[wheel] * wheels.load_n[wheel]);
  column("temperature_c", wheels.temperature_c[wheel]);
  column("compression_m", wheels.compression_m[wheel]);
  column("dent_m", car.damage.corner_m[wheel]);
}

template <class Visit>
void for_each_condition_column(const CarCondition& condition, Visit& column) {
  column("ballast_kg", condition.ballast_kg);
  column("fuel_kg", condition.fuel_kg);
  column("compound", static_cast<int>(condition.compound));
  column("wetness", condition.wetness);
  column("pit_phase", static_cast<int>(condition.pit_phase));
}

struct TelemetrySample {
  Tick tick = 0;
  std::uint32_t seat = 0;
  Position origin_m{};
  CarState car;
  CarCondition condition;
  Input input;
};

/// Calls `visit(wheel, name, value)`, where the wheel may be empty. The header and the rows both
/// come from here, so they cannot disagree.
template <class Visit>
void for_each_column(const TelemetrySample& sample, Visit visit) {
  const auto column = [&](std::string_view name, auto value) { visit("", name, value); };
  column("time_s", static_cast<double>(sample.tick) / ticks_per_second);
  column("seat", sample.seat);
  for_each_body_column(sample.car, sample.origin_m, column);
  for_each_control_column(sample.car, sample.input, column);
  for (std::size_t wheel = 0; wheel < wheel_names.size(); ++wheel) {
    for_each_wheel_column(sample.car, wheel, [&](std::string_view name, float value) {
      visit(wheel_names[wheel], name, value);
    });
  }
  for_each_condition_column(sample.condition, column);
  for (std::size_t wheel = 0; wheel < wheel_names.size(); ++wheel) {
    visit(wheel_names[wheel], "wear", sample.condition.wear[wheel]);
  }
}

/// Takes cells that each end in a comma.
void write_line(std::ofstream& file, std::string& cells) {
  cells.back() = '\n';
  file << cells;
}

}  // namespace

TelemetryWriter::TelemetryWriter(std::string path) : path_(std::move(path)) {
  if (path_.empty()) {
    return;
  }
  file_.open(path_, std::ios::binary);
  if (!file_) {
    give_up(file_error(path_, "write"));
  }
  std::string cells;
  for_each_column({}, [&](std::string_view wheel, std::string_view name, auto /*value*/) {
    cells += fmt::format("{}{}{},", wheel, wheel.empty() ? "" : "_", name);
  });
  write_line(file_, cells);
}

void TelemetryWriter::write(const World& world, std::uint32_t seat, const Input& input) {
  if (path_.empty()) {
    return;
  }
  const TelemetrySample sample{world.state.tick,
                               seat,
                               world.track().spec().origin_m,
                               world.state.cars[seat],
                               world.state.conditions[seat],
                               input};
  std::string cells;
  // Each number has the fewest digits that read back as the same number. Adding 0 turns -0 into 0.
  for_each_column(sample, [&](std::string_view /*wheel*/, std::string_view /*name*/, auto value) {
    fmt::format_to(std::back_inserter(cells), "{},", value + 0);
  });
  write_line(file_, cells);
}

Status TelemetryWriter::close() {
  file_.close();
  return file_ || path_.empty() ? Status() : file_error(path_, "write");
}

}  // namespace chicane
