// Noticing that the confirmed world has parted from the server's, and finding where.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "shared/net/messages.hpp"
#include "shared/net/state_difference.hpp"

namespace chicane {

struct Desync {
  /// The first state that differs, as each side has it.
  struct Cause {
    Tick tick = 0;
    StateDifference difference;
    Bytes our_state;
    Bytes server_state;
  };

  // The first hash that differed.
  Tick tick = 0;
  std::uint64_t our_hash = 0;
  std::uint64_t server_hash = 0;
  /// Unknown if the heat ended first, or the server no longer had those ticks.
  std::optional<Cause> cause;
  std::uint32_t revision = base_physics_revision;  // Of the world.
};

/// One line.
std::string describe(const Desync& desync);

class DesyncDetector {
 public:
  /// Call after each step of the confirmed world.
  void record(const WorldState& state);
  /// Call after the last frame of a message. Returns what to tell the server, if the hashes differ
  /// and did not before.
  std::optional<message::Resync> check(std::uint32_t heat_number, const Heat& heat,
                                       std::uint64_t server_hash);

  /// Ends the desync, if there is one. `evidence` is a Snapshot's, and may be empty.
  std::optional<Desync> close(const Scene& scene, ByteView evidence);

 private:
  std::array<WorldState, frames_per_message> states_;  // Since the last hash that agreed.
  std::size_t count_ = 0;
  std::optional<Desync> desync_;
};

}  // namespace chicane
