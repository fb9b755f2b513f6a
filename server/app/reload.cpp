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
                                 League& league, RoomManager& rooms) {
  ServerConfig config = running.config;
  config.rooms = fresh.rooms;
  config.championships = fresh.championships;
  CHICANE_TRY(check_admin_exists(config, running.admin_token));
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
  return describe_changes(changes) +
         (config == fresh
              ? ""
              : ". The settings outside the rooms have changed too, and need a restart");
}

}  // namespace chicane
