// An episode is a world that a program sets up for itself, as in training. Its cars are on the
// track from tick 0, wherever and however fast it likes. So it proves nothing about a lap time, and
// no leaderboard takes it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/physics/world/spawn.hpp"
#include "shared/race/race_settings.hpp"
#include "shared/race/venue.hpp"

namespace chicane {

struct CarStart {
  std::uint8_t model = 0;  // Of the venue's.
  Placement placement;
  float ballast_kg = 0;

  /// Its ballast is never -0, which a file would not keep apart from 0.
  CarCondition condition() const { return {.ballast_kg = ballast_kg + 0.0F}; }
  bool operator==(const CarStart&) const = default;
};

struct Episode {
  std::vector<CarStart> cars;  // One for each seat.
  /// Without rules, each car is only timed.
  std::optional<RaceSettings> race;
  /// Its seats and its revision are ignored: see `settings_of`.
  WorldSettings world;

  bool operator==(const Episode&) const = default;
};

/// The rules that score an episode which had none. They hold no car back, and outlast it.
inline constexpr RaceSettings open_practice{.kind = SessionKind::practice,
                                            .duration_ticks = max_duration_ticks};

/// With a seat for each car, and the lowest physics revision that has the episode's features.
WorldSettings settings_of(const Episode& episode);

/// Whether an episode from outside can start. It allocates only for an error.
Status check(const Venue& venue, const Episode& episode);

/// Whether a frame from outside may be one of an episode, whose events are all the marshal's.
Status check_episode_frame(const Scene& scene, const Frame& frame);

}  // namespace chicane
