// Opens, verifies, plays and seeks whatever it is given. It also plays a file whose seal is broken,
// because a forger can seal anything.
#include <algorithm>

#include "shared/formats/replay/player.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  const Verdict verdict = verify(memory_source({data, data + size}), {});
  if (const std::optional<Replay>& replay = verdict.replay) {
    resimulate(*replay);
    if (!replay->seek_points.empty()) {
      const Tick tick = std::min(replay->seek_points.back().tick + 4, replay->ticks);
      static_cast<void>(Player(*replay).seek(tick));
    }
  }
  return 0;
}
