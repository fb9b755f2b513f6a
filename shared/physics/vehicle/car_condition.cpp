#include "shared/physics/vehicle/car_condition.hpp"

namespace chicane {

Status check_condition(const CarModel& model, const CarCondition& condition) {
  const float own_kg = model.spec().chassis.mass_kg;
  if (condition.ballast_kg >= 0 && condition.ballast_kg <= own_kg) {
    return {};
  }
  return fail("ballast_kg is {}; expected 0 to {}, the car's own mass", condition.ballast_kg,
              own_kg);
}

}  // namespace chicane
