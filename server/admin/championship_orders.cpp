// Orders about a championship: its entries, and which sessions count.
#include <fmt/format.h>

#include "server/admin/orders.hpp"
#include "server/league/entry_rules.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/formats/league/championship_json.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// The order's championship, or else the only one that can be meant: hosted, and if possible not
/// over.
Result<FoundSeason> season_of(const LeagueView& league, const AdminOrder& order) {
  if (const std::optional<FoundSeason> found = league.find(order.championship)) {
    return *found;
  }
  std::vector<FoundSeason> hosted = league.seasons();
  std::erase_if(hosted, [](const FoundSeason& one) { return !one.is_hosted; });
  if (hosted.empty()) {
    return fail("this server hosts no championship");
  }
  std::vector<std::string> names;
  std::ranges::transform(hosted, std::back_inserter(names),
                         [](const FoundSeason& one) { return one.season->rules.name; });
  if (hosted.size() > 1) {
    std::erase_if(hosted, [](const FoundSeason& one) { return !one.season->next_fixture(); });
  }
  if (order.championship.empty() && hosted.size() == 1) {
    return hosted.front();
  }
  return fail("{}; expected one of {}",
              order.championship.empty()
                  ? "name a championship"
                  : "there is no championship " + excerpt(order.championship),
              fmt::join(names, ", "));
}

Result<SignUp> sign_up_of(AdminContext& server, const AdminOrder& order) {
  std::vector<SignUp> found = server.inbox.current_contents()->sign_ups;
  std::erase_if(found, [&](const SignUp& one) {
    return (!order.championship.empty() && order.championship != one.championship) ||
           !answers_to(identity_of(one.entry), order.subject);
  });
  if (found.size() == 1) {
    return found.front();
  }
  return found.empty() ? fail("nobody called {} has signed up", excerpt(order.subject))
                       : fail("there are several sign-ups of {}; name a championship, or a key",
                              excerpt(order.subject));
}

const SeasonEntry* entry_named(const Season& season, std::string_view subject) {
  const auto found = std::ranges::find_if(season.entries, [&](const SeasonEntry& one) {
    return answers_to(identity_of(one), subject);
  });
  return found == season.entries.end() ? nullptr : &*found;
}

Status check_not_configured(const SeasonEntry* entry) {
  return entry != nullptr && entry->configured
             ? fail("the entry of {} is in the config; change it there, and reload", entry->name)
             : Status();
}

/// A new class brings its own car, and a new car its own class, where the classes list their cars.
SeasonEntry with_changes(SeasonEntry entry, const AdminOrder& order,
                         const ChampionshipRules& rules) {
  const std::string listing = class_of_car(rules, order.car.value_or(entry.car));
  const bool car_follows = order.car_class && !listing.empty() && listing != *order.car_class;
  const bool class_follows = order.car && !listing.empty();
  entry.name = order.name.value_or(entry.name);
  entry.number = order.car_number.value_or(entry.number);
  entry.team = order.team.value_or(entry.team);
  entry.car = order.car.value_or(car_follows ? "" : entry.car);
  entry.car_class = order.car_class.value_or(class_follows ? "" : entry.car_class);
  return entry;
}

Result<Json> record_entry(AdminContext& server, const FoundSeason& found, const SeasonEntry& given,
                          const AdminOrder& order) {
  const Season& season = *found.season;
  CHICANE_TRY(check_not_configured(find_entry(season.entries, given.key)));
  const Result<SeasonEntry> entry =
      completed_entry(season.rules, season.entries, with_changes(given, order, season.rules));
  CHICANE_TRY(entry);
  CHICANE_TRY(
      server.league.record(found.ledger->room(), statement::Enter{season.rules.name, *entry}));
  Json done = logged(fmt::format("{}: {} is on the entry list", season.rules.name, entry->name));
  done["entry"] = entry_json(*entry);
  return done;
}

Status check_countable(const FoundSeason& found, const AdminOrder& order,
                       const StoredResults& stored) {
  const Season& season = *found.season;
  if (order.number > season.rules.rounds.size()) {
    return fail("the round is {}; expected 1 to {}", order.number, season.rules.rounds.size());
  }
  const RoundRules& round = season.rules_of(static_cast<std::uint32_t>(order.number));
  const Results& results = stored.results;
  if (stored.origin.room != found.ledger->room() || results.time_trial ||
      results.settings.kind == SessionKind::practice ||
      printable(results.track.name) != round.track) {
    return fail("that is a {} on {} in the room {}; expected a race or a qualifying on {} in '{}'",
                kind_of(results), excerpt(results.track.name), excerpt(stored.origin.room),
                excerpt(round.track), found.ledger->room());
  }
  for (std::uint32_t other = 1; other <= season.rules.rounds.size(); ++other) {
    const CountedSession* counted = season.record_of(other).counted(results.settings.kind);
    if (other != order.number && counted != nullptr && counted->id == order.result) {
      return fail("that session counts for round {} already", other);
    }
  }
  return {};
}

}  // namespace

