#include "client/cli/tournament/tournament_table.hpp"

#include <algorithm>

#include "shared/formats/league/championship_json.hpp"

namespace chicane {
namespace {

/// An entrant is scored under its place in the file. So the last tie-break, which goes by name,
/// owes nothing to the real one, and a bot may have another key in each race.
std::string label_of(std::ptrdiff_t entrant) {
  return fmt::format("{:02}", entrant);
}

}  // namespace

TournamentTable::TournamentTable(const Tournament& tournament)
    : tournament_(&tournament),
      season_{.rules = {.title = tournament.title, .points = tournament.points}} {
  season_.rules.rounds.assign(tournament.races(), {.sessions = {{.laps = tournament.laps}}});
  for (std::ptrdiff_t entrant = 0; entrant < std::ssize(tournament.entrants); ++entrant) {
    season_.entries.push_back({.key = label_of(entrant), .name = label_of(entrant)});
  }
}

void TournamentTable::count(std::size_t race, const std::optional<Results>& results) {
  std::optional<CountedSession>& counted = season_.records.at(race).settled[SessionKind::race];
  if (!results) {
    return;
  }
  counted = counted_from("", *results);
  const std::vector<TournamentEntrant>& entrants = tournament_->entrants;
  for (CountedDriver driver : std::exchange(counted->drivers, {})) {
    const auto entrant = std::ranges::find(entrants, driver.name, &TournamentEntrant::name);
    if (entrant == entrants.end()) {
      continue;
    }
    driver.key = label_of(entrant - entrants.begin());
    // A championship lets a driver who retires score for the laps that it drove. Here it loses.
    if (driver.standing.status == RaceStatus::retired) {
      driver.standing = {.status = RaceStatus::retired};
    }
    counted->drivers.push_back(std::move(driver));
  }
}

Json TournamentTable::championship() const {
  Json shown = championship_json(Ledger(""), season_);
  for (Json& row : shown.at("standings")) {
    row["name"] = tournament_->entrants.at(std::stoul(row.at("key").get<std::string>())).name;
  }
  return shown;
}

}  // namespace chicane
