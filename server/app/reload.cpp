#include "server/app/reload.hpp"

#include <fmt/format.h>

#include "server/access/room_locks.hpp"
#include "server/league/season_config.hpp"

namespace chicane {
namespace {

std::string describe_changes(const RoomChanges& changes) {
  std::vector<std::string> parts;
  for (const auto& [verb, names] : {std::pair{"added", changes.added},
                                    {"changed", changes.changed},
                                    {"removed", changes.removed}}) {
    if (!names.empty()) {
      parts.push_back(fmt::format("{} {}", verb, fmt::join(names, ", ")));
    }
  }
  if (!changes.changed.empty() || !changes.removed.empty()) {
    parts.emplace_back("a session that is running goes on to its end");
  }
  return parts.empty() ? "the rooms are as they were" : fmt::to_string(fmt::join(parts, "; "));
}

std::string_view describe_offer_change(const RoomOffer* before, const RoomOffer* after) {
  if (after == nullptr) {
    return before == nullptr ? "" : "; visitors can make no more rooms";
  }
  return before != nullptr && before->config == after->config ? "" : "; new_rooms is in force";
}

Status check_names_are_free(const ServerConfig& config, const RoomList& list) {
  for (const RoomConfig& room : config.rooms) {
    if (const RegisteredRoom* open = list.find(room.name);
        open != nullptr && open->settings().on_demand) {
      return fail("{}: room '{}' has the name of one that a visitor has made", config.file,
                  room.name);
    }
  }
  return {};
}

std::vector<Fixture> running_fixtures(const RoomList& list) {
  std::vector<Fixture> fixtures;
  for (const RegisteredRoom& room : list.rooms) {
    if (const auto status = room.status->get();
        status->view.roster.under_way && status->view.fixture) {
      fixtures.push_back(*status->view.fixture);
    }
  }
  return fixtures;
}

}  // namespace

Result<std::string> reload_rooms(const ServerSetup& running, const ServerConfig& fresh,
                                 League& league, RoomManager& rooms, RoomMaker& maker) {
  ServerConfig config = running.config;
  config.rooms = fresh.rooms;
  config.championships = fresh.championships;
  config.new_rooms = fresh.new_rooms;
  CHICANE_TRY(check_admin_exists(config, running.admin_token));
  const Result<std::shared_ptr<const RoomOffer>> offer = load_offer(config);
  CHICANE_TRY(offer);
  const auto changing = rooms.hold_changes();
  CHICANE_TRY(check_names_are_free(config, *rooms.list()));
  Result<RoomsSetup> setup = prepare_rooms(config, rooms.list()->locks);
  CHICANE_TRY(setup);
  setup->adopt_key(league.key());
  const std::vector<Fixture> fixtures = running_fixtures(*rooms.list());
  for (const RoomSettings& room : setup->settings) {
    CHICANE_TRY(within(config.file, statements_for(room, league.view()->ledgers, fixtures)));
  }
  CHICANE_TRY(save_room_locks(config.data, setup->locks));
  // The locks come first, so that a new room's championship is never seen without its lock.
  rooms.set_locks(setup->locks);
  CHICANE_TRY(league.host(setup->settings, fixtures));
  const RoomChanges changes = rooms.set_rooms(std::move(setup->settings), std::move(setup->locks));
  league.send_plans();
  const std::string_view offer_change = describe_offer_change(maker.offer().get(), offer->get());
  maker.set_offer(*offer);
  return describe_changes(changes) + std::string(offer_change) +
         (config == fresh
              ? ""
              : ". The settings outside the rooms have changed too, and need a restart");
}

}  // namespace chicane
