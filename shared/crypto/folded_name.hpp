// When two names are the same name, in a room and on the leaderboard.
#pragma once

#include <string>
#include <string_view>

#include "shared/crypto/identity.hpp"

namespace chicane {

/// What names that look alike have in common. `name` has passed `check_name`. The database holds
/// these, so a change to the rule needs a migration.
std::string folded_name(std::string_view name);

/// Whether an admin who gave this name, or this key in hex, means this driver.
bool answers_to(const Identity& driver, std::string_view name_or_key);

}  // namespace chicane
