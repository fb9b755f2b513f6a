// When a client tries a new connection, and when it gives up. Every transport follows this.
#pragma once

#include <cstddef>
#include <cstdint>

#include "shared/net/transport.hpp"

namespace chicane {

enum class LinkState : std::uint8_t { connecting, connected, reconnecting, server_stopped };

class ReconnectPolicy {
 public:
  /// A `persistent` client waits for an absent server without a limit. That suits a person, who
  /// can see it waiting and leave. A program must come to an end by itself.
  explicit ReconnectPolicy(bool persistent) : persistent_(persistent) {}

  /// The server has welcomed the client.
  void on_joined();
  /// Returns whether there will be another attempt. A client that is not persistent makes one
  /// only if it `has_raced_live`, since only a real-time session keeps a car for its driver.
  bool on_disconnect(const Disconnect& disconnect, bool has_raced_live, Instant now);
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
  LinkState link_ = LinkState::connecting;
  bool has_joined_ = false;
  bool waiting_ = false;
  std::size_t attempts_ = 0;  // Since it last joined.
  Instant next_attempt_at_ = Instant::min();
  Instant give_up_at_ = Instant::min();
  Error reason_;
};

}  // namespace chicane
