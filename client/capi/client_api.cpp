// The client of chicane.h.
#include <cmath>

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

chicane_status join_server(const chicane_client_options& options, chicane_client*& joined) {
  if (options.server == nullptr) {
    return refuse(CHICANE_BAD_ARGUMENT, fail("`server` is NULL; expected HOST:PORT[/ROOM]"));
  }
  const Result<ServerAddress> server = parse_server_address(options.server);
  const Result<std::string> name = driver_name(options.name);
  const Result<SensorSet> sensors = SensorSet::make(options.sensors);
  const std::string server_key = text_or(options.server_key);
  if (const Status valid = first_failure(server, name, sensors, check_server_key(server_key));
      !valid) {
    return argument_status(valid);
  }
  Result<std::vector<JoinRequest>> requests = join_requests({.name = *name,
                                                             .car = text_or(options.car),
                                                             .key_file = text_or(options.key_file),
                                                             .password = text_or(options.password),
                                                             .server_key = server_key},
                                                            *server, 1);
  if (!requests) {
    return refuse(CHICANE_BAD_FILE, requests.error());
  }
  JoinRequest& request = requests->front();
  request.leaves_after_race = options.leave_after_race != 0;

  std::unique_ptr<chicane_client> client(new chicane_client{options.server, LiveDriver(*sensors)});
  const Result<Address> address = resolve_address(server->host, server->port);
  if (const Status opened = address ? client->driver.join(*address, request) : address.error();
      !opened) {
    return refuse(CHICANE_NO_CONNECTION, opened.error());
  }
  joined = client.release();
  return CHICANE_OK;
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
  return enter({{"options", options}, {"client", client}}, [&] {
    const Status ready = prepare_api(options->api_version);
    return ready ? join_server(*options, *client) : argument_status(ready);
  });
}

chicane_status chicane_client_wait(chicane_client* client, double timeout_s,
                                   chicane_observation* observation, chicane_progress* progress) {
  return enter({{"client", client}}, [&] {
    if (std::isnan(timeout_s)) {
      return refuse(CHICANE_BAD_ARGUMENT, fail("`timeout_s` is NaN"));
    }
    const Result<LiveDriver::WaitResult> waited =
        client->driver.wait(deadline_after(timeout_s), observation, progress);
    if (!waited) {
      return refuse(CHICANE_NO_CONNECTION, within(client->server, waited.error()));
    }
    if (*waited == LiveDriver::WaitResult::act) {
      return CHICANE_OK;
    }
    return *waited == LiveDriver::WaitResult::ended ? CHICANE_ENDED : CHICANE_NOT_YET;
  });
}

chicane_status chicane_client_act(chicane_client* client, const chicane_action* action,
                                  std::uint32_t ticks) {
  return enter({{"client", client}, {"action", action}}, [&] {
    Status done = first_failure(check_action(*action), check_action_ticks(ticks));
    if (done) {
      done = client->driver.act(input_of(*action), static_cast<std::uint16_t>(ticks));
    }
    return argument_status(done);
  });
}

void chicane_client_free(chicane_client* client) {
  delete client;
}
