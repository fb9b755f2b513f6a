// What the network tells a room about one of its connections. The room answers through its outbox,
// so the two may run on different threads.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "server/lockstep/outbox.hpp"

namespace chicane {

/// Names a room for as long as it exists, whatever else changes. It is never used again.
enum class RoomId : std::uint32_t {};

namespace client_event {

/// A driver or a spectator has proved its key.
struct Admit {
  Identity driver;
  bool spectator = false;
  std::string origin;    // As `format_origin` writes it.
  std::string password;  // That it proved.
  ClientFeatures features;
};

struct Deliver {
  Message message;
};

struct Dismiss {
  message::Goodbye goodbye;
};

struct Leave {
  std::string why;
  /// By nobody's choice, so its driver may come back.
  bool broken = false;
};

}  // namespace client_event

struct ClientEvent {
  RoomId room{};
  PeerId peer = 0;
  std::variant<client_event::Admit, client_event::Deliver, client_event::Dismiss,
               client_event::Leave>
      body;
};

}  // namespace chicane
