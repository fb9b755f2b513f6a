#include "server/database/shared_tables.hpp"

namespace chicane {

std::vector<std::string> league_tables() {
  return {};
}

}  // namespace chicane
