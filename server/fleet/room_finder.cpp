#include "server/fleet/room_finder.hpp"

#include <algorithm>

#include "server/fleet/server_id.hpp"

namespace chicane {
namespace {

using RemoteRoomReader = std::function<void(std::optional<RemoteRoom>)>;

bool goes_by(const DirectoryRoom& room, std::string_view name) {
  return name.empty() ? room.place == 0 : room.name == name;
}

void find_by_server(Directory& directory, const RoomName& name, RemoteRoomReader then) {
  if (name.server == directory.id() || !is_server_id(name.server)) {
    then(std::nullopt);
    return;
  }
  const auto has_it = [name](const DirectoryRows& rows) {
    return rows.servers.contains(name.server);
  };
  const auto reader = [&directory, name, has_it, then = std::move(then)](DirectoryReading found) {
    found = found.is_stale ? directory.recall(has_it) : found;
    then(has_it(*found.rows)
             ? std::optional(RemoteRoom{found.rows->servers.at(name.server), name.room})
             : std::nullopt);
  };
  const auto query = [id = name.server](Transaction& sql, const LiveServers& live) {
    return read_directory_server(sql, live, id);
  };
  directory.read("server " + name.server, query, reader);
}

}  // namespace

std::vector<const DirectoryRoom*> rank_rooms(const DirectoryRows& rows, std::string_view name,
                                             std::string_view own_key) {
  std::vector<const DirectoryRoom*> ranked;
  for (const DirectoryRoom& room : rows.rooms) {
    if (goes_by(room, name)) {
      ranked.push_back(&room);
    }
  }
  std::ranges::sort(ranked, {}, [&](const DirectoryRoom* room) {
    const bool is_foreign = rows.servers.at(room->server).key != own_key;
    return std::tuple(!room->in_service, is_foreign, room->locked, room->is_full, -room->drivers,
                      std::string_view(room->server));
  });
  return ranked;
}

void read_namesakes(Directory& directory, const std::string& name, DirectoryCache::Reader reader) {
  if (!name.empty() && !is_room_name(name)) {
    reader({});
    return;
  }
  const auto has_one = [name](const DirectoryRows& rows) {
    return std::ranges::any_of(rows.rooms, [&](const auto& room) { return goes_by(room, name); });
  };
  const auto query = [name](Transaction& sql, const LiveServers& live) {
    return read_rooms_named(sql, live, name);
  };
  directory.read("room " + name, query,
                 [&directory, has_one, reader = std::move(reader)](const DirectoryReading& found) {
                   reader(found.is_stale ? directory.recall(has_one) : found);
                 });
}

void read_all_rooms(Directory& directory, DirectoryCache::Reader reader) {
  directory.read("rooms", read_directory_rooms, std::move(reader));
}

void find_remote_room(Directory& directory, const RoomName& name, RemoteRoomReader then) {
  if (!name.server.empty()) {
    find_by_server(directory, name, std::move(then));
    return;
  }
  const std::shared_ptr<const RoomList> list = directory.own_rooms().get();
  const RegisteredRoom* own = list->find_or_first(name.room);
  if (own != nullptr && directory.is_in_service(*own)) {
    then(std::nullopt);
    return;
  }
  const std::string wanted = own != nullptr ? own->settings().name : name.room;
  const auto choose = [wanted, has_own = own != nullptr, key = directory.self().key,
                       then = std::move(then)](const DirectoryReading& found) {
    const std::vector<const DirectoryRoom*> ranked = rank_rooms(*found.rows, wanted, key);
    if (ranked.empty() || (has_own && !ranked.front()->in_service)) {
      then(std::nullopt);
    } else {
      then(RemoteRoom{found.rows->servers.at(ranked.front()->server), ranked.front()->name});
    }
  };
  read_namesakes(directory, wanted, choose);
}

}  // namespace chicane
