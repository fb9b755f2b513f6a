// A car's second record: what physics revision 2 adds to `CarState`, whose bytes are frozen. It is
// plain data with no padding, and a reset leaves it alone. The defaults are neutral: they give
// revision 1's bits.
#pragma once

#include "shared/base/result.hpp"
#include "shared/physics/vehicle/car_model.hpp"

namespace chicane {

struct CarCondition {
  /// It lies at the centre of mass, so it changes neither the balance nor the moments of inertia.
  float ballast_kg = 0;

  bool operator==(const CarCondition&) const = default;
};

/// Of the car with all that it carries. A mass is never -0, so adding 0 keeps its bits.
inline float laden_mass_kg(const CarModel& model, const CarCondition& condition) {
  return model.spec().chassis.mass_kg + condition.ballast_kg;
}

/// Whether a condition from outside suits this car.
Status check_condition(const CarModel& model, const CarCondition& condition);

}  // namespace chicane
