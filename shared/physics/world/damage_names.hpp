#pragma once

#include <array>
#include <string_view>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// In the order of `DamageMode`.
inline constexpr std::array<std::string_view, 3> damage_names{"off", "visual", "full"};

constexpr std::string_view name_of(DamageMode mode) {
  return damage_names[static_cast<std::size_t>(mode)];
}

}  // namespace chicane
