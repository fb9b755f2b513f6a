// A running session's heat and scorer at one tick. It only spares a resume the simulation of the
// frames before that tick, so one that cannot be read costs nothing but time.
#pragma once

#include <filesystem>

#include "shared/formats/results/results.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

struct SessionCheckpoint {
  Scorer scorer;
  Tick tick = 0;
  SavedHeat heat;
  std::uint64_t resumes = 0;  // In the replay up to that tick.
};

Status write_checkpoint(const std::filesystem::path& file, SessionCheckpoint& checkpoint);
Result<SessionCheckpoint> read_checkpoint(const std::filesystem::path& file, const Scene& scene);

}  // namespace chicane
