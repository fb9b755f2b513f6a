#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "shared/bots/driver/skill.hpp"
#include "shared/net/messages.hpp"

namespace chicane {

/// What starts a qualifying session or a race.
enum class StartRule : std::uint8_t { automatic, ready, admin };

/// The caller keeps these in range: at least one track, car and session, sessions that pass
/// `check`, and bots and awaited drivers that together fit `capacity_of` the room.
struct RoomSettings {
  std::string name = "main";
  /// Empty for a room that is open to all.
  std::string password;
  std::vector<std::shared_ptr<const Track>> tracks;
  std::vector<std::shared_ptr<const CarModel>> cars;
  Mode mode = Mode::race;
  Pace pace = Pace::realtime;
  /// Run in this order on each track. A time trial has one, which is endless if it has no laps.
  std::vector<RaceSettings> sessions{{.laps = 3}};
  /// The damage and the assists. The room sets the rest for each heat.
  WorldSettings world;
  std::uint32_t seats = max_seats;

  /// The built-in drivers inside the server.
  std::vector<Identity> bots;
  /// More of them, who drive only while the field is smaller than their number.
  std::vector<Identity> fillers;
  Skill bot_skill = Skill::pro;
  /// Whether drivers who declare themselves bots may join.
  bool admits_bots = true;

  /// How many remote drivers the first session on a track needs before it starts.
  std::uint32_t wait_for = 0;
  StartRule start = StartRule::automatic;
  /// Decides the bots' pace, and in real time the grid.
  std::uint64_t seed = 0;
  /// The room closes after the last session on its first track.
  bool once = false;

  bool operator==(const RoomSettings&) const = default;
};

/// What its laps are kept behind: its name if it has a password, and otherwise nothing.
inline std::string lock_of(const RoomSettings& room) {
  return room.password.empty() ? "" : room.name;
}

/// The house drivers take the room's cars in turn.
inline std::uint8_t house_car(const RoomSettings& room, std::size_t number) {
  return static_cast<std::uint8_t>(number % room.cars.size());
}

/// How many drivers a room holds. In a race, the grid must fit on every track.
std::uint32_t capacity_of(const RoomSettings& settings);

/// `race (3 laps)`, `practice (10:00)` or `time trial`.
std::string describe_session(Mode mode, const RaceSettings& session);

}  // namespace chicane
