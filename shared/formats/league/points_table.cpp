#include "shared/formats/league/points_table.hpp"

namespace chicane {
namespace {

/// By class, and then by a driver's key or a team's name.
using TableRows = std::map<std::pair<std::string, std::string>, TableRow>;

struct Starter {
  CountedDriver driver;
  SeasonEntry entry;
  RoundScore score;

  bool can_score() const {
    return driver.standing.laps > 0 && driver.standing.status != RaceStatus::disqualified;
  }
};

/// The key of each class's fastest driver in qualifying.
std::map<std::string, std::string> poles_in(const Ledger& ledger, const Season& season,
                                            std::uint32_t round) {
  std::map<std::string, std::string> poles;
  if (const CountedSession* session = season.record_of(round).counted(SessionKind::qualifying)) {
    for (const CountedDriver& driver :
         ledger.classification_of(*session, SessionKind::qualifying)) {
      if (driver.standing.best_lap_us && driver.standing.status != RaceStatus::disqualified) {
        poles.try_emplace(entry_in_round(season, round, driver).car_class, driver.key);
      }
    }
  }
  return poles;
}

/// `starters` are of one class, with the winner first.
void award_points(const ChampionshipRules& rules, std::string_view pole,
                  std::vector<Starter>& starters) {
  Starter* fastest = nullptr;
  std::uint32_t place = 0;
  for (Starter& starter : starters) {
    const Standing& car = starter.driver.standing;
    RoundScore& score = starter.score = {.position = ++place, .status = car.status};
    if (starter.can_score() && place <= rules.points.size()) {
      score.points = rules.points[place - 1];
    }
    if (starter.driver.key == pole && car.status != RaceStatus::disqualified) {
      score.pole = true;
      score.points += rules.pole_points;
    }
    if (starter.can_score() && car.best_lap_us &&
        (fastest == nullptr || car.best_lap_us < fastest->driver.standing.best_lap_us)) {
      fastest = &starter;
    }
  }
  if (fastest != nullptr) {
    fastest->score.fastest_lap = true;
    fastest->score.points += rules.fastest_lap_points;
  }
}

/// A team's drivers come in the order of their finishes.
void add_score(TableRow& row, std::uint32_t round, const Starter& starter) {
  row.rounds.resize(max_rounds);
  if (std::optional<RoundScore>& score = row.rounds[round - 1]) {
    score->points += starter.score.points;
    score->pole = score->pole || starter.score.pole;
    score->fastest_lap = score->fastest_lap || starter.score.fastest_lap;
  } else {
    score = starter.score;
  }
  if (starter.can_score()) {
    row.finishes.emplace_back(round, starter.score.position);
  }
}

void score_round(const Ledger& ledger, const Season& season, std::uint32_t round,
                 TableRows& drivers, TableRows& teams) {
  const CountedSession* race = season.record_of(round).counted(SessionKind::race);
  if (race == nullptr) {
    return;
  }
  std::map<std::string, std::vector<Starter>> classes;
  for (const CountedDriver& driver : ledger.classification_of(*race, SessionKind::race)) {
    const SeasonEntry entry = entry_in_round(season, round, driver);
    classes[entry.car_class].push_back({driver, entry});
  }
  std::map<std::string, std::string> poles = poles_in(ledger, season, round);
  for (auto& [car_class, starters] : classes) {
    award_points(season.rules, poles[car_class], starters);
    for (const Starter& starter : starters) {
      TableRow& row = drivers[{car_class, starter.driver.key}];
      row.who = starter.entry;
      row.bot = starter.driver.bot;
      add_score(row, round, starter);
      if (const std::string& name = starter.entry.team; !name.empty()) {
        TableRow& team = teams[{car_class, name}];
        team.who = {.name = name, .car_class = car_class};
        add_score(team, round, starter);
      }
    }
  }
}

/// A skipped round makes the season shorter, and takes nobody's dropped score.
std::size_t scores_that_count(const Season& season) {
  auto count = std::ssize(season.rules.rounds) - season.rules.dropped_scores;
  for (const RoundRecord& record : season.records) {
    const bool skipped =
        record.settled.contains(SessionKind::race) && record.counted(SessionKind::race) == nullptr;
    count -= skipped ? 1 : 0;
  }
  return std::max<std::ptrdiff_t>(count, 1);
}

/// Of two equal scores, the later is dropped. A disqualification always counts, or it would cost
/// nothing.
void total_points(TableRow& row, std::size_t counting) {
  std::vector<RoundScore*> scores;
  for (std::optional<RoundScore>& score : row.rounds) {
    if (score) {
      scores.push_back(&*score);
    }
  }
  const auto is_disqualification = [](const RoundScore* score) {
    return score->status == RaceStatus::disqualified;
  };
  std::ranges::stable_sort(scores, std::greater(), [&](const RoundScore* score) {
    return std::pair(is_disqualification(score), score->points);
  });
  for (std::size_t best = 0; best < scores.size(); ++best) {
    scores[best]->dropped = best >= counting && !is_disqualification(scores[best]);
    row.points += scores[best]->dropped ? 0 : scores[best]->points;
  }
}

/// The lesser ranks higher: more wins, then more second places and so on, and then the better
/// finish in the latest round that tells two apart.
std::vector<std::int64_t> count_back(const TableRow& row) {
  std::vector<std::int64_t> order(max_seats, 0);
  order.resize(max_seats + max_rounds, max_seats + 1);
  for (const auto& [round, position] : row.finishes) {
    --order[std::min(position, max_seats) - 1];
    std::int64_t& best = order[order.size() - round];
    best = std::min<std::int64_t>(best, position);
  }
  return order;
}

std::vector<TableRow> ranked(const ChampionshipRules& rules, TableRows rows, std::size_t counting) {
  std::vector<TableRow> table;
  for (auto& [identity, row] : rows) {
    row.rounds.resize(rules.rounds.size());
    total_points(row, counting);
    table.push_back(std::move(row));
  }
  std::ranges::stable_sort(table, {}, [&](const TableRow& row) {
    const std::string& car_class = row.who.car_class;
    const auto listed = std::ranges::find(rules.classes, car_class, &CarClass::name);
    return std::tuple(listed, car_class.empty(), car_class, -row.points, count_back(row),
                      row.who.name);
  });
  for (std::size_t i = 0; i < table.size(); ++i) {
    const bool follows = i > 0 && table[i - 1].who.car_class == table[i].who.car_class;
    table[i].position = follows ? table[i - 1].position + 1 : 1;
  }
  return table;
}

}  // namespace

SeasonEntry entry_in_round(const Season& season, std::uint32_t round, const CountedDriver& driver) {
  for (const auto* entries : {&season.record_of(round).entries, &season.entries}) {
    if (const SeasonEntry* entry = find_entry(*entries, driver.key)) {
      return *entry;
    }
  }
  return {.key = driver.key,
          .name = driver.name,
          .car = driver.car,
          .car_class = class_of_car(season.rules, driver.car)};
}

PointsTables points_tables(const Ledger& ledger, const Season& season) {
  TableRows drivers;
  TableRows teams;
  for (std::uint32_t round = 1; round <= season.rules.rounds.size(); ++round) {
    score_round(ledger, season, round, drivers, teams);
  }
  for (const SeasonEntry& entry : season.entries) {
    drivers[{entry.car_class, entry.key}].who = entry;
    if (!entry.team.empty()) {
      teams[{entry.car_class, entry.team}].who = {.name = entry.team, .car_class = entry.car_class};
    }
  }
  return {ranked(season.rules, std::move(drivers), scores_that_count(season)),
          ranked(season.rules, std::move(teams), max_rounds)};
}

}  // namespace chicane
