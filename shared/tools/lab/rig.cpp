#include "shared/tools/lab/rig.hpp"

#include <stdexcept>
#include <utility>

#include "shared/formats/content/cars/load_car.hpp"

namespace chicane::lab {
namespace {

/// The lab's own content is never wrong, unless the lab is.
template <class T>
T expect(Result<T> result) {
  if (!result) {
    throw std::logic_error(result.error().message);
  }
  return *std::move(result);
}

double energy_of(const CarModel& model, const CarState& car, float dt_s) {
  const SuspensionRates<Quad>& rates = model.suspension();
  const Vector3<double> velocity_mps = vector_cast<double>(car.body.velocity_mps);
  double energy_j = model.spec().chassis.mass_kg * (dot(velocity_mps, velocity_mps) / 2 +
                                                    gravity_mps2 * car.body.position_m.z) +
                    dot(car.body.spin_radps, scale(model.inertia_kgm2(), car.body.spin_radps)) / 2;
  for (std::size_t i = 0; i < 4; ++i) {
    const float compression_m = car.wheels.compression_m[i];
    // The wheel has paid for this tick's whole force, of which the body gets half in the next.
    const float tread_mps = car.wheels.spin_radps[i] * model.tyres().radius_m[i];
    energy_j += car.wheels.friction.x[i] * car.wheels.load_n[i] * tread_mps * dt_s / 2;
    // The carcass is a spring too, stretched no further than where the tread begins to slide.
    constexpr float sliding_slip = 0.1F;
    const float stretch_m =
        model.tyres().forward_relaxation_m[i] * min(abs(car.wheels.stretch.x[i]), sliding_slip);
    energy_j += abs(car.wheels.friction.x[i]) * car.wheels.load_n[i] * stretch_m / 2;
    energy_j +=
        model.drive().wheel_inertia_kgm2[i] * square(car.wheels.spin_radps[i]) / 2 +
        square(rates.rest_load_n[i] + rates.spring_n_per_m[i] * compression_m) /
            (2 * rates.spring_n_per_m[i]) +
        rates.bump_stop_n_per_m[i] * square(max(compression_m - rates.bump_travel_m[i], 0)) / 2 +
        rates.anti_roll_n_per_m[i] * square(compression_m - car.wheels.compression_m[i ^ 1U]) / 4;
  }
  return energy_j;
}

}  // namespace

CarSpec builtin_car(const std::string& name) {
  std::vector<std::string> warnings;
  return expect(load_car(name, warnings))->spec();
}

CarSpec without_losses(CarSpec spec) {
  spec.aero.drag_area_m2 = 0;
  for (AxleSpec* axle : {&spec.front, &spec.rear}) {
    axle->lift_area_m2 = 0;
    axle->tyre.rolling_resistance = 0;
  }
  return spec;
}

Rig::Rig(TrackRef track, const CarSpec& spec, const Placement& placement,
         const WorldSettings& settings)
    : world(expect(make_world({std::move(track),
                               {std::make_shared<const CarModel>(expect(CarModel::build(spec)))},
                               settings}))),
      frame(empty_frame(world)) {
  place(0, placement);
}

void Rig::step(Input input) {
  const Vec2 before_mps = plan(car().body.velocity_mps);
  frame.inputs.front() = input;
  chicane::step(world, frame, solver);
  frame.events.clear();
  const Vec2 heading = normalised(plan(axes_of(car().body.orientation).forward));
  const Vec2 change_mps2 = (plan(car().body.velocity_mps) - before_mps) * (1 / solver.step_s);
  acceleration_mps2_ = {dot(heading, change_mps2), cross(heading, change_mps2)};
}

void Rig::run(float seconds, const std::function<Input()>& driver) {
  for (long steps = std::lround(seconds / solver.step_s); steps > 0; --steps) {
    step(driver());
  }
}

void Rig::run(float seconds, Input input) {
  run(seconds, [=] { return input; });
}

float Rig::body_slip_rad() const {
  const Vec3 velocity_mps = to_local(axes_of(car().body.orientation), car().body.velocity_mps);
  return atan2(velocity_mps.y, velocity_mps.x);
}

float Rig::total_load_n() const {
  const Quad& load_n = car().wheels.load_n;
  return load_n[0] + load_n[1] + load_n[2] + load_n[3];
}

double Rig::energy_j() const {
  double energy_j = 0;
  for (const CarState& each : world.state.cars) {
    energy_j += each.is(CarFlag::present) ? energy_of(model(), each, solver.iteration_s()) : 0;
  }
  return energy_j;
}

Input Rig::cruise(float speed_mps, float steer) {
  const float short_mps = speed_mps - this->speed_mps();
  cruise_throttle_ = saturate(cruise_throttle_ + 0.15F * short_mps * solver.step_s);
  const float effort = cruise_throttle_ + 0.2F * short_mps;
  return pedals(effort, -effort, steer);
}

float Rig::steer_to(float offset_m, std::uint32_t seat) const {
  return steer_at(6 + 0.7F * speed_mps(seat), offset_m, seat);
}

float Rig::steer_at(float ahead_m, float offset_m, std::uint32_t seat) const {
  const CarState& own = car(seat);
  const Position target_m =
      place_on(section_at(world.track(), own.place.station_m + ahead_m), offset_m);
  const Vec3 aim_m =
      to_local(axes_of(own.body.orientation), displacement(own.body.position_m, target_m));
  // Pure pursuit, with a little more at speed for the understeer.
  const float curvature_per_m = 2 * aim_m.y / dot(aim_m, aim_m);
  const float understeer_m =
      0.001F * square(speed_mps(seat)) / world.track().segment(own.place.segment).road_grip;
  return steer_for(curvature_per_m * (model().spec().chassis.wheelbase_m + understeer_m));
}

void RiseMeter::add(double value) {
  lowest_ = min(lowest_, value);
  keep_largest(rise_, value - lowest_);
}

}  // namespace chicane::lab
