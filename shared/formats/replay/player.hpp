// Steps a heat through a replay's frames, a chunk at a time, and checks every checkpoint and seek
// point that it passes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "shared/formats/replay/replay.hpp"

namespace chicane {

class Player {
 public:
  /// At tick 0. The replay must outlive the player.
  explicit Player(const Replay& replay, SimdPath path = default_simd_path());

  /// It has its rules unless a `seek` has jumped to a seek point, which does not store them.
  const Heat& heat() const { return heat_; }
  const World& world() const { return heat_.world(); }
  Tick tick() const { return heat_.tick(); }
  std::uint64_t hash() const { return heat_.hash(); }
  bool at_end() const { return tick() == replay_->ticks; }

  /// The frame of the last `step`.
  const Frame& frame() const { return chunk_.frames[played_ - 1]; }

  /// Plays one frame; not at the end. After an error, only `seek` can go on.
  Status step();

  /// `step` in two halves, between which the caller steps the world with the frame, as in a batch.
  Result<WorldFrame> begin_step();
  Status end_step();

  /// Goes to any tick up to the end, from the nearest seek point before it. Seek points are taken
  /// on trust here: it is playing through them that checks them.
  Status seek(Tick target);

  /// Only at tick 0. Goes to a seek point, with the rules that were saved there. An error leaves
  /// the player as it was.
  Status skip_to(Tick target, const SavedHeat& saved);

  /// Of the chunks that it has played since it last jumped.
  const std::vector<Resume>& resumes() const { return resumes_; }

  /// The checkpoint at which the simulation first differed from the file, if it has.
  std::optional<Tick> first_bad_tick() const { return first_bad_tick_; }

 private:
  Status load_chunk();
  Status check_checkpoint();
  Status check_seek_point(const SeekEntry& entry);
  Status restore(const SeekEntry* entry);
  const SeekEntry* seek_point_before(Tick limit) const;

  const Replay* replay_;
  Heat heat_;
  std::uint64_t next_offset_ = 0;
  Chunk chunk_;
  std::size_t played_ = 0;  // Of the chunk's frames.
  std::vector<Resume> resumes_;
  bool failed_ = false;
  std::optional<Tick> first_bad_tick_;
};

}  // namespace chicane
