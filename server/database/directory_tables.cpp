#include "server/database/shared_tables.hpp"

namespace chicane {

std::vector<std::string> directory_tables() {
  return {};
}

}  // namespace chicane
