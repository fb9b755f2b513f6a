// Where two states of one world part.
#pragma once

#include <optional>
#include <string>

#include "shared/physics/world/world_state.hpp"

namespace chicane {

struct StateDifference {
  std::string field;  // Such as `cars[2].velocity_mps[1]`.
  // With every digit that tells two numbers apart.
  std::string ours;
  std::string theirs;
};

/// The first number whose bits differ, in the order of hashing. Both have the same seats.
std::optional<StateDifference> first_difference(const WorldState& ours, const WorldState& theirs);

}  // namespace chicane
