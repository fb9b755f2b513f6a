#include "server/database/shared_tables.hpp"

namespace chicane {

std::vector<std::string> access_tables() {
  return {};
}

}  // namespace chicane
