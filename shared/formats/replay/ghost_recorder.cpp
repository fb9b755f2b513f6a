#include "shared/formats/replay/ghost_recorder.hpp"

namespace chicane {

GhostRecorder::GhostRecorder(Scene scene, std::uint64_t spawn_seed, Identity driver)
    : ghost_{.scene = std::move(scene),
             .claim = {.driver = std::move(driver), .spawn_seed = spawn_seed}} {}

void GhostRecorder::record(const Frame& frame, std::uint64_t hash) {
  if (chunk_.size() == ghost_chunk_ticks) {
    ghost_.chunks.push_back(chunk_.encode());
    chunk_.clear();
  }
  chunk_.add(frame, hash);
}

Ghost GhostRecorder::cut(const Lap& lap) const {
  Ghost ghost = ghost_;
  ghost.claim.lap = lap.number;
  ghost.claim.lap_us = lap.time_us;
  ghost.chunks.push_back(chunk_.encode());
  return ghost;
}

}  // namespace chicane
