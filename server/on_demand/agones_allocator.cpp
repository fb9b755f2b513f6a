#include "server/on_demand/agones_allocator.hpp"

#include "server/agones/game_server.hpp"
#include "server/fleet/addresses.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"
#include "shared/cli/output.hpp"
#include "shared/io/url.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

constexpr int allocation_tries = 5;
/// It doubles after each try.
constexpr std::chrono::milliseconds first_allocation_pause{50};
/// Agones gathers allocations for half a second, so one that takes this long is lost.
constexpr std::chrono::seconds allocation_answer_limit{5};
constexpr std::size_t max_account_file_bytes = 64 << 10;
constexpr std::size_t max_kubernetes_message_bytes = 300;

struct AllocationFault {
  Error error;
  bool may_pass = false;
};

using AllocationOutcome = std::variant<std::optional<AllocatedServer>, AllocationFault>;

Json allocation_selector(const std::string& fleet, std::string_view state) {
  const Json not_draining{{"key", drain_label}, {"operator", "DoesNotExist"}};
  return {{"matchLabels", {{"agones.dev/fleet", fleet}}},
          {"matchExpressions", Json::array({not_draining})},
          {"gameServerState", state},
          {"counters", {{"rooms", {{"minAvailable", 1}}}}}};
}

/// A server that is in use comes before a fresh one, and the fullest first. So the others empty,
/// and the fleet can shrink.
Json allocation_request(const std::string& fleet) {
  const Json fewest_free{{"type", "Counter"}, {"key", "rooms"}, {"order", "Ascending"}};
  return {{"apiVersion", "allocation.agones.dev/v1"},
          {"kind", "GameServerAllocation"},
          {"spec",
           {{"selectors", Json::array({allocation_selector(fleet, "Allocated"),
                                       allocation_selector(fleet, "Ready")})},
            {"priorities", Json::array({fewest_free})},
            {"counters", {{"rooms", {{"action", "Increment"}, {"amount", 1}}}}}}}};
}

AllocatedServer server_in_allocation(const Json& status) {
  AllocatedServer server{status.at("gameServerName")};
  const std::string host = status.at("address");
  for (const Json& port : status.at("ports")) {
    server.addresses.push_back(host_and_port(host, port.at("port")));
  }
  return server;
}

AllocationOutcome read_allocation(const Fetched& answer) try {
  const Json body = Json::parse(answer.text(), nullptr, false);
  if (answer.status != 200 && answer.status != 201) {
    const std::string message = body.is_object() ? body.value("message", "") : "";
    // After a 401, the token's file may have a newer one.
    const bool may_pass = answer.status == 401 || answer.status == 409 || answer.status == 429 ||
                          answer.status >= 500;
    return AllocationFault{fail("Kubernetes answered {}: {}", answer.status,
                                clipped(message, max_kubernetes_message_bytes)),
                           may_pass};
  }
  const std::string state = body.at("status").at("state");
  if (state == "Allocated") {
    return server_in_allocation(body.at("status"));
  }
  if (state == "UnAllocated") {
    return std::nullopt;
  }
  return AllocationFault{fail("the allocation's state is {}", state), true};
} catch (const Json::exception&) {
  return AllocationFault{fail("Kubernetes answered with no GameServerAllocation"), true};
}

// Kubernetes replaces the token while the Pod runs, so it is read each time.
AllocationOutcome try_allocation(const NewRoomsConfig& config, const Deadline& deadline) {
  const std::filesystem::path account = config.kubernetes_account;
  const Result<std::string> token = read_value_file(account / "token", max_account_file_bytes);
  const Result<std::string> space =
      token ? read_value_file(account / "namespace", max_account_file_bytes) : token;
  const Result<std::string> url =
      space ? extend_url(config.kubernetes_url, {"apis", "allocation.agones.dev", "v1",
                                                 "namespaces", *space, "gameserverallocations"})
            : space;
  if (!url) {
    return AllocationFault{url.error()};
  }
  FetchOptions options = deadline.fetch_options();
  options.bearer_token = *token;
  options.ca_file = account / "ca.crt";
  const std::string body = allocation_request(config.agones_fleet).dump();
  const Result<Fetched> answer = http_post(*url, "application/json", bytes_of(body), options);
  return answer ? read_allocation(*answer) : AllocationFault{answer.error(), true};
}

}  // namespace

Result<std::optional<AllocatedServer>> allocate_server(const NewRoomsConfig& config,
                                                       const Deadline& deadline) {
  std::chrono::milliseconds pause = first_allocation_pause;
  for (int tries = 1;; ++tries, pause *= 2) {
    const AllocationOutcome outcome =
        try_allocation(config, deadline.within(allocation_answer_limit));
    const auto* fault = std::get_if<AllocationFault>(&outcome);
    if (fault == nullptr) {
      return std::get<std::optional<AllocatedServer>>(outcome);
    }
    if (!fault->may_pass || tries == allocation_tries || !deadline.pause(pause)) {
      return fault->error;
    }
  }
}

}  // namespace chicane
