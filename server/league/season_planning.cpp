#include "server/league/season_planning.hpp"

#include "server/league/entry_rules.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/formats/league/grid.hpp"

namespace chicane {
namespace {

PublicKey key_in(const std::string& digits) {
  return identity_of({.key = digits}).key;
}

std::vector<PublicKey> regulars_of(const Season& season) {
  const CountedSession* latest = nullptr;
  for (const RoundRecord& record : season.records) {
    for (const auto& [kind, counted] : record.settled) {
      latest = counted ? &*counted : latest;
    }
  }
  std::vector<PublicKey> keys;
  for (std::size_t i = 0; latest != nullptr && i < latest->drivers.size(); ++i) {
    keys.push_back(key_in(latest->drivers[i].key));
  }
  return keys;
}

SeasonHold hold_on(const Season& season, const Fixture& next,
                   std::chrono::microseconds since_1970) {
  const RoundRules& round = season.rules_of(next.round);
  if (!is_due(round, since_1970)) {
    return SeasonHold::schedule;
  }
  const bool lacks_grid = round.grid == GridRule::admin && !season.record_of(next.round).grid;
  return lacks_grid && next.session == SessionKind::race ? SeasonHold::grid : SeasonHold::none;
}

}  // namespace

bool is_due(const RoundRules& round, std::chrono::microseconds since_1970) {
  return since_1970 >= std::chrono::seconds(round.starts_unix_s.value_or(0));
}

SeasonPlan plan_season(const Ledger& ledger, std::string_view championship,
                       std::chrono::microseconds since_1970) {
  const Season& season = *ledger.find_season(championship);
  const std::optional<Fixture> next = season.next_fixture();
  const Fixture fixture = next.value_or(
      Fixture{season.rules.name, static_cast<std::uint32_t>(season.rules.rounds.size())});
  const RoundRules& round = season.rules_of(fixture.round);
  SeasonPlan plan{
      .fixture = fixture,
      .hold = next ? hold_on(season, fixture, since_1970) : SeasonHold::finished,
      .track_id = round.track_id,
      .session = *std::ranges::find(round.sessions, fixture.session, &RaceSettings::kind),
      .start =
          static_cast<StartRule>(std::ranges::find(start_names, round.start) - start_names.begin()),
      .opens_round = fixture.session == round.sessions.front().kind,
      .ballast = {season, points_tables(ledger, season).drivers},
      .regulars = regulars_of(season)};
  std::ranges::transform(grid_of(ledger, season, fixture.round), std::back_inserter(plan.grid),
                         key_in);
  for (const SeasonEntry& entry : season.entries) {
    plan.entries.push_back({key_in(entry.key), entry.name, folded_name(entry.name), entry.car});
  }
  return plan;
}

}  // namespace chicane
