#include "shared/formats/league/championship_json.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/utc.hpp"
#include "shared/formats/league/ballast.hpp"

namespace chicane {
namespace {

using Shown = nlohmann::ordered_json;

Shown list_json(const auto& items, auto show) {
  Shown list = Shown::array();
  for (const auto& item : items) {
    list.push_back(show(item));
  }
  return list;
}

Shown class_json(const CarClass& listed) {
  return {{"name", listed.name}, {"cars", listed.cars}, {"ballast_kg", listed.ballast_kg}};
}

Shown score_json(const std::optional<RoundScore>& score) {
  if (!score) {
    return {};
  }
  return {{"position", score->position}, {"status", name_of(score->status)},
          {"points", score->points},     {"dropped", score->dropped},
          {"pole", score->pole},         {"fastest_lap", score->fastest_lap}};
}

Shown team_json(const TableRow& row) {
  return {{"position", row.position},
          {"name", row.who.name},
          {"class", row.who.car_class},
          {"points", row.points},
          {"rounds", list_json(row.rounds, score_json)}};
}

Shown driver_json(const TableRow& row, const BallastTable& ballast) {
  Shown json = team_json(row);
  json.update(entry_json(row.who));
  json["bot"] = row.bot;
  json["ballast_kg"] = ballast.in_class_kg(row.who.key, row.who.car_class);
  return json;
}

Shown session_json(const RaceSettings& session, const RoundRecord& record) {
  const CountedSession* counted = record.counted(session.kind);
  const auto started = record.started.find(session.kind);
  const Tick limit = session.duration_ticks;
  return {
      {"session", name_of(session.kind)},
      {"lap_limit", session.laps > 0 ? Shown(session.laps) : Shown()},
      {"time_limit_s", limit > 0 ? Shown(to_seconds(time_at(limit))) : Shown()},
      {"result_id", counted != nullptr ? Shown(counted->id) : Shown()},
      {"started_ids", started != record.started.end() ? Shown(started->second) : Shown::array()}};
}

std::string_view state_of(const RoundRecord& record) {
  if (record.counted(SessionKind::race) != nullptr) {
    return "held";
  }
  if (record.settled.contains(SessionKind::race)) {
    return "skipped";
  }
  return record.started.empty() ? "upcoming" : "begun";
}

Shown round_json(const Season& season, std::uint32_t number) {
  const RoundRules& round = season.rules_of(number);
  const RoundRecord& record = season.record_of(number);
  const std::optional<std::int64_t>& starts = round.starts_unix_s;
  return {{"round", number},
          {"name", round.name},
          {"track", {{"name", round.track}, {"id", round.track_id}}},
          {"starts_utc", starts ? Shown(format_utc(std::chrono::seconds(*starts))) : Shown()},
          {"grid", grid_rule_names[static_cast<std::size_t>(round.grid)]},
          {"state", state_of(record)},
          {"sessions", list_json(round.sessions, [&](const auto& session) {
             return session_json(session, record);
           })}};
}

}  // namespace

nlohmann::ordered_json entry_json(const SeasonEntry& entry) {
  return {{"key", entry.key},
          {"name", entry.name},
          {"number", entry.number > 0 ? Shown(entry.number) : Shown()},
          {"car", entry.car},
          {"team", entry.team},
          {"class", entry.car_class}};
}

nlohmann::ordered_json championship_json(const Ledger& ledger, const Season& season) {
  const ChampionshipRules& rules = season.rules;
  const std::optional<Fixture> next = season.next_fixture();
  const PointsTables tables = points_tables(ledger, season);
  const BallastTable ballast(season, tables.drivers);
  Shown rounds = Shown::array();
  for (std::uint32_t round = 1; round <= rules.rounds.size(); ++round) {
    rounds.push_back(round_json(season, round));
  }
  return {{"name", rules.name},
          {"title", rules.title},
          {"room", ledger.room()},
          {"ledger_length", ledger.length()},
          {"finished", !next},
          {"next_round", next ? Shown(next->round) : Shown()},
          {"sign_up", rules.takes_sign_ups && next},
          {"points", rules.points},
          {"pole_points", rules.pole_points},
          {"fastest_lap_points", rules.fastest_lap_points},
          {"dropped_scores", rules.dropped_scores},
          {"success_ballast_kg", rules.success_ballast_kg},
          {"cars", rules.cars},
          {"classes", list_json(rules.classes, class_json)},
          {"rounds", std::move(rounds)},
          {"entries", list_json(season.entries, entry_json)},
          {"standings", list_json(tables.drivers,
                                  [&](const TableRow& row) { return driver_json(row, ballast); })},
          {"teams", list_json(tables.teams, team_json)}};
}

}  // namespace chicane
