// The client of chicane.h.
#include <cmath>

#include "client/capi/actions.hpp"
#include "client/capi/boundary.hpp"
#include "client/capi/live_driver.hpp"
#include "client/join/join_options.hpp"
#include "shared/crypto/key_store.hpp"

struct chicane_client {
  std::string server;
  chicane::LiveDriver driver;
};

namespace chicane {
namespace {

/// A longer time-out is none, which keeps it within the clock's range.
constexpr double longest_timeout_s = 1e9;

/// A list of trusted servers that cannot be read is a bad file, which `join_requests` will tell.
Status check_server_key(const std::string& server_key) {
  const Result<std::vector<TrustedServer>> trusted = load_trusted_servers();
  if (server_key.empty() || !trusted) {
    return {};
  }
  const Result<PublicKey> key = find_server_key(*trusted, server_key);
  return key ? Status() : within("`server_key`", key.error());
}

chicane_client* join_server(const chicane_client_options& options) {
  prepare_api(options.api_version);
  if (options.server == nullptr) {
    refuse(fail("`server` is NULL; expected HOST:PORT[/ROOM]"));
  }
  const ServerAddress server = require(parse_server_address(options.server));
  const JoinOptions joining{.name = driver_name(options.name),
                            .car = text_or(options.car),
                            .key_file = text_or(options.key_file),
                            .password = text_or(options.password),
                            .server_key = text_or(options.server_key)};
  const SensorSet sensors = SensorSet::make(options.sensors);
  require(check_server_key(joining.server_key));
  JoinRequest request = require(join_requests(joining, server, 1), CHICANE_BAD_FILE).front();
  request.leaves_after_race = options.leave_after_race != 0;

  const Address address = require(resolve_address(server.host, server.port), CHICANE_NO_CONNECTION);
  return new chicane_client{options.server,
                            LiveDriver(address, request, ApiLayout(options.api_version), sensors)};
}

Instant deadline_after(double timeout_s) {
  if (timeout_s < 0 || timeout_s > longest_timeout_s) {
    return never;
  }
  return Network::now() + std::chrono::ceil<Instant>(std::chrono::duration<double>(timeout_s));
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_client_join(const chicane_client_options* options, chicane_client** client) {
  clear_handle(client);
  return enter({{"options", options}, {"client", client}},
               [&] { *client = join_server(*options); });
}

chicane_status chicane_client_wait(chicane_client* client, double timeout_s,
                                   chicane_observation* observation, chicane_progress* progress) {
  chicane_status due = CHICANE_OK;
  const chicane_status entered = enter({{"client", client}}, [&] {
    if (std::isnan(timeout_s)) {
      refuse(fail("`timeout_s` is NaN"));
    }
    const Result<chicane_status> waited =
        client->driver.wait(deadline_after(timeout_s), observation, progress);
    if (!waited) {
      refuse(within(client->server, waited.error()), CHICANE_NO_CONNECTION);
    }
    due = *waited;
  });
  return entered == CHICANE_OK ? due : entered;
}

chicane_status chicane_client_act(chicane_client* client, const chicane_action* action,
                                  std::uint32_t ticks) {
  return enter({{"client", client}, {"action", action}}, [&] {
    require_action_ticks(ticks);
    client->driver.act(action, static_cast<std::uint16_t>(ticks));
  });
}

void chicane_client_free(chicane_client* client) {
  delete client;
}
