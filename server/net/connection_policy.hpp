// Whom a server lets in, and how much it takes from them. docs/security.md gives the reasons.
#pragma once

#include <cstddef>

#include "server/access/bans.hpp"
#include "server/base/rate_limit.hpp"

namespace chicane {

struct ConnectionPolicy {
  Bans bans;

  std::size_t max_connections = 1024;
  /// Two full rooms of bots from one machine.
  std::size_t max_connections_per_origin = 128;

  /// Each costs three operations on the curve, so that a burst stays well within a tick.
  Rate handshakes{.per_second = 200, .burst = 16};
  /// It also bounds the guesses at a password.
  Rate handshakes_per_origin{.per_second = 10, .burst = 128};
  /// Retry and Refuse, which go to addresses that may be forged.
  Rate replies{.per_second = 10'000, .burst = 256};
  /// From one connection, besides two for each fragment that it is sent. A driver needs 60.
  Rate packets{.per_second = 500, .burst = 250};
};

}  // namespace chicane
