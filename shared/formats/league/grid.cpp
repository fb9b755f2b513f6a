#include "shared/formats/league/grid.hpp"

#include "shared/formats/league/points_table.hpp"

namespace chicane {
namespace {

std::vector<SeasonEntry> by_qualifying(const Ledger& ledger, const Season& season,
                                       std::uint32_t round) {
  std::vector<SeasonEntry> order;
  if (const CountedSession* session = season.record_of(round).counted(SessionKind::qualifying)) {
    for (const CountedDriver& driver :
         ledger.classification_of(*session, SessionKind::qualifying)) {
      if (driver.standing.best_lap_us && driver.standing.status != RaceStatus::disqualified) {
        order.push_back(entry_in_round(season, round, driver));
      }
    }
  }
  return order;
}

/// Only those who have finished a race, so that a newcomer is never reversed onto pole.
std::vector<SeasonEntry> by_standings(const Ledger& ledger, const Season& season) {
  std::vector<SeasonEntry> order;
  for (const TableRow& row : points_tables(ledger, season).drivers) {
    if (!row.finishes.empty()) {
      order.push_back(row.who);
    }
  }
  return order;
}

/// Each class keeps its slots, so a slow one does not start in front of a fast one.
void reverse_classes(std::vector<SeasonEntry>& order, std::size_t places) {
  std::map<std::string, std::vector<SeasonEntry*>> classes;
  for (SeasonEntry& driver : order) {
    classes[driver.car_class].push_back(&driver);
  }
  for (const auto& [name, slots] : classes) {
    const std::size_t count = std::min(places, slots.size());
    for (std::size_t i = 0; i < count / 2; ++i) {
      std::swap(*slots[i], *slots[count - 1 - i]);
    }
  }
}

}  // namespace

std::vector<std::string> grid_of(const Ledger& ledger, const Season& season, std::uint32_t round) {
  using enum GridRule;
  const RoundRules& rules = season.rules_of(round);
  const std::vector<SeasonEntry> qualified = by_qualifying(ledger, season, round);
  const bool uses_standings = rules.grid == standings || rules.grid == reversed_standings;
  std::vector<SeasonEntry> order = uses_standings ? by_standings(ledger, season) : qualified;
  if (rules.grid == reversed_qualifying || rules.grid == reversed_standings) {
    reverse_classes(order, rules.reversed_places);
  }
  order.insert(order.end(), qualified.begin(), qualified.end());

  std::vector<std::string> keys = season.record_of(round).grid.value_or(std::vector<std::string>());
  for (const SeasonEntry& driver : order) {
    if (std::ranges::count(keys, driver.key) == 0) {
      keys.push_back(driver.key);
    }
  }
  return keys;
}

}  // namespace chicane
