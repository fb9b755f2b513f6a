#include "shared/formats/replay/session_recorder.hpp"

#include "shared/formats/replay/records.hpp"
#include "shared/physics/world/snapshot.hpp"

namespace chicane {

Status SessionRecorder::introduce(const Identity& driver) {
  if (++entrants_ > max_entrants) {
    return fail("a replay holds at most {} joins", max_entrants);
  }
  CHICANE_TRY(check_name(driver.name));
  records_.push_back({RecordKind::entrant, encode_entrant(driver)});
  return {};
}

Status SessionRecorder::record(const World& world, const Frame& frame, std::uint64_t hash) {
  if (world.state.tick > max_race_ticks) {
    return fail("a replay holds at most {} ticks", max_race_ticks);
  }
  chunk_.add(frame, hash);
  has_new_frames_ = true;
  if (chunk_.size() == race_chunk_ticks) {
    end_chunk();
    if (world.state.tick % seek_point_ticks == 0) {
      records_.push_back(
          {RecordKind::seek_point, encode_seek_point({hash, save_snapshot(world.state)})});
    }
  }
  return {};
}

void SessionRecorder::finish() {
  if (chunk_.size() > 0) {
    end_chunk();
  }
}

void SessionRecorder::end_chunk() {
  records_.push_back({RecordKind::chunk, chunk_.encode()});
  chunk_.clear();
}

}  // namespace chicane
