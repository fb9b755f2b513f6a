// What the page shows of fuel, tyres, rain, flags and the pits. src/core/endurance.ts describes the
// replies.
#pragma once

#include <cstdint>

#include "shared/race/heat.hpp"

namespace chicane {

/// From `pitStop`, `pitRepair`, `pitTyres` and `pitFuelPercent`.
PitRequest pit_request_argument();

/// Nothing in a sprint. `world` is the one that is drawn, which may be ahead of the heat's. The
/// reply has the details of the car in one seat, and how long its stop for `request` would take.
void reply_endurance(const World& world, const Heat& heat, std::uint32_t seat,
                     const PitRequest& request = {});

}  // namespace chicane
