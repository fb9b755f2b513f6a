// One driver's time trial in one car: a series of runs, each a heat of its own. The caller holds
// the heat and steps it, alone, in a batch or for a network, and shows the trial every tick.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "shared/race/heat.hpp"
#include "shared/race/logbook.hpp"

namespace chicane {

/// A trial lists this many laps. It counts the rest, and keeps the best.
inline constexpr std::size_t max_listed_laps = max_logged_laps / max_seats;

/// The standard spawn, at which the same inputs always give the same lap.
inline constexpr std::uint64_t unshifted_spawn_seed = 0;

/// Keeps the frames that prove a lap, in a format that the rules need not know.
class RunRecorder {
 public:
  virtual ~RunRecorder() = default;

  /// For the world that `start_run` makes of this scene and seed. It forgets the last run's frames.
  virtual void start(const Scene& scene, std::uint64_t spawn_seed) = 0;
  /// Takes each frame, and the chained hash after it.
  virtual void record(const Frame& frame, std::uint64_t hash) = 0;
  /// The last frame ended the trial's best lap so far.
  virtual void keep_best(const Lap& lap) = 0;
};

struct TrialSettings {
  std::uint8_t car = 0;  // Of the venue's.
  WorldSettings world;
  /// Over all its runs. With 0 the trial is endless, and never times out.
  std::uint32_t laps = 0;
  /// The trial lasts as long as its first run: the reset button and standing still end nothing.
  bool single_run = false;
};

class TimeTrial {
 public:
  /// The settings are ones that `Heat::start` accepts. The recorder outlives the trial.
  TimeTrial(Venue venue, const TrialSettings& settings, RunRecorder& recorder);

  /// The heat of a new run, which takes the place of the last. A stopped trial goes on with its
  /// laps. See `time_trial_placement` for the seed.
  Heat next_run(std::uint64_t spawn_seed);

  /// Call after every tick of the run. True if the car must respawn, with `next_run`.
  bool observe(const Heat& run, const Frame& frame);
  void stop(const Heat& run, RaceStatus status);

  bool is_driving() const { return standing_.status == RaceStatus::racing; }
  /// Over all its runs. The distance is the present run's, and up to a second old.
  const Standing& standing() const { return standing_; }
  std::span<const Lap> listed_laps() const { return listed_; }

 private:
  struct Progress {
    double farthest_m = std::numeric_limits<double>::lowest();
    Tick farthest_tick = 0;
  };

  void count(const Lap& lap);
  void measure_distance(const Heat& run);
  void watch_progress(const Heat& run);
  bool has_timed_out(const Heat& run) const;

  Venue venue_;
  TrialSettings settings_;
  RunRecorder* recorder_;
  Standing standing_;
  std::vector<Lap> listed_;
  Tick lapless_ticks_ = 0;
  Progress progress_;  // Of the present run.
};

}  // namespace chicane
