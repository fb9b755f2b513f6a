// Turns what a steward asks for into a decision, in the same way during a session and after it.
#pragma once

#include "server/room/room_observer.hpp"

namespace chicane {

/// A penalty or a disqualification.
struct Ruling {
  DecisionKind kind = DecisionKind::penalty;
  std::string driver;  // A name, or a key in hex.
  Microseconds penalty_us = 0;
  std::string reason;
};

/// Of a name, or a key in hex. Outside a race, several keys may have had one name in turn. Then it
/// means the one who is out.
Result<Placing> placing_of(std::string_view driver, std::span<const Placing> placings);

/// `placings` have the session's earlier decisions applied. Time that is taken back is cut to what
/// the driver has, so that decisions add up in any order.
Result<Decision> draft_decision(const Ruling& ruling, const std::string& session_id,
                                std::span<const Placing> placings);

inline Error trial_has_no_stewards() {
  return fail("a time trial has no penalties; remove-lap takes a lap off its board");
}

}  // namespace chicane
