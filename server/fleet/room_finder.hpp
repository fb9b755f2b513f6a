// Which server a room's name leads to.
#pragma once

#include "server/fleet/directory.hpp"
#include "shared/net/room_name.hpp"

namespace chicane {

struct RemoteRoom {
  DirectoryServer server;
  std::string name;

  std::string qualified_name() const { return RoomName{name, server.id}.text(); }
};

/// The rooms of that name, or each server's first, with the best for a newcomer at the front. That
/// is one in service, of the asked server's key, open, with a free seat, and with the most drivers.
std::vector<const DirectoryRoom*> rank_rooms(const DirectoryRows& rows, std::string_view name,
                                             std::string_view own_key);

/// The other servers' rooms of that name, among others perhaps.
void read_namesakes(Directory& directory, const std::string& name, DirectoryCache::Reader reader);
void read_all_rooms(Directory& directory, DirectoryCache::Reader reader);

/// It gives nothing if the room is here, or nowhere. A qualified name leads to its server, whether
/// that has the room or not.
void find_remote_room(Directory& directory, const RoomName& name,
                      std::function<void(std::optional<RemoteRoom>)> then);

}  // namespace chicane
