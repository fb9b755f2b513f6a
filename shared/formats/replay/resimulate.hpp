// The half of verifying that needs no cryptography: play every frame, and apply the rules afresh.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "shared/formats/replay/driver_ledger.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/race/wall_watch.hpp"

namespace chicane {

/// Everything here comes from the simulation, and nothing from what the file claims.
struct Resimulation {
  /// Why the file is not a true record, if it is not.
  std::optional<Error> fault;
  std::optional<Tick> first_bad_tick;
  Tick ticks = 0;
  std::uint64_t final_hash = 0;
  std::optional<Lap> lap;     // A ghost's.
  bool touched_wall = false;  // In that lap.
  /// A session's classification. `Standing::entry` is a place in `Replay::entrants`.
  std::vector<Standing> standings;
  /// The rules had ended the session by the last tick.
  bool finished = false;
  /// Of all that the rules worked out: every lap and sector time, and each entry's standing.
  std::uint64_t results_hash = 0;
};

/// Is told what share of the ticks is done, after each minute of simulated time.
using ProgressCallback = std::function<void(double share)>;

/// Re-simulates a tick at a time. The caller steps the world, and so can step several together.
class Resimulator {
 public:
  /// The replay must outlive it.
  explicit Resimulator(const Replay& replay, ProgressCallback on_progress = {},
                       SimdPath path = default_simd_path());

  /// What to step before `end_tick`; or nothing, at the end of the file or after a fault.
  std::optional<WorldFrame> begin_tick();
  void end_tick();

  /// Plays alone whatever ticks are left.
  Resimulation finish() &&;

 private:
  const Heat& heat() const { return player_.heat(); }
  void play_rest();
  Status conclude_ghost();
  Status conclude_race();

  const Replay* replay_;
  ProgressCallback on_progress_;
  Player player_;
  WallWatch walls_;
  DriverLedger ledger_;
  std::size_t joins_;  // An episode's cars count from the start.
  Resimulation result_;
};

/// Runs a `Resimulator` to its end.
Resimulation resimulate(const Replay& replay, const ProgressCallback& on_progress = {},
                        SimdPath path = default_simd_path());

}  // namespace chicane
