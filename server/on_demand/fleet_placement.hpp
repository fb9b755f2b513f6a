// Has another server of the fleet make a room: the one that Agones allocates, or else the one with
// the most free places. Its errors are for the visitor, and the details go to the log.
#pragma once

#include <set>

#include "server/fleet/directory.hpp"
#include "server/on_demand/deadline.hpp"
#include "server/on_demand/room_request.hpp"

namespace chicane {

/// The route by which one server asks another. The body has `room`, which is the name, and
/// `request`.
inline constexpr std::string_view hosting_path = "/api/v1/fleet/rooms";

/// Of the other servers. It waits for the directory.
std::set<std::string> rooms_elsewhere(Directory& directory, const Deadline& deadline);

/// For one visitor's request, on a thread that may wait.
class FleetPlacement {
 public:
  /// The references outlive it. `agones` is null unless this server allocates.
  FleetPlacement(Directory& directory, const NewRoomsConfig* agones, Deadline deadline)
      : directory_(&directory), agones_(agones), deadline_(std::move(deadline)) {}

  /// Gives the host's public address, once this server finds the room in the directory.
  Result<std::string> place(const std::string& name, const RoomRequest& request,
                            const Address& visitor);
  /// After a failure: whether another server is worth asking.
  bool may_try_again() const;

 private:
  std::vector<DirectoryServer> fleet_servers(const Deadline& deadline) const;
  Result<DirectoryServer> emptiest_server() const;
  Result<DirectoryServer> allocated_server();
  Status order_room(const DirectoryServer& host, const HttpRequest& order) const;
  Status await_listing(const std::string& name) const;

  Directory* directory_;
  const NewRoomsConfig* agones_;
  Deadline deadline_;
  std::set<std::string> asked_;  // By id.
  int tries_ = 0;
  bool has_choice_ = true;
};

}  // namespace chicane
