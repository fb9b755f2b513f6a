#include "server/room/room_state.hpp"

namespace chicane {

Authority* RoomState::authority_of(PeerId peer) const {
  return session ? session->authority_of(peer) : nullptr;
}

bool RoomState::has_live_car(PeerId peer) const {
  const Authority* authority = authority_of(peer);
  return settings().pace == Pace::realtime && authority != nullptr && authority->seat_of(peer);
}

void RoomState::remove(PeerId peer, std::string_view why) {
  if (const auto member = membership.members.extract(peer)) {
    log("{} left: {}", member.mapped().driver.name, why);
    if (session) {
      session->leave(peer);
    }
  }
}

void RoomState::dismiss(PeerId peer, const message::Goodbye& goodbye) {
  if (membership.members.contains(peer)) {
    remove(peer, goodbye.text);
    context.outbox.dismiss(peer, goodbye);
  }
}

void RoomState::disconnect(PeerId peer, std::string_view why, Instant now) {
  if (!has_live_car(peer)) {
    remove(peer, why);
  } else if (const auto member = membership.members.extract(peer)) {
    const Identity& driver = member.mapped().driver;
    membership.absentees[peer] = {driver, now + return_limit};
    log("{} is away: {}; its car waits {} s", driver.name, why, return_limit.count());
  }
}

}  // namespace chicane
