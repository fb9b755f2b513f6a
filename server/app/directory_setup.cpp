#include "server/app/directory_setup.hpp"

#include "server/api/room_json.hpp"
#include "server/fleet/addresses.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {
namespace {

/// A plain name stays plain, so that a server that has since begun to drain can send it on again.
std::optional<message::Redirect> redirect_to(const std::optional<RemoteRoom>& room,
                                             const RoomName& asked) {
  const Result<PublicKey> key = parse_public_key(room ? room->server.key : "");
  if (!room || !key) {
    return std::nullopt;
  }
  return {{room->server.public_address, RoomName{room->name, asked.server}.text(), *key}};
}

JoinRouting join_routing(Directory& directory, NetworkThread& network) {
  const auto look_up = [&directory, &network](PeerId peer, const RoomName& name) {
    find_remote_room(directory, name, [&network, peer, name](const auto& room) {
      network.post([peer, redirect = redirect_to(room, name)](ConnectionManager& connections,
                                                              Instant /*now*/) {
        connections.authenticator().conclude(peer, redirect);
      });
    });
  };
  return {.own_id = std::bind_front(&Directory::id, &directory),
          .is_in_service = std::bind_front(&Directory::is_in_service, &directory),
          .look_up = look_up};
}

}  // namespace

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

void start_routing(Router router, HttpServer& http, NetworkThread& network, FleetView* fleet,
                   const std::string& admin_token) {
  UpgradeSink upgrades = std::bind_front(&NetworkThread::adopt, &network);
  if (fleet != nullptr) {
    relay_room_routes(router, *fleet);
    relay_admin_routes(router, *fleet, admin_token);
    relay_report_route(router, *fleet);
    upgrades = relay_upgrades(*fleet, std::move(upgrades));
    network.post([routing = join_routing(fleet->directory, network)](ConnectionManager& connections,
                                                                     Instant /*now*/) {
      connections.authenticator().set_routing(routing);
    });
  }
  http.start(std::move(router), std::move(upgrades));
}

}  // namespace chicane
