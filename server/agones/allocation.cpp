#include "server/agones/allocation.hpp"

#include <algorithm>
#include <utility>

namespace chicane {

// The server's own `/allocate` changes the annotation too.
void Allocation::note_allocations(const GameServer& server, const ServerActivity& activity,
                                  Instant now) {
  const bool is_new =
      std::exchange(last_allocated_, server.last_allocated) != server.last_allocated;
  const bool has_turned =
      server.state == GameServerState::allocated && last_state_ != GameServerState::allocated;
  last_state_ = server.state;
  if ((is_new || has_turned) && !std::exchange(awaits_own_allocation_, false)) {
    held_until_ = now + allocation_limit;
  }
  if (!std::ranges::includes(known_rooms_, activity.rooms_on_demand)) {
    held_until_ = {};
  }
  known_rooms_ = activity.rooms_on_demand;
}

GameServerState Allocation::wanted_state(const GameServer& server, const ServerActivity& activity,
                                         Instant now) {
  const bool is_used = activity.is_needed || !activity.rooms_on_demand.empty() || now < held_until_;
  if (is_used) {
    idle_from_ = now + idle_settling;
  }
  // Agones expects `/ready` first, whatever follows.
  if (server.state == GameServerState::starting && !has_asked_for_ready_) {
    return GameServerState::ready;
  }
  const GameServerState coming = pending_ ? pending_->state : server.state;
  const bool stays =
      coming == GameServerState::allocated && (now < idle_from_ || activity.has_undelivered);
  return is_used || stays ? GameServerState::allocated : GameServerState::ready;
}

// The sidecar applies a `/ready` whatever has happened since, so one that is still queued may undo
// an allocation. A later `/allocate` replaces it in the queue, or else repairs the state.
std::optional<GameServerState> Allocation::update(const GameServer& server,
                                                  const ServerActivity& activity, Instant now) {
  note_allocations(server, activity, now);
  if (pending_ && pending_->state == server.state) {
    pending_.reset();
  }
  const GameServerState wanted = wanted_state(server, activity, now);
  if (server.state == GameServerState::ended || (!pending_ && server.state == wanted)) {
    return std::nullopt;
  }
  const bool must_wait = pending_ && now < pending_->at + request_limit &&
                         (pending_->state == wanted || server.state == GameServerState::starting);
  return must_wait ? std::nullopt : std::optional(wanted);
}

void Allocation::confirm(GameServerState state, Instant now) {
  pending_ = {state, now};
  has_asked_for_ready_ = has_asked_for_ready_ || state == GameServerState::ready;
  awaits_own_allocation_ = state == GameServerState::allocated;
}

}  // namespace chicane
