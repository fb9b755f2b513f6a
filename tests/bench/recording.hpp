// A race is driven once and recorded. What is timed is its playback, which has no drivers in it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/bots/driver/driver.hpp"
#include "shared/physics/world/spawn.hpp"
#include "shared/race/race.hpp"
#include "tests/bench/measure.hpp"

namespace chicane::bench {

inline constexpr RaceSettings endless_race{.laps = max_race_laps};

/// The default track and car, with every setting as a race has it but for the countdown.
Scene usual_scene(std::uint32_t cars);

/// What a server does in each tick of a race: the step, the rules and the chained hash.
class RaceLoop {
 public:
  /// Runs the tick in which the cars join. They start from the grid, unless given placements.
  explicit RaceLoop(const Scene& scene, SimdPath path = default_simd_path(),
                    std::span<const Placement> placements = {});

  void tick(std::span<const Input> inputs);

  const World& world() const { return world_; }
  const Race& race() const { return race_; }
  const Frame& frame() const { return frame_; }
  std::uint64_t hash() const { return hash_; }

 private:
  World world_;
  Race race_;
  Frame frame_;
  std::uint64_t hash_ = 0;
};

/// One value for each car and each decision of its driver.
template <class T>
struct Log {
  std::size_t cars = 0;
  std::vector<T> values;

  Tick ticks() const { return values.size() / cars * ticks_per_decision; }
  double car_ticks() const { return static_cast<double>(cars * ticks()); }
  std::span<const T> at(Tick tick) const {
    return std::span(values).subspan(tick / ticks_per_decision * cars, cars);
  }
};

/// How a race went.
struct Progress {
  double mean_distance_m = 0;  // Along the track.
  double least_distance_m = 0;
};

Progress progress_of(std::span<const double> distances_m);

struct Recording {
  Scene scene;
  Log<Input> inputs;
  Log<BodyState> bodies;
  Progress progress;
  double wake_share = 0;  // Of the cars' time, spent in a slipstream.
  std::uint64_t hash = 0;
};

/// Has the built-in drivers race from the grid.
Recording record_race(const Scene& scene, int seconds);

/// Times a playback, in ns for each car and tick. It must end with the recording's hash.
Trial playback(const Recording& recording, SimdPath path = default_simd_path());

}  // namespace chicane::bench
