// A car's second record: what physics revision 2 adds to `CarState`, whose bytes are frozen. It is
// plain data with no padding, and a reset leaves it alone. The defaults are neutral: they give
// revision 1's bits.
#pragma once

#include <cstdint>

#include "shared/base/result.hpp"
#include "shared/physics/vehicle/car_model.hpp"
#include "shared/physics/vehicle/pit_request.hpp"

namespace chicane {

/// A pass through the pit lane goes through these in turn, but a drive-through has only the first.
enum class PitPhase : std::uint8_t { on_track, in_lane, in_box, served };

struct CarCondition {
  /// What each tyre's compound, its wear and the water under it leave of its friction.
  Quad grip{1, 1, 1, 1};
  Quad wear{};  // From 0 when new, to 1 when worn out.
  // Both lie at the centre of mass, so they change neither the balance nor the moments of inertia.
  float ballast_kg = 0;
  float fuel_kg = 0;
  float owed_kg = 0;  // Burnt, but not yet taken from `fuel_kg`.
  // Since the car joined. Together they give its range.
  float burnt_kg = 0;
  float driven_m = 0;
  float wetness = 0;  // Of the road under the car, from 0 to 1.
  Compound compound = Compound::none;
  PitPhase pit_phase = PitPhase::on_track;
  /// 1 while it passes through other cars: in the pit lane, and after it until it is clear of them.
  std::uint8_t intangible = 0;
  std::uint8_t out_of_fuel = 0;  // 1 once the engine has stopped for want of it.
  // While it is in its box: how much longer it stands, and the packed `PitRequest` being served.
  // That stays until the car is past the lane's exit, and marks the pass's one stop as used.
  std::uint16_t service_ticks = 0;
  std::uint16_t service = 0;

  bool operator==(const CarCondition&) const = default;
};

/// Of the car with all that it carries. A mass is never -0, so adding 0 keeps its bits.
inline float laden_mass_kg(const CarModel& model, const CarCondition& condition) {
  return model.spec().chassis.mass_kg + condition.ballast_kg + condition.fuel_kg;
}

/// Whether a condition from outside suits this car.
Status check_condition(const CarModel& model, const CarCondition& condition);

}  // namespace chicane
