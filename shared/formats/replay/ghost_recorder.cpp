#include "shared/formats/replay/ghost_recorder.hpp"

namespace chicane {

void GhostRecorder::start(const Scene& scene, std::uint64_t spawn_seed) {
  run_ = {.scene = scene, .claim = {.driver = run_.claim.driver, .spawn_seed = spawn_seed}};
  chunk_ = {};
}

void GhostRecorder::record(const Frame& frame, std::uint64_t hash) {
  if (chunk_.size() == ghost_chunk_ticks) {
    run_.chunks.push_back(chunk_.encode());
    chunk_.clear();
  }
  chunk_.add(frame, hash);
}

Ghost GhostRecorder::cut(const Lap& lap) const {
  Ghost ghost = run_;
  ghost.claim.lap = lap.number;
  ghost.claim.lap_us = lap.time_us;
  ghost.chunks.push_back(chunk_.encode());
  return ghost;
}

}  // namespace chicane
