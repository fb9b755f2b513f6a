#include "server/api/session_round.hpp"

#include "server/feeds/season_references.hpp"
#include "shared/formats/league/championship_json.hpp"
#include "shared/formats/league/points_table.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

std::optional<SessionRound> SessionRound::find(std::span<const FoundSeason> seasons,
                                               const std::string& session_id) {
  for (const FoundSeason& found : seasons) {
    if (std::optional<Fixture> fixture = fixture_of(*found.season, session_id)) {
      return SessionRound(found, *std::move(fixture), session_id);
    }
  }
  return std::nullopt;
}

SessionRound::SessionRound(const FoundSeason& found, Fixture fixture, const std::string& session_id)
    : found_(found),
      fixture_(std::move(fixture)),
      counted_(found.season->record_of(fixture_.round).counted(fixture_.session)) {
  if (counted_ != nullptr && counted_->id != session_id) {
    counted_ = nullptr;
  }
}

Json SessionRound::summary_json() const {
  const Season& season = *found_.season;
  return {{"name", season.rules.name},     {"title", season.rules.title},
          {"round", fixture_.round},       {"round_name", season.rules_of(fixture_.round).name},
          {"counts", counted_ != nullptr}, {"class_winners", class_winners_json()}};
}

Json SessionRound::class_winners_json() const {
  Json winners = Json::array();
  if (counted_ == nullptr) {
    return winners;
  }
  std::set<std::string> classes;
  for (const CountedDriver& driver :
       found_.ledger->classification_of(*counted_, fixture_.session)) {
    const std::string car_class = entry_in_round(*found_.season, fixture_.round, driver).car_class;
    if (classes.insert(car_class).second) {
      const bool has_won = can_win(fixture_.session, driver.standing);
      winners.push_back({{"class", car_class}, {"winner", has_won ? Json(driver.name) : Json()}});
    }
  }
  return winners;
}

Json SessionRound::score_json(const SeasonEntry& entry) const {
  if (counted_ == nullptr || fixture_.session != SessionKind::race) {
    return {};
  }
  for (const Json& row : found_.shown->json.at("standings")) {
    if (row.at("key") == entry.key && row.at("class") == entry.car_class) {
      return row.at("rounds").at(fixture_.round - 1);
    }
  }
  return {};
}

Json SessionRound::drivers_json(const Results& results) const {
  Json drivers = Json::array();
  for (const CountedDriver& driver : counted_from({}, results).drivers) {
    const SeasonEntry entry = entry_in_round(*found_.season, fixture_.round, driver);
    Json& row = drivers.emplace_back(entry_json(entry));
    row["score"] = score_json(entry);
  }
  return drivers;
}

std::vector<std::string> SessionRound::session_ids() const {
  const RoundRecord& record = found_.season->record_of(fixture_.round);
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
