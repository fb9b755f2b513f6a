#include "shared/physics/vehicle/car_condition.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// Beyond what any compound gives, and short of what would upset the step.
constexpr float most_tyre_grip = 2.5F;

}  // namespace

Status check_condition(const CarModel& model, const CarCondition& condition) {
  const float own_kg = model.spec().chassis.mass_kg;
  if (!(condition.ballast_kg >= 0 && condition.ballast_kg <= own_kg)) {
    return fail("ballast_kg is {}; expected 0 to {}, the car's own mass", condition.ballast_kg,
                own_kg);
  }
  if (!(condition.fuel_kg >= 0 && condition.fuel_kg <= own_kg)) {
    return fail("fuel_kg is {}; expected 0 to {}, the car's own mass", condition.fuel_kg, own_kg);
  }
  const auto is_share = [](float value) { return value >= 0 && value <= 1; };
  if (!std::ranges::all_of(condition.wear, is_share) || !is_share(condition.wetness)) {
    return fail("a car's wear or wetness is not from 0 to 1");
  }
  if (std::ranges::min(condition.grip) < 0 || std::ranges::max(condition.grip) > most_tyre_grip) {
    return fail("a tyre's grip is not from 0 to {}", most_tyre_grip);
  }
  if (!(condition.burnt_kg >= 0 && condition.driven_m >= 0)) {
    return fail("a car has burnt or driven less than nothing");
  }
  if (condition.compound > Compound::wet || condition.pit_phase > PitPhase::served ||
      !is_valid(unpack_pit_request(condition.service))) {
    return fail("a car has an unknown compound, pit phase or service");
  }
  return {};
}

}  // namespace chicane
