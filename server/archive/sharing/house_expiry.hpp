// Holds the database's house sessions to the default limits, whichever servers delivered them.
#pragma once

#include "server/database/store.hpp"

namespace chicane {

/// Deletes some of the oldest that are over a limit, but never the newest. True if it found any, in
/// which case there may be more.
Result<bool> expire_house_sessions(Store& store);

}  // namespace chicane
