// What the lockstep cores and every transport agree on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

/// Covers the messages and the UDP packets.
inline constexpr std::uint16_t protocol_version = 1;

inline Error version_mismatch(std::uint16_t of_server, std::uint16_t of_client) {
  return fail("the server speaks protocol version {}, and this program version {}", of_server,
              of_client);
}

/// Steady time, since any moment that the caller likes. The cores never read a clock.
using Instant = std::chrono::nanoseconds;
inline constexpr Instant never = Instant::max();

/// Long enough for a server that was started at the same moment to load its track.
inline constexpr std::chrono::seconds connect_limit{5};
/// A connection ends when the other side has sent nothing for this long.
inline constexpr std::chrono::seconds silence_limit{10};

/// Why a client's connection ended, or could not be made.
struct Disconnect {
  enum class Cause : std::uint8_t { lost, server_stopped, refused_for_now, refused };

  Cause cause = Cause::lost;
  Error error;
};

enum class Delivery : std::uint8_t {
  /// Once, and in order.
  reliable,
  /// Perhaps never, twice or out of order. A transport may treat it as reliable.
  unreliable,
};

/// An encoded message. A track that goes to many clients is held once.
using SharedBytes = std::shared_ptr<const Bytes>;

/// The longest is Inputs, which must fit a datagram.
inline constexpr std::size_t max_client_message_bytes = 1120;
/// The longest is Welcome, with the largest track and cars.
inline constexpr std::size_t max_server_message_bytes = std::size_t{6} << 20U;

}  // namespace chicane
