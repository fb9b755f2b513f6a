// Laps that the first release stored are simulated once more: to rank those that touch a wall below
// the clean ones, and so that a copy of one is recognised.
#pragma once

#include <chrono>
#include <string>

#include "server/database/store.hpp"

namespace chicane {

/// Examines them for about this long: those on one track, or without its id any. True if none of
/// those is left.
Result<bool> examine_backlog(Store& store, std::chrono::milliseconds time,
                             const std::string& track_id = {});

}  // namespace chicane
