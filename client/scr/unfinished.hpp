// SCR tells a bot only that its race is over. This tells its author why.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/race/heat.hpp"

namespace chicane {

/// Nothing unless the heat is a race that is over, and the seat's car did not finish.
std::optional<std::string> why_unfinished(const Heat& heat, std::uint32_t seat);

}  // namespace chicane
