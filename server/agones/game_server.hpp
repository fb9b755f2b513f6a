// What Agones knows of this server: its GameServer, as the sidecar's HTTP API gives it.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"

namespace chicane {

inline constexpr std::string_view rooms_counter_name = "rooms";
/// A Fleet's `allocationOverflow` puts it on the servers that an update is waiting for.
inline constexpr std::string_view drain_label = "chicane-drain";

enum class GameServerState : std::uint8_t {
  /// Any state before the first call of `/ready`.
  starting,
  /// Also RequestReady, which is on the way there.
  ready,
  reserved,
  allocated,
  /// Shutdown, Unhealthy or Error, from which there is no way back.
  ended,
};

struct AgonesCounter {
  std::int64_t count = 0;
  std::int64_t capacity = 0;
};

struct AgonesPort {
  std::string name;
  int number = 0;
};

struct GameServer {
  std::string name;
  GameServerState state = GameServerState::starting;
  std::string address;      // The node's. Empty until the Pod has one.
  std::string pod_address;  // It may be empty.
  std::vector<AgonesPort> ports;
  std::optional<AgonesCounter> rooms;  // If the Fleet declares it.
  /// Each allocation changes it.
  std::string last_allocated;
  bool has_drain_label = false;
  std::chrono::seconds health_period{0};  // 0 if it is not given.
};

Result<GameServer> parse_game_server(std::string_view json);
/// One line of the watch.
Result<GameServer> parse_watch_event(std::string_view json);
Result<AgonesCounter> parse_agones_counter(std::string_view json);

}  // namespace chicane
