#pragma once

#include <span>
#include <string>

#include "server/room/room_observer.hpp"

namespace chicane {

/// A heading, and a line for each placing, of which there is at least one.
std::string standings_table(std::span<const Placing> placings, Mode mode,
                            const RaceSettings& session);

}  // namespace chicane
