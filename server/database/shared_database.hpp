// The PostgreSQL that servers share, and this server's place in it.
#pragma once

#include <string>

#include "server/database/store.hpp"

namespace chicane {

struct SharedDatabase {
  /// Each thread that needs the database makes a `Store` of these.
  StoreSettings settings;
  /// Hex digits that are new at each start. The servers of a fleet differ by nothing else.
  std::string server_id;
  std::string server_key;  // In hex.
};

}  // namespace chicane
