#include "shared/physics/vehicle/tyre_rig.hpp"

#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/vehicle/lanes/budget_tyre.hpp"
#include "shared/physics/vehicle/lanes/magic_formula.hpp"

namespace chicane {

Vec2 steady_force_n(TyreModel model, const TyreSpec& tyre, const TyrePoint& point) {
  const FloatEnvironment environment;
  TyreRates<Quad> rates = tyre_rates(tyre, tyre);
  rates.mirror = {1, 1, 1, 1};
  const float tangent = sin(point.slip_angle_rad) / cos(point.slip_angle_rad);
  const Vector2<Real> slip{point.slip_ratio, -tangent * rates.slip_sign};
  const float camber = sin(point.camber_rad);
  const Vector2<Real> friction = model == TyreModel::budget
                                     ? BudgetModelTyre(rates, point.load_n, camber).friction(slip)
                                     : MagicFormulaTyre(rates, point.load_n, camber).friction(slip);
  return Vec2{value_of(friction.x, 0), value_of(friction.y, 0)} * point.load_n;
}

}  // namespace chicane
