// When two names are the same name, in a room and on the leaderboard.
#pragma once

#include <string>
#include <string_view>

namespace chicane {

/// What names that look alike have in common. `name` has passed `check_name`. The database holds
/// these, so a change to the rule needs a migration.
std::string folded_name(std::string_view name);

}  // namespace chicane
