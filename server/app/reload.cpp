#include "server/app/reload.hpp"

#include <fmt/format.h>

#include "server/access/room_locks.hpp"
#include "server/app/server_setup.hpp"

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
    parts.emplace_back("a running session ends first");
  }
  return parts.empty() ? "the rooms are as they were" : fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

Result<std::string> reload_rooms(const ServerConfig& running, const ServerConfig& fresh,
                                 const KeyPair& server_key, RoomManager& rooms) {
  ServerConfig config = running;
  config.rooms = fresh.rooms;
  Result<RoomsSetup> setup = prepare_rooms(config, rooms.list()->locks);
  CHICANE_TRY(setup);
  setup->adopt_key(server_key);
  CHICANE_TRY(save_room_locks(config.data, setup->locks));
  const RoomChanges changes = rooms.set_rooms(std::move(setup->settings), std::move(setup->locks));
  return describe_changes(changes) +
         (config == fresh
              ? ""
              : ". The settings outside the rooms have changed too, and need a restart");
}

}  // namespace chicane
