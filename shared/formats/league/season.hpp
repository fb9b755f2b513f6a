// A championship as its room's ledger has it: the rules, the entries, and the sessions that count.
// Keys and ids are in hex. docs/championships.md has the meanings.
#pragma once

#include <map>

#include "shared/formats/results/results.hpp"

namespace chicane {

inline constexpr std::size_t max_rounds = 64;
inline constexpr std::size_t max_season_entries = 256;
inline constexpr int max_points = 10'000;
inline constexpr int max_car_number = 999;
/// For a class, and as much again for success.
inline constexpr int max_ballast_kg = 500;

enum class GridRule : std::uint8_t {
  qualifying,
  standings,
  reversed_qualifying,
  reversed_standings,
  admin,
};

/// In the order of `GridRule`.
inline constexpr std::array<std::string_view, 5> grid_rule_names{
    "qualifying", "standings", "reversed-qualifying", "reversed-standings", "admin"};

struct RoundRules {
  std::string name;
  std::string track;
  std::string track_id;
  /// Without it, the round follows the one before.
  std::optional<std::int64_t> starts_unix_s;
  /// In the order of `SessionKind`. The last is the race.
  std::vector<RaceSettings> sessions;
  std::string start;  // As a room's `start` in the config.
  GridRule grid = GridRule::qualifying;
  std::uint32_t reversed_places = max_seats;

  bool operator==(const RoundRules&) const = default;
};

struct CarClass {
  std::string name;
  std::vector<std::string> cars;  // Empty for any.
  int ballast_kg = 0;

  bool operator==(const CarClass&) const = default;
};

struct ChampionshipRules {
  std::string name;
  std::string title;
  std::vector<int> points;  // By place in a class.
  int pole_points = 0;
  int fastest_lap_points = 0;
  std::uint32_t dropped_scores = 0;
  std::vector<int> success_ballast_kg;  // By place in a class's table.
  bool takes_sign_ups = true;
  std::vector<std::string> cars;
  std::vector<CarClass> classes;
  std::vector<RoundRules> rounds;

  bool operator==(const ChampionshipRules&) const = default;
};

/// What is not given is empty, or 0.
struct SeasonEntry {
  std::string key;
  std::string name;
  int number = 0;
  std::string car;
  std::string team;
  std::string car_class;
  /// It is in the config, and not an admin's to change.
  bool configured = false;

  bool operator==(const SeasonEntry&) const = default;
};

/// One session of one round.
struct Fixture {
  std::string championship;
  std::uint32_t round = 0;  // From 1.
  SessionKind session = SessionKind::race;

  bool operator==(const Fixture&) const = default;
};

/// The facts that a table needs of a driver in a session, before any decision.
struct CountedDriver {
  std::string key;
  std::string name;
  bool bot = false;
  std::string car;
  /// Only its status, laps, total, penalty and best lap.
  Standing standing;

  bool operator==(const CountedDriver&) const = default;
};

/// The ledger holds these facts itself, so a table outlasts the session's files.
struct CountedSession {
  std::string id;
  std::string track_id;
  std::string final_hash;
  Tick ticks = 0;
  std::vector<Resume> resumes;
  std::vector<CountedDriver> drivers;  // The winner first.

  bool operator==(const CountedSession&) const = default;
};

/// `facts` have no decisions.
CountedSession counted_from(std::string id, const Results& facts);

struct RoundRecord {
  /// The sessions that are behind it. One that was skipped has no value.
  std::map<SessionKind, std::optional<CountedSession>> settled;
  /// The ids of all that were started, restarts too.
  std::map<SessionKind, std::vector<std::string>> started;
  /// As they were when the race was counted.
  std::vector<SeasonEntry> entries;
  /// The keys that an admin has put at the front of the grid.
  std::optional<std::vector<std::string>> grid;

  /// Null unless one counts.
  const CountedSession* counted(SessionKind kind) const;
};

struct Season {
  ChampionshipRules rules;
  std::vector<SeasonEntry> entries;
  std::array<RoundRecord, max_rounds> records;

  // A round is from 1.
  const RoundRules& rules_of(std::uint32_t round) const { return rules.rounds.at(round - 1); }
  const RoundRecord& record_of(std::uint32_t round) const { return records.at(round - 1); }

  /// None once the last race is behind it.
  std::optional<Fixture> next_fixture() const;
};

/// Null if there is none.
const SeasonEntry* find_entry(std::span<const SeasonEntry> entries, std::string_view key);

/// The first class that lists this car, or an empty name.
std::string class_of_car(const ChampionshipRules& rules, std::string_view car);

}  // namespace chicane
