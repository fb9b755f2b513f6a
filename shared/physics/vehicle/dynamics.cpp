// One iteration of Heun's method. This file is compiled once for each instruction set.
//
// The predictor and the corrector each find the suspension's loads, the tyres' axes and the air's
// forces afresh. Between them, the stiff parts (wheel spin, carcass, clutch, differentials and
// brakes) take one implicit step. The tyre's curve is read once, at the new slip: that friction
// serves this corrector and the next predictor, which belong to the same instant.
#include "shared/physics/vehicle/dynamics.hpp"

#include "shared/physics/vehicle/lanes/aero.hpp"
#include "shared/physics/vehicle/lanes/budget_tyre.hpp"
#include "shared/physics/vehicle/lanes/car_lanes.hpp"
#include "shared/physics/vehicle/lanes/drivetrain.hpp"
#include "shared/physics/vehicle/lanes/ground_probe.hpp"
#include "shared/physics/vehicle/lanes/magic_formula.hpp"
#include "shared/physics/vehicle/lanes/tyre_heat.hpp"

namespace chicane {
inline namespace CHICANE_ISA {
namespace {

struct Assists {
  Mask abs;
  Mask tcs;
};

template <class Tyre>
Assists turn_wheels(const ModelLanes& model, const ControlLanes& controls,
                    const GroundPlanes& ground, const Patch& patch, const Solver& solver,
                    CarLanes& car) {
  const TyreRates<Rate>& rates = model.tyres;
  Wheels<Real>& wheels = car.wheels;
  wheels.load_n = patch.load_n;
  wheels.compression_m = patch.compression_m;
  const Vector2<Real> ground_mps{dot(patch.velocity_mps, patch.forward),
                                 dot(patch.velocity_mps, patch.left)};
  const Real rolling_n = (rates.rolling_resistance + ground.drag) * patch.load_n;
  const Real surface_grip = ground.grip * controls.grip;
  const Real grip = Tyre::has_temperature
                        ? surface_grip * grip_at_temperature(rates.heat, wheels.temperature_c)
                        : surface_grip;
  const Tyre tyre(rates, patch.load_n, patch.camber);
  const Carcass carcass(model, tyre, wheels, grip, ground_mps, solver);

  Drivetrain drivetrain(model, controls, wheels.spin_radps, carcass.drag(wheels),
                        solver.iteration_s());
  drivetrain.brake(ground_mps.x, rolling_n * rates.radius_m);
  const Mask tcs = drivetrain.drive(car.engine_radps, ground_mps.x, wheels.slip.y);
  const Mask abs_acted = drivetrain.brake(ground_mps.x, rolling_n * rates.radius_m);
  wheels.spin_radps = drivetrain.spin_radps();

  carcass.advance(wheels);
  wheels.spin_radps = drivetrain.settled_radps(wheels.friction.x * wheels.load_n);
  if constexpr (Tyre::has_temperature) {
    const Real speed_mps = abs(ground_mps.x);
    const Real lost_w = patch.load_n * (abs(dot(wheels.friction, carcass.slip_mps(wheels))) +
                                        rates.rolling_resistance * speed_mps);
    wheels.temperature_c =
        warmed_c(rates.heat, wheels.temperature_c, lost_w, speed_mps, solver.iteration_s());
  }
  return {abs_acted, tcs};
}

/// The body at one stage of the iteration, and what it touches there.
struct Stage {
  Motion body;
  Axes<Real> axes;
  Vector3<Real> velocity_mps;  // Along the body's axes.
  Patch patch;
};

Stage stage_at(const ModelLanes& model, const ControlLanes& controls, const GroundPlanes& ground,
               const Motion& body, const Axes<Real>& axes) {
  Vector3<Real> velocity_mps = to_local(axes, body.velocity_mps);
  return {body, axes, velocity_mps,
          touch_ground(model, controls, ground, body, axes, velocity_mps)};
}

Motion rate_at(const ModelLanes& model, const ControlLanes& controls, const Stage& stage,
               const Vector2<Real>& friction) {
  const Wrench air = aero_wrench(model, controls, stage.velocity_mps, stage.patch.compression_m);
  return rate_of(model, controls.inverse_mass, stage.body, stage.axes,
                 tyre_wrench(stage.patch, friction) + air);
}

/// Large records of lanes are not `const` here or in what this calls. GCC 12 would keep them in
/// memory, and copy them in pieces that are slow to read back.
template <class Tyre>
void move_pack(const Track& track, const ModelLanes& model, const Pack<const DrivenCar>& cars,
               const Solver& solver) {
  const float dt_s = solver.iteration_s();
  ControlLanes controls = gather_controls(model, cars);
  CarLanes car = gather_cars(cars);
  Axes<Real> axes = axes_of(car.body.orientation);
  GroundPlanes ground = probe_ground(track, model, cars, axes, car.wheels.compression_m,
                                     car.body.velocity_mps * dt_s);

  Stage start = stage_at(model, controls, ground, car.body, axes);
  Motion start_rate = rate_at(model, controls, start, car.wheels.friction);
  Motion predicted = advanced(car.body, start_rate, dt_s);
  predicted.spin_radps = clamp_each(predicted.spin_radps, max_spin_radps);

  Stage end = stage_at(model, controls, ground, predicted, axes_of(predicted.orientation));
  const Assists assists = turn_wheels<Tyre>(model, controls, ground, end.patch, solver, car);
  Motion end_rate = rate_at(model, controls, end, car.wheels.friction);
  car.body = advanced(car.body, start_rate + end_rate, dt_s / 2);
  car.body.velocity_mps = clamp_each(car.body.velocity_mps, max_speed_mps);
  car.body.spin_radps = clamp_each(car.body.spin_radps, max_spin_radps);

  scatter_cars(car, cars);
  mark_cars(cars, CarFlag::off_track, ground.off_track, true);
  mark_cars(cars, CarFlag::unsettled, end.patch.unsettled);
  mark_cars(cars, CarFlag::abs_active, assists.abs);
  mark_cars(cars, CarFlag::tcs_active, assists.tcs);
}

}  // namespace

CHICANE_FLATTEN void move_cars(const Track& track, std::span<const DrivenCar> cars,
                               const Solver& solver) {
  ModelCache models;
  for (std::size_t first = 0; first < cars.size(); first += cars_per_vector) {
    const Pack<const DrivenCar> pack = pack_from(cars, first);
    const ModelLanes model = models.gather(parts_of(pack, [](auto& car) { return car.model; }));
    if (pack.front()->model->spec().tyre_model == TyreModel::budget) {
      move_pack<BudgetModelTyre>(track, model, pack, solver);
    } else {
      move_pack<MagicFormulaTyre>(track, model, pack, solver);
    }
  }
}

}  // namespace CHICANE_ISA
}  // namespace chicane
