#include "shared/formats/replay/episode_text.hpp"

namespace chicane {
namespace {

/// Whether a session on a server could start a car there.
bool is_standard(const Track& track, const Placement& placement) {
  for (std::uint32_t slot = 0; slot < std::min(max_seats, grid_slots(track)); ++slot) {
    if (placement == grid_placement(track, slot)) {
      return true;
    }
  }
  return placement == time_trial_placement(track, 0);
}

std::string describe_placement(const std::string& driver, const Placement& placement) {
  std::string text = fmt::format("{} starts at {:.0f} m", driver, placement.station_m);
  if (placement.speed_mps != 0) {
    text += fmt::format(", at {:.1f} m/s", placement.speed_mps);
  }
  return text;
}

}  // namespace

std::vector<std::string> episode_changes(const Replay& replay) {
  const Episode& episode = *replay.header.episode;
  std::vector<std::string> changes;
  if (!episode.race) {
    changes.emplace_back("no race rules");
  }
  if (episode.world.grip != 1) {
    changes.push_back(fmt::format("grip {}", episode.world.grip));
  }
  for (std::size_t seat = 0; seat < episode.cars.size(); ++seat) {
    const CarStart& car = episode.cars[seat];
    const std::string& driver = replay.entrants[seat].name;
    if (car.ballast_kg != 0) {
      changes.push_back(fmt::format("{} kg of ballast on {}", car.ballast_kg, driver));
    }
    if (!is_standard(*replay.scene.track, car.placement)) {
      changes.push_back(describe_placement(driver, car.placement));
    }
  }
  return changes;
}

}  // namespace chicane
