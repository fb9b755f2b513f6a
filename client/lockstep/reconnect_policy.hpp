// When a client tries a new connection, and when it gives up. Every transport follows this.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "shared/net/messages.hpp"
#include "shared/net/transport.hpp"

namespace chicane {

enum class LinkState : std::uint8_t { connecting, connected, reconnecting, server_stopped };

/// A server that has stopped may take its real-time sessions up again for this long.
inline constexpr std::chrono::seconds default_reconnect_limit{600};

class ReconnectPolicy {
 public:
  /// A `persistent` client waits for an absent server without a limit. That suits a person, who
  /// can see it waiting and leave. A program must come to an end by itself, and tries for
  /// at most `limit`.
  ReconnectPolicy(bool persistent, std::chrono::seconds limit)
      : persistent_(persistent), limit_(limit) {}

  /// The server has welcomed the client.
  void on_joined();
  /// Returns whether there will be another attempt. A client that is not persistent makes one
  /// only if its last heat was in real time, since no other keeps a car for its driver.
  /// `last_heat` is null if it has had none.
  bool on_disconnect(const Disconnect& disconnect, const message::Start* last_heat, Instant now);
  /// True once for each attempt, when it is due.
  bool start_attempt(Instant now);

  /// Between a disconnect and the attempt that follows it.
  bool is_waiting() const { return waiting_; }
  Instant next_wake() const { return waiting_ ? next_attempt_at_ : never; }
  LinkState link() const { return link_; }
  /// Why the client is not connected. An attempt that got no answer does not change it.
  const Error& reason() const { return reason_; }

 private:
  bool persistent_;
  std::chrono::seconds limit_;
  LinkState link_ = LinkState::connecting;
  bool has_joined_ = false;
  bool waiting_ = false;
  std::size_t attempts_ = 0;  // Since it last joined.
  Instant next_attempt_at_ = Instant::min();
  Instant give_up_at_ = Instant::min();
  /// A server that answers, and refuses, is given up on sooner.
  Instant bears_refusals_until_ = Instant::min();
  Error reason_;
};

}  // namespace chicane
