// The order that puts drivers at the front of the next race's grid.
#include <fmt/format.h>

#include "server/admin/orders.hpp"
#include "server/league/entry_rules.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// The drivers in `known` come first. Others are looked for in the room, or anywhere if it is
/// empty.
Result<std::vector<PublicKey>> keys_on_grid(AdminContext& server, const AdminOrder& order,
                                            std::span<const Identity> known,
                                            const std::string& room) {
  std::vector<PublicKey> keys;
  for (const std::string& driver : order.drivers) {
    const auto own =
        std::ranges::find_if(known, [&](auto& one) { return answers_to(one, driver); });
    const Result<PublicKey> key =
        own != known.end() ? own->key : key_named(server, {.room = room, .subject = driver});
    CHICANE_TRY(key);
    if (std::ranges::count(keys, *key) > 0) {
      return fail("{} is on the grid twice", excerpt(driver));
    }
    keys.push_back(*key);
  }
  return keys;
}

Status record_grid(AdminContext& server, const std::string& room, const Fixture& next,
                   std::span<const PublicKey> keys) {
  statement::SetGrid grid{{next.championship, next.round}};
  std::ranges::transform(keys, std::back_inserter(grid.keys), format_hex);
  CHICANE_TRY(server.league.record(room, grid));
  return {};
}

Status set_grid_here(AdminContext& server, const AdminOrder& order, const RegisteredRoom& room) {
  const RoomSettings& settings = room.settings();
  std::vector<Identity> house = settings.bots;
  house.insert(house.end(), settings.fillers.begin(), settings.fillers.end());
  const Result<std::vector<PublicKey>> keys = keys_on_grid(server, order, house, settings.name);
  CHICANE_TRY(keys);
  const auto set = [keys = *keys](Room& told, Instant /*now*/) -> Result<RoomView> {
    RoomView now = told.view();
    if (now.roster.mode != Mode::race || now.season_hold >= SeasonHold::recording ||
        (now.roster.under_way && now.session.kind == SessionKind::race)) {
      return fail("no race is waiting to start");
    }
    told.set_grid(keys);
    return now;
  };
  const Result<RoomView> view = ask_room<RoomView>(server, room, set);
  CHICANE_TRY(view);
  return view->fixture ? record_grid(server, settings.name, *view->fixture, *keys) : Status();
}

/// Its entrants, and then those who have driven in a session that counts, the latest first.
std::vector<Identity> drivers_on_record(const Season& season) {
  std::vector<Identity> drivers;
  for (const RoundRecord& record : season.records) {
    for (const auto& [kind, counted] : record.settled) {
      for (const CountedDriver& driver : counted.value_or(CountedSession()).drivers) {
        drivers.push_back(identity_of({driver.key, driver.name}));
      }
    }
  }
  std::ranges::transform(season.entries, std::back_inserter(drivers), identity_of);
  std::ranges::reverse(drivers);
  return drivers;
}

/// The room follows the ledger, wherever it runs.
Status set_grid_elsewhere(AdminContext& server, const AdminOrder& order, const FoundSeason& found) {
  const Season& season = *found.season;
  const Fixture next = *season.next_fixture();
  if (season.record_of(next.round).started.contains(SessionKind::race)) {
    return fail("the race of round {} has been started; give the order to the server that runs it",
                next.round);
  }
  const auto keys = keys_on_grid(server, order, drivers_on_record(season), {});
  CHICANE_TRY(keys);
  return record_grid(server, found.ledger->room(), next, *keys);
}

/// The next championship of the order's room, or of the only room that has one.
std::optional<FoundSeason> next_season(const LeagueView& league, const std::string& room) {
  std::vector<FoundSeason> open = league.seasons();
  std::erase_if(open, [&](const FoundSeason& one) {
    return !one.is_hosted || !one.season->next_fixture() ||
           (!room.empty() && room != one.ledger->room());
  });
  const bool is_one_room = !open.empty() && open.front().ledger == open.back().ledger;
  return is_one_room ? std::optional(open.front()) : std::nullopt;
}

}  // namespace

Result<Json> order::set_grid(AdminContext& server, const AdminOrder& order) {
  const Result<RegisteredRoom> room = room_of(server, order);
  const std::shared_ptr<const LeagueView> league = server.league.current_view();
  const bool runs_here = room && room->status->get()->view.season_hold != SeasonHold::elsewhere;
  const std::optional<FoundSeason> found =
      next_season(*league, room ? room->settings().name : order.room);
  const bool is_elsewhere = !runs_here && found && !league->may_run(found->season->rules.name);
  if (is_elsewhere) {
    CHICANE_TRY(set_grid_elsewhere(server, order, *found));
  } else {
    CHICANE_TRY(room ? set_grid_here(server, order, *room) : room.error());
  }
  return logged(fmt::format("{}: the next race's grid starts with {}",
                            is_elsewhere ? found->ledger->room() : room->settings().name,
                            fmt::join(order.drivers, ", ")));
}

}  // namespace chicane
