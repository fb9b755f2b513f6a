// The bot on an SCR port at the controls of a lockstep client, at either pace.
#pragma once

#include <cstdint>
#include <optional>

#include "client/lockstep/lockstep_client.hpp"
#include "client/scr/port.hpp"

namespace chicane {

/// Shuts the port down, with a warning if its car did not finish a race.
void end_scr_session(ScrPort& port, LockstepClient& client);

class ScrRemoteCar {
 public:
  /// Shows the bot its sensors and gives the client its input, as they fall due. When either has
  /// ended, it ends the other. Call it before taking their messages; it returns when to call again.
  Instant update(ScrPort& port, LockstepClient& client, Instant now);

 private:
  void drive_stepped(ScrPort& port, ClientHeat& heat, Instant now);
  Instant drive_live(ScrPort& port, ClientHeat& heat, Instant now);
  void show_if_due(ScrPort& port, ClientHeat& heat, Instant now);
  Input take_input(const ScrPort& port, ClientHeat& heat, Instant now);

  std::optional<std::uint32_t> heat_;
  Tick next_reading_ = 0;
  bool wants_reset_ = false;  // The nearest that one driver can come to a restart.
};

}  // namespace chicane
