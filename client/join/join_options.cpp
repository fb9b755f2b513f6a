#include "client/join/join_options.hpp"

#include "shared/cli/content_options.hpp"
#include "shared/cli/passwords.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/io/network.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// The key that was asked for, or else that of the trusted server whose name is this address.
Result<std::optional<PublicKey>> pinned_key(const std::string& asked, const ServerAddress& server) {
  const Result<std::vector<TrustedServer>> trusted = load_trusted_servers();
  CHICANE_TRY(trusted);
  if (!asked.empty()) {
    const Result<PublicKey> key = within("--server-key", find_server_key(*trusted, asked));
    CHICANE_TRY(key);
    return std::optional(*key);
  }
  for (const TrustedServer& known : *trusted) {
    const Result<ServerAddress> named = parse_server_address(known.name);
    if (named && lower_case(named->host) == lower_case(server.host) && named->port == server.port) {
      return std::optional(known.key);
    }
  }
  return std::optional<PublicKey>();
}

/// All of a request but its driver.
Result<JoinRequest> common_request(const JoinOptions& options, const ServerAddress& server) {
  const Result<std::optional<PublicKey>> pinned = pinned_key(options.server_key, server);
  CHICANE_TRY(pinned);
  const Result<std::string> password =
      options.password_file.empty() ? options.password : load_password(options.password_file);
  CHICANE_TRY(password);
  std::error_code missing;
  const auto car = std::filesystem::is_regular_file(options.car, missing)
                       ? resolve_car({.car = options.car})
                       : std::shared_ptr<const CarModel>();
  CHICANE_TRY(car);
  JoinRequest request{.room = server.room,
                      .server_key = *pinned,
                      .car = *car,
                      .car_name = options.car,
                      .reconnect_limit = std::chrono::seconds(options.reconnect_s)};
  if (!password->empty()) {
    request.prove_password = std::bind_front(prove_password, *password);
  }
  return request;
}

}  // namespace

Result<std::vector<std::string>> numbered_names(const std::string& name, int count) {
  std::vector<std::string> names;
  for (int number = 1; number <= count; ++number) {
    names.push_back(count == 1 ? name : fmt::format("{} {}", name, number));
  }
  for (const std::string& longest : {name, names.back()}) {
    CHICANE_TRY(within("--name", check_name(longest)));
  }
  return names;
}

Result<std::vector<JoinRequest>> join_requests(const JoinOptions& options,
                                               const ServerAddress& server, int count) {
  const Result<std::vector<std::string>> names = numbered_names(options.name, count);
  CHICANE_TRY(names);
  const Result<KeyPair> owner = load_user_key(options.key_file);
  CHICANE_TRY(owner);
  Result<JoinRequest> request = common_request(options, server);
  CHICANE_TRY(request);
  std::vector<JoinRequest> requests;
  for (const std::string& name : *names) {
    const KeyPair key = owner->derive(name);
    request->driver = {.name = name, .key = key.public_key(), .bot = true};
    request->sign = std::bind_front(&KeyPair::sign, key);
    requests.push_back(*request);
  }
  return requests;
}

Result<JoinPlan> plan_join(const JoinOptions& options, int count) {
  const Result<ServerAddress> server = parse_server_address(options.server);
  CHICANE_TRY(server);
  Result<std::vector<JoinRequest>> requests = join_requests(options, *server, count);
  CHICANE_TRY(requests);
  const Result<Address> address = resolve_address(server->host, server->port);
  CHICANE_TRY(address);
  return JoinPlan{*address, *std::move(requests)};
}

}  // namespace chicane