Result<Json> order::list_sign_ups(AdminContext& server, const AdminOrder& order) {
  Json rows = Json::array();
  for (const auto inbox = server.inbox.current_contents();
       const SignUp& sign_up : inbox->sign_ups) {
    if (order.championship.empty() || order.championship == sign_up.championship) {
      Json& row = rows.emplace_back(entry_json(sign_up.entry));
      row.update({{"championship", sign_up.championship},
                  {"address", sign_up.origin},
                  {"received_utc", sign_up.received_utc}});
    }
  }
  return Json{{"sign_ups", std::move(rows)}};
}

Result<Json> order::approve(AdminContext& server, const AdminOrder& order) {
  const Result<SignUp> sign_up = sign_up_of(server, order);
  CHICANE_TRY(sign_up);
  const std::shared_ptr<const LeagueView> league = server.league.current_view();
  const Result<FoundSeason> found = season_of(*league, {.championship = sign_up->championship});
  CHICANE_TRY(found);
  Result<Json> done = record_entry(server, *found, sign_up->entry, order);
  CHICANE_TRY(done);
  CHICANE_TRY(server.inbox.remove_sign_up(sign_up->championship, sign_up->entry.key));
  return done;
}

Result<Json> order::reject(AdminContext& server, const AdminOrder& order) {
  const Result<SignUp> sign_up = sign_up_of(server, order);
  CHICANE_TRY(sign_up);
  CHICANE_TRY(server.inbox.remove_sign_up(sign_up->championship, sign_up->entry.key));
  return logged(
      fmt::format("{}: rejected the sign-up of {}", sign_up->championship, sign_up->entry.name));
}

Result<Json> order::enter(AdminContext& server, const AdminOrder& order) {
  const std::shared_ptr<const LeagueView> league = server.league.current_view();
  const Result<FoundSeason> found = season_of(*league, order);
  CHICANE_TRY(found);
  if (const SeasonEntry* known = entry_named(*found->season, order.key.value_or(order.subject))) {
    return record_entry(server, *found, *known, order);
  }
  const Result<PublicKey> key = order.key ? parse_public_key(*order.key) : key_named(server, order);
  CHICANE_TRY(key);
  if (parse_public_key(order.subject) && !order.name) {
    return fail("that key has no entry yet; give its name too");
  }
  return record_entry(server, *found, {format_hex(*key), order.subject}, order);
}

Result<Json> order::remove_entry(AdminContext& server, const AdminOrder& order) {
  const std::shared_ptr<const LeagueView> league = server.league.current_view();
  const Result<FoundSeason> found = season_of(*league, order);
  CHICANE_TRY(found);
  const std::string& name = found->season->rules.name;
  const SeasonEntry* entry = entry_named(*found->season, order.subject);
  if (entry == nullptr) {
    return fail("nobody called {} is on the entry list of {}", excerpt(order.subject), name);
  }
  CHICANE_TRY(check_not_configured(entry));
  CHICANE_TRY(
      server.league.record(found->ledger->room(), statement::RemoveEntry{name, entry->key}));
  return logged(
      fmt::format("{}: {} is off the entry list, and keeps any points", name, entry->name));
}

Result<Json> order::count(AdminContext& server, const AdminOrder& order) {
  const std::shared_ptr<const LeagueView> league = server.league.current_view();
  const Result<FoundSeason> found = season_of(*league, order);
  CHICANE_TRY(found);
  const Result<StoredResults> stored = read_stored(server, order.result);
  CHICANE_TRY(stored);
  CHICANE_TRY(check_countable(*found, order, *stored));
  const Fixture fixture{found->season->rules.name, static_cast<std::uint32_t>(order.number),
                        stored->results.settings.kind};
  CHICANE_TRY(server.league.record(
      found->ledger->room(),
      statement::Settle{fixture, counted_from(order.result, stored->results)}));
  return logged(fmt::format("{}: {} counts as the {} of round {}", fixture.championship,
                            order.result, name_of(fixture.session), fixture.round));
}

}  // namespace chicane
