#include "shared/formats/league/session_round.hpp"

#include <algorithm>
#include <set>

#include "shared/formats/league/championship_json.hpp"
#include "shared/formats/league/points_table.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

std::optional<Fixture> fixture_of(const Season& season, const std::string& session_id) {
  std::optional<Fixture> started_for;
  for (std::uint32_t round = 1; round <= season.rules.rounds.size(); ++round) {
    for (const auto& [kind, counted] : season.record_of(round).settled) {
      if (counted && counted->id == session_id) {
        return Fixture{season.rules.name, round, kind};
      }
    }
    for (const auto& [kind, ids] : season.record_of(round).started) {
      if (std::ranges::count(ids, session_id) > 0) {
        started_for = Fixture{season.rules.name, round, kind};
      }
    }
  }
  return started_for;
}

std::optional<SessionRound> SessionRound::find(const Ledger& ledger, const Season& season,
                                               const std::string& session_id) {
  std::optional<Fixture> fixture = fixture_of(season, session_id);
  if (!fixture) {
    return std::nullopt;
  }
  return SessionRound(ledger, season, *std::move(fixture), session_id);
}

SessionRound::SessionRound(const Ledger& ledger, const Season& season, Fixture fixture,
                           const std::string& session_id)
    : ledger_(&ledger),
      season_(&season),
      fixture_(std::move(fixture)),
      counted_(season.record_of(fixture_.round).counted(fixture_.session)) {
  if (counted_ != nullptr && counted_->id != session_id) {
    counted_ = nullptr;
  }
}

SessionRound::Json SessionRound::summary_json() const {
  const Season& season = *season_;
  return {{"name", season.rules.name},     {"title", season.rules.title},
          {"round", fixture_.round},       {"round_name", season.rules_of(fixture_.round).name},
          {"counts", counted_ != nullptr}, {"class_winners", class_winners_json()}};
}

SessionRound::Json SessionRound::class_winners_json() const {
  Json winners = Json::array();
  if (counted_ == nullptr) {
    return winners;
  }
  std::set<std::string> classes;
  for (const CountedDriver& driver : ledger_->classification_of(*counted_, fixture_.session)) {
    const std::string car_class = entry_in_round(*season_, fixture_.round, driver).car_class;
    if (classes.insert(car_class).second) {
      const bool has_won = can_win(fixture_.session, driver.standing);
      winners.push_back({{"class", car_class}, {"winner", has_won ? Json(driver.name) : Json()}});
    }
  }
  return winners;
}

SessionRound::Json SessionRound::score_json(const SeasonEntry& entry, const Json& standings) const {
  if (counted_ == nullptr || fixture_.session != SessionKind::race) {
    return {};
  }
  for (const Json& row : standings) {
    if (row.at("key") == entry.key && row.at("class") == entry.car_class) {
      return row.at("rounds").at(fixture_.round - 1);
    }
  }
  return {};
}

SessionRound::Json SessionRound::drivers_json(const Results& results, const Json& standings) const {
  Json drivers = Json::array();
  for (const CountedDriver& driver : counted_from({}, results).drivers) {
    const SeasonEntry entry = entry_in_round(*season_, fixture_.round, driver);
    Json& row = drivers.emplace_back(entry_json(entry));
    row["score"] = score_json(entry, standings);
  }
  return drivers;
}

std::vector<std::string> SessionRound::session_ids() const {
  const RoundRecord& record = season_->record_of(fixture_.round);
  std::map<SessionKind, std::vector<std::string>> by_kind = record.started;
  for (const auto& [kind, counted] : record.settled) {
    if (counted && std::ranges::count(by_kind[kind], counted->id) == 0) {
      by_kind[kind].push_back(counted->id);
    }
  }
  std::vector<std::string> ids;
  for (const auto& [kind, started] : by_kind) {
    ids.insert(ids.end(), started.begin(), started.end());
  }
  return ids;
}

}  // namespace chicane
