#include "shared/tools/selftest/golden_replays.hpp"

namespace chicane {

std::vector<GoldenReplay> golden_replays() {
  return {
#include "embedded/golden_replays.inc"
  };
}

}  // namespace chicane
