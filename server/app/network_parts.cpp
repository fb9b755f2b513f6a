#include "server/app/network_parts.hpp"

#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// What an address may open for pages and the API, besides its drivers' WebSockets.
constexpr std::size_t page_connections = 32;
constexpr std::size_t server_id_bytes = 6;

std::optional<SharedDatabase> shared_database(const ServerConfig& config, const KeyPair& key) {
  if (config.database.empty()) {
    return std::nullopt;
  }
  const Secret random = random_secret();
  return SharedDatabase{.settings = {.postgres_url = config.database},
                        .server_id = format_hex(ByteView(random).first(server_id_bytes)),
                        .server_key = format_hex(key.public_key())};
}

HttpLimits http_limits(const ServerSetup& setup) {
  return {.connections_per_origin = setup.policy.max_connections_per_origin + page_connections};
}

/// An address that stands for all of the machine's is shown as its loopback.
std::string reachable(const Address& address) {
  const std::string text = format_address(address);
  const bool is_any = text.starts_with("0.0.0.0:") || text.starts_with("[::]:");
  return is_any ? fmt::format("localhost:{}", address.port) : text;
}

}  // namespace

NetworkParts::NetworkParts(const ServerSetup& setup, const KeyPair& key, Metrics& metrics)
    : shared(shared_database(setup.config, key)),
      registry(revise_rooms({}, setup.rooms.settings, setup.rooms.locks)),
      locks(std::make_shared<KnownLocks>(format_hex(key.public_key()),
                                         shared ? LockSharing::shared : LockSharing::alone)),
      members(registry, derive_from(key.seed(), "chicane challenges"), setup.admin_token, locks),
      thread(registry, key, setup.policy, http_limits(setup), metrics) {}

Status NetworkParts::listen(const ServerSetup& setup, const KeyPair& key, Metrics& metrics) {
  const ServerConfig& config = setup.config;
  const Result<Address> listening = config.deliver ? Address() : thread.listen(setup.udp_address);
  CHICANE_TRY(listening);
  udp = *listening;
  Result<std::unique_ptr<HttpServer>> bound =
      config.deliver ? HttpServer::unbound(metrics)
                     : HttpServer::bind(setup.site, metrics, http_limits(setup));
  CHICANE_TRY(bound);
  http = *std::move(bound);
  directory = open_directory(config, shared, registry, udp, *http);
  info = {config.name, key.public_key(), udp.port,
          setup.site.public_url ? setup.site.public_url->text()
                                : fmt::format("http://{}/", reachable(http->local_address()))};
  return {};
}

std::string NetworkParts::greeting(const ServerSetup& setup) const {
  if (setup.config.json) {
    return json_line({{"event", "listening"},
                      {"port", udp.port},
                      {"http_port", http->local_address().port},
                      {"url", info.url},
                      {"key", format_hex(info.key)}});
  }
  const std::vector<RoomSettings>& rooms = setup.rooms.settings;
  return fmt::format("{}Key:    {}\nBots:   chicane bot {}{}\nDrive:  {}\n", describe_rooms(rooms),
                     format_hex(info.key), reachable(udp),
                     rooms.size() > 1 ? "/" + rooms.front().name : "", info.url);
}

}  // namespace chicane
