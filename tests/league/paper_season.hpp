// A season that is written straight into a ledger, with no racing.
#pragma once

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "shared/formats/league/points_table.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {

using Names = std::vector<std::string>;

/// A driver's key is its name here. Each is a second slower than the one before, over 10 laps.
inline CountedSession finishing_order(const std::string& id, const Names& names) {
  CountedSession session{.id = id, .ticks = 1000};
  for (const std::string& name : names) {
    const auto behind_us = static_cast<Microseconds>(session.drivers.size()) * 1'000'000;
    session.drivers.push_back({name,
                               name,
                               false,
                               "gt",
                               {.status = RaceStatus::finished,
                                .laps = 10,
                                .total_us = 600'000'000 + behind_us,
                                .best_lap_us = 59'000'000 + behind_us}});
  }
  return session;
}

inline ChampionshipRules cup_rules(std::size_t rounds, std::vector<int> points) {
  const RoundRules round{.sessions = {{SessionKind::qualifying, 3}, {SessionKind::race, 10}}};
  return {.name = "cup", .points = std::move(points), .rounds = std::vector(rounds, round)};
}

struct PaperSeason {
  explicit PaperSeason(const ChampionshipRules& rules) { record(rules); }

  std::uint64_t record(const Statement& statement) {
    entries.push_back(ledger.sign(statement, key, "2027-01-07T19:00:00Z"));
    must(ledger.add(entries.back()));
    return ledger.length();
  }

  void race(std::uint32_t round, const Names& names) {
    record(
        statement::Settle{{"cup", round}, finishing_order(fmt::format("race-{}", round), names)});
  }

  void qualify(std::uint32_t round, const Names& names) {
    record(statement::Settle{{"cup", round, SessionKind::qualifying},
                             finishing_order(fmt::format("qualifying-{}", round), names)});
  }

  void enter(const std::string& name, const std::string& car_class, const std::string& team = "") {
    record(
        statement::Enter{"cup", {.key = name, .name = name, .team = team, .car_class = car_class}});
  }

  std::uint64_t disqualify(const std::string& id, const std::string& name) {
    return record(Decision{.kind = DecisionKind::disqualification, .session_id = id, .key = name});
  }

  const Season& season() const { return ledger.seasons().front(); }
  std::string drivers() const { return text_of(points_tables(ledger, season()).drivers); }
  std::string teams() const { return text_of(points_tables(ledger, season()).teams); }

  /// Such as `1 Ann 25, 2 Bob 18`.
  static std::string text_of(const std::vector<TableRow>& rows) {
    std::string text;
    for (const TableRow& row : rows) {
      text += fmt::format("{}{} {} {}", text.empty() ? "" : ", ", row.position, row.who.name,
                          row.points);
    }
    return text;
  }

  KeyPair key{KeySeed{1}};
  Ledger ledger{"league"};
  std::vector<nlohmann::json> entries;
};

}  // namespace chicane::test
