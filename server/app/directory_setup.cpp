#include "server/app/directory_setup.hpp"

#include "server/api/room_json.hpp"
#include "server/fleet/addresses.hpp"

namespace chicane {

std::unique_ptr<Directory> open_directory(const ServerConfig& config,
                                          const std::optional<SharedDatabase>& shared,
                                          const RoomRegistry& rooms, const Address& udp,
                                          HttpServer& http) {
  if (!shared) {
    return nullptr;
  }
  auto directory = std::make_unique<Directory>(
      DirectorySettings{
          .database = *shared,
          .data = config.data,
          .name = config.name,
          .public_address = advertised_address(config.public_address, udp),
          .fleet_address = advertised_address(config.fleet_address, http.local_address()),
          .summarise = room_summary},
      rooms);
  http.trust_fleet(directory->self().token);
  return directory;
}

}  // namespace chicane
