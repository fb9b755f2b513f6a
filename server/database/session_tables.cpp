#include "server/database/shared_tables.hpp"

namespace chicane {

std::vector<std::string> session_tables() {
  return {};
}

}  // namespace chicane
