// A championship's tables, worked out afresh from its ledger. docs/championships.md states the
// rules.
#pragma once

#include "shared/formats/league/ledger.hpp"

namespace chicane {

/// For each place, unless the organiser says otherwise.
inline std::vector<int> usual_points() {
  return {25, 18, 15, 12, 10, 8, 6, 4, 2, 1};
}

/// What a driver or a team took from one round.
struct RoundScore {
  /// In the class. A team has that of its best driver.
  std::uint32_t position = 0;
  RaceStatus status = RaceStatus::finished;
  int points = 0;
  bool pole = false;
  bool fastest_lap = false;
  bool dropped = false;
};

struct TableRow {
  std::uint32_t position = 0;  // In the class.
  /// Of a team, only the name and the class. A driver who has no entry is made one.
  SeasonEntry who;
  bool bot = false;
  int points = 0;
  /// One for each round. It has no value where the driver or the team did not start.
  std::vector<std::optional<RoundScore>> rounds;
  /// Every place that scores or could, as a round and a position. They break ties.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> finishes;
};

/// Each goes class by class, with the leader first.
struct PointsTables {
  std::vector<TableRow> drivers;
  std::vector<TableRow> teams;
};

/// The season is one of the ledger's.
PointsTables points_tables(const Ledger& ledger, const Season& season);

/// A driver's entry as it was in this round, or as it is now. Without one, its car gives its class.
SeasonEntry entry_in_round(const Season& season, std::uint32_t round, const CountedDriver& driver);

}  // namespace chicane
