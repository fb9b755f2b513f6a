#include "server/database/hosted_boards.hpp"

namespace chicane {

std::string HostedBoards::likely_lock(const BoardKey& key) const {
  std::optional<std::string> likely;
  for (const auto& [board, lock] : offers) {
    if (board.key == key && (!likely || lock.empty())) {
      likely = lock;
    }
  }
  return likely.value_or("");
}

}  // namespace chicane
