#include "server/agones/assignment.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "server/fleet/addresses.hpp"
#include "shared/io/network.hpp"
#include "shared/io/url.hpp"

namespace chicane {
namespace {

constexpr std::chrono::milliseconds assignment_retry_interval{200};

// Agones does not tell a port's protocol, but it lists a TCPUDP port as NAME-tcp and NAME-udp.
bool is_named_for_tcp(const AgonesPort& port) {
  return port.name == "http" || port.name == "web" || port.name == "tcp" ||
         port.name.ends_with("-tcp");
}

/// The port of that name, or else the first of its protocol.
const AgonesPort* find_agones_port(const GameServer& server, std::string_view name, bool is_tcp) {
  auto found = std::ranges::find(server.ports, name, &AgonesPort::name);
  if (found == server.ports.end()) {
    found = std::ranges::find(server.ports, is_tcp, is_named_for_tcp);
  }
  return found == server.ports.end() ? nullptr : &*found;
}

/// A port whose number is not the server's own is one of the node's. Nothing is left to tell them
/// apart if the server picks its own, and the directory then takes the address that it binds.
std::string assigned_fleet_address(const GameServer& server, int http_port) {
  const AgonesPort* port = find_agones_port(server, "http", true);
  if (http_port == 0) {
    return {};
  }
  if (port != nullptr && port->number != http_port) {
    return host_and_port(server.address, port->number);
  }
  return server.pod_address.empty() ? "" : host_and_port(server.pod_address, http_port);
}

}  // namespace

std::optional<Assignment> await_assignment(const Sidecar& sidecar) {
  const auto signals = std::make_shared<StopWatcher>();
  for (bool is_first = true;; is_first = false) {
    Result<GameServer> server = sidecar.game_server();
    if (server && !server->address.empty()) {
      return Assignment{sidecar, *std::move(server), signals};
    }
    if (is_first) {
      spdlog::info("waiting for the sidecar of Agones: {}",
                   server ? "this server has no address yet" : server.error().message);
    }
    if (!signals->wait_until(Network::now() + assignment_retry_interval).empty()) {
      return std::nullopt;
    }
  }
}

Status take_addresses(const GameServer& server, ServerConfig& config) {
  if (config.public_address.empty()) {
    const AgonesPort* port = find_agones_port(server, "game", false);
    if (port == nullptr) {
      return fail(
          "Agones gives this server no UDP port; declare one named game, or set --public-address");
    }
    config.public_address = host_and_port(server.address, port->number);
  }
  if (config.fleet_address.empty()) {
    config.fleet_address = assigned_fleet_address(server, config.http_port);
  }
  return {};
}

void log_assignment(const GameServer& server, const ServerConfig& config) {
  spdlog::info("Agones runs this server as {}; drivers reach it at {}, and other servers at {}",
               server.name, config.public_address,
               config.fleet_address.empty() ? "the address that it binds" : config.fleet_address);
  if (is_loopback_url("http://" + host_and_port(config.listen, config.port))) {
    spdlog::warn(
        "nobody outside the Pod can reach this server, which listens on {}; set --listen "
        "0.0.0.0",
        config.listen);
  }
  if (!server.rooms) {
    spdlog::warn("the Fleet declares no counter '{}', so Agones cannot pack rooms on this server",
                 rooms_counter_name);
  }
}

}  // namespace chicane
