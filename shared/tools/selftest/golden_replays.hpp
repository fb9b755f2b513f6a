// The replays of tests/golden, compiled in. They are unwrapped, so the core alone can play them.
#pragma once

#include <string_view>
#include <vector>

#include "shared/formats/replay/container.hpp"

namespace chicane {

struct GoldenReplay {
  std::string_view name;  // Of its file.
  std::string_view bytes;
  /// A file stores no results, so their hash is pinned beside it.
  std::uint64_t results_hash = 0;

  ReplaySource source() const { return unwrapped_source(Bytes(bytes.begin(), bytes.end())); }
};

/// In the order of their names.
std::vector<GoldenReplay> golden_replays();

}  // namespace chicane
