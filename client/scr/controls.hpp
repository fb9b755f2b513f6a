// From an SCR action to the controls of a car.
#pragma once

#include "client/scr/protocol.hpp"
#include "shared/physics/vehicle/car_model.hpp"
#include "shared/physics/vehicle/car_state.hpp"

namespace chicane {

/// The input for the car as it is now. The lever moves one gear at a time, and is let go between.
Input scr_input(const ScrAction& action, const CarModel& model, const CarState& car);

/// Whether the engine turns faster than its gear accounts for: on the grid, and just after a shift.
/// Most bots ask for the next gear whenever the revs are high, and would run through the whole box.
bool has_loose_revs(const CarModel& model, const CarState& car);

}  // namespace chicane
