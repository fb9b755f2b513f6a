// From the actions of chicane.h to a car's inputs.
#pragma once

#include <cstdint>

#include "client/capi/api_layout.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

Status check_action(const chicane_action& action);
/// Of one world's learners.
Status check_actions(ApiLayout layout, const chicane_action* actions, std::uint32_t learners);
void require_action_ticks(std::uint32_t ticks);

/// The action passes `check_action`. A sprint ignores its pit request.
Input input_of(const chicane_action& action, const World& world);

}  // namespace chicane
