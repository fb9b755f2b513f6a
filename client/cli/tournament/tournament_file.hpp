// A tournament as its file describes it. docs/tournaments.md has the keys.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "shared/physics/world/world.hpp"

namespace chicane {

inline constexpr std::string_view address_mark = "{address}";
inline constexpr std::string_view name_mark = "{name}";

struct TournamentEntrant {
  std::string name;
  std::vector<std::string> command;

  /// With `{address}` and `{name}` replaced.
  std::vector<std::string> command_for(std::string_view address) const;
};

struct Tournament {
  std::string title;
  /// That of the file. Its paths and its commands start here.
  std::filesystem::path folder;
  std::vector<std::shared_ptr<const Track>> tracks;
  std::vector<std::shared_ptr<const CarModel>> cars;
  std::uint32_t laps = 0;
  DamageMode damage = DamageMode::full;
  std::vector<int> points;
  std::size_t races_per_track = 0;
  std::chrono::duration<double> join_limit{};
  std::vector<TournamentEntrant> entrants;

  // Races count from 0, and go track by track.
  std::size_t races() const { return tracks.size() * races_per_track; }
  const Track& track_of(std::size_t race) const { return *tracks[race / races_per_track]; }
  /// Places in `entrants`, with pole position first.
  std::vector<std::size_t> grid_of(std::size_t race) const;
};

/// Also loads the tracks and the cars, and prints all warnings. An error names the file.
Result<Tournament> read_tournament(const std::filesystem::path& file);

}  // namespace chicane
