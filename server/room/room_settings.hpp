#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "shared/bots/driver/skill.hpp"
#include "shared/formats/league/season.hpp"
#include "shared/net/messages.hpp"
#include "shared/race/endurance_options.hpp"

namespace chicane {

/// What starts a qualifying session or a race.
enum class StartRule : std::uint8_t { automatic, ready, admin };

/// In the order of `StartRule`.
inline constexpr std::array<std::string_view, 3> start_names{"auto", "ready", "admin"};

/// As the config has it.
struct ChampionshipSettings {
  ChampionshipRules rules;
  std::vector<SeasonEntry> entries;
  /// A secret. Empty for none.
  std::string discord_webhook_url;
  std::vector<EnduranceOptions> endurance;  // For each round.

  bool operator==(const ChampionshipSettings&) const = default;
};

/// The caller keeps these in range: at least one track, car and session, sessions that pass
/// `check`, and bots and awaited drivers that together fit `capacity_of` the room.
struct RoomSettings {
  std::string name = "main";
  /// Empty for a room that is open to all.
  std::string password;
  /// It is open, and everybody may read what it stored while it had a password.
  bool opens_its_past = false;
  std::vector<std::shared_ptr<const Track>> tracks;
  std::vector<std::shared_ptr<const CarModel>> cars;
  Mode mode = Mode::race;
  Pace pace = Pace::realtime;
  /// Run in this order on each track. A time trial has one, which is endless if it has no laps.
  std::vector<RaceSettings> sessions{{.laps = 3}};
  /// The damage and the assists. The room sets the rest for each heat.
  WorldSettings world;
  /// `plan_endurance` takes it on every track. A championship's rounds have their own.
  EnduranceOptions endurance;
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
  /// A visitor asked for it, and it closes when it has been empty for a while.
  bool on_demand = false;

  /// Run one after another. With any, a `SeasonPlan` takes the place of `sessions` and `start`, and
  /// `tracks` has those of all their rounds.
  std::vector<ChampionshipSettings> championships;
  /// Only those who are on the entry list may drive.
  bool entrants_only = false;

  bool operator==(const RoomSettings&) const = default;
};

/// What its laps are kept behind: its name if it has a password, and otherwise nothing.
inline std::string lock_of(const RoomSettings& room) {
  return room.password.empty() ? "" : room.name;
}

/// The number is from 1.
inline std::string house_name(std::size_t number) {
  return fmt::format("House {}", number);
}

/// The house drivers take the room's cars in turn.
inline std::uint8_t house_car(const RoomSettings& room, std::size_t number) {
  return static_cast<std::uint8_t>(number % room.cars.size());
}

inline constexpr std::size_t max_room_name_bytes = 32;

/// It ends an address and is part of a URL. A championship's name follows the same rule.
bool is_room_name(std::string_view name);

/// How many drivers a room holds. In a race, the grid must fit on every track.
std::uint32_t capacity_of(const RoomSettings& settings);

/// For a championship's session, or with null for any other.
const EnduranceOptions& endurance_of(const RoomSettings& settings, const Fixture* fixture);

/// The physics revision that a client needs for all of the room's sessions.
std::uint32_t revision_of(const RoomSettings& settings);

/// `race (3 laps)`, `practice (10:00)` or `time trial`.
std::string describe_session(Mode mode, const RaceSettings& session);

}  // namespace chicane
