// The one list of a server's rooms. Whatever needs to know of them reads a snapshot of it, from any
// thread, and keeps no copy. Only the room's own thread touches the `Room` itself.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/access/room_lock.hpp"
#include "server/base/published.hpp"
#include "server/room/room.hpp"

namespace chicane {

inline constexpr std::size_t max_rooms = 64;

/// A track or a car in its canonical form.
struct ContentFile {
  std::string name;
  std::string id;  // In hex.
  SharedBytes bytes;
};

/// A room's settings, with the files of its tracks and cars in the same order.
struct RoomDefinition {
  RoomSettings settings;
  std::vector<ContentFile> tracks;
  std::vector<ContentFile> cars;
};

struct RoomStatus {
  /// The one in force. A new definition waits for the running session to end.
  std::shared_ptr<const RoomDefinition> definition;
  RoomView view;
};

struct RegisteredRoom {
  RoomId id{};
  std::shared_ptr<const RoomDefinition> definition;
  /// The room's thread keeps it current.
  std::shared_ptr<Published<RoomStatus>> status;

  const RoomSettings& settings() const { return definition->settings; }
  /// Not if it is locked, or its running session is, and the viewer lacks the password.
  bool is_shown_to(const Viewer& viewer) const;
};

struct RoomList {
  /// The first is for drivers who name none, unless it was made on demand. Those come last.
  std::vector<RegisteredRoom> rooms;
  /// Also of the rooms that have been opened or removed since.
  std::vector<RoomLock> locks;
  std::uint32_t ids_used = 0;

  /// A ledger speaks of all that its room ever ran, so any lock that the room has had covers it.
  bool shows_ledger(std::string_view room, const Viewer& viewer) const {
    return viewer.locks ? !viewer.is_locked_out(room)
                        : std::ranges::count(locks, room, &RoomLock::room) == 0;
  }

  /// Null if there is none.
  const RegisteredRoom* find(std::string_view name) const;
  const RegisteredRoom* find_or_first(std::string_view name) const {
    const bool has_first = !rooms.empty() && !rooms.front().settings().on_demand;
    return name.empty() && has_first ? &rooms.front() : find(name);
  }
};

using RoomRegistry = Published<RoomList>;

/// The list with these rooms. One that was there under the same name keeps its id, and if nothing
/// about it differs, its very definition.
RoomList revise_rooms(const RoomList& before, std::vector<RoomSettings> rooms,
                      std::vector<RoomLock> locks = {});

}  // namespace chicane
