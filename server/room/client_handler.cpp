#include "server/room/client_handler.hpp"

#include <algorithm>

#include "server/room/line_up.hpp"
#include "server/room/roster_sender.hpp"

namespace chicane {

void ClientHandler::take(const ClientEvent& event, Instant now) {
  if (const auto* admit = std::get_if<client_event::Admit>(&event.body)) {
    admission_->admit(event.peer, *admit, now);
  } else if (const auto* deliver = std::get_if<client_event::Deliver>(&event.body)) {
    receive(event.peer, deliver->message, now);
  } else if (const auto* dismiss = std::get_if<client_event::Dismiss>(&event.body)) {
    room_->dismiss(event.peer, dismiss->goodbye);
  } else if (const auto& leave = std::get<client_event::Leave>(event.body); leave.broken) {
    room_->disconnect(event.peer, leave.why, now);
  } else {
    room_->remove(event.peer, leave.why);
  }
}

void ClientHandler::receive(PeerId peer, const Message& message, Instant now) {
  const auto found = room_->membership.members.find(peer);
  if (found == room_->membership.members.end()) {
    return;
  }
  Member& member = found->second;
  Authority* authority = room_->authority_of(peer);
  if (const auto* inputs = std::get_if<message::Inputs>(&message)) {
    if (authority != nullptr && authority->receive(peer, *inputs)) {
      member.awaited_since = now;
    }
  } else if (const auto* resync = std::get_if<message::Resync>(&message)) {
    if (authority != nullptr && authority->receive(peer, *resync)) {
      room_->context.observer.desynced();
    }
  } else if (const auto* ready = std::get_if<message::Ready>(&message)) {
    receive_ready(peer, member, *ready);
  } else if (const auto* receipt = std::get_if<message::ChatReceipt>(&message)) {
    room_->chat.receive(peer, *receipt);
  } else if (const auto* say = std::get_if<message::Say>(&message)) {
    if (const std::optional<ChatLine> line = room_->chat.say(peer, member, say->text, now)) {
      room_->log("{} says: {}", line->name, line->text);
    }
  } else {
    room_->dismiss(peer, {Farewell::bad_message, "the server got a message out of turn"});
  }
}

void ClientHandler::receive_ready(PeerId peer, Member& member, const message::Ready& ready) {
  member.waiting = ready.waiting;
  member.follows = ready.follows;
  if (ready.round != room_->programme.round().id) {
    return;  // It crossed a Welcome, which the client will answer next.
  }
  if (ready.car >= room_->settings().cars.size()) {
    room_->dismiss(peer, {Farewell::bad_message, fmt::format("the room has no car {}", ready.car)});
    return;
  }
  member.car = ready.car;
  if (std::exchange(member.loaded, true)) {
    return;
  }
  const bool is_new = !std::exchange(member.arrived, true);
  if (is_new) {
    room_->context.outbox.send(peer, roster_of(*room_));
  }
  if (is_new && member.features.chat) {
    room_->chat.add_reader(peer);
  }
  if (is_new || room_->session) {
    enter_session(peer, member);
  }
}

void ClientHandler::enter_session(PeerId peer, const Member& member) {
  const std::string& name = member.driver.name;
  Session* session = room_->session.get();
  const std::optional<PeerId> former = room_->membership.former_peer_of(member.driver);
  if (former) {
    room_->membership.absentees.erase(*former);
  }
  if (member.spectator) {
    if (session != nullptr) {
      session->place_spectator(peer, member.follows);
    }
    room_->log("{} joined, to watch", name);
  } else if (session == nullptr) {
    room_->log("{} joined", name);
  } else if (former && session->hand_over(*former, peer)) {
    room_->context.observer.remote_driver_entered(member.driver, member.origin);
    room_->log("{} is back", name);
  } else if (const std::optional<message::Goodbye> refusal = admission_->refusal_of_latecomer()) {
    room_->dismiss(peer, *refusal);
  } else if (session->join_late(entrant_of(room_->programme, peer, member))) {
    room_->context.observer.remote_driver_entered(member.driver, member.origin);
    room_->log("{} joined", name);
  } else {
    room_->log("{} joined, and waits for the next session", name);
  }
}

Status ClientHandler::kick(std::string_view name, std::string_view reason) {
  const std::optional<PeerId> member = room_->membership.member_named(name);
  const std::optional<PeerId> absentee = room_->membership.absentee_named(name);
  if (member) {
    const std::string_view colon = reason.empty() ? "" : ": ";
    room_->dismiss(*member,
                   {Farewell::kicked, fmt::format("kicked by an admin{}{}", colon, reason)});
  }
  if (absentee) {
    room_->membership.absentees.at(*absentee).until = Instant::min();
  }
  return member || absentee ? Status() : fail("nobody called '{}' has joined this room", name);
}

void ClientHandler::send_welcome(Instant now) {
  for (auto& [peer, member] : room_->membership.members) {
    if (std::exchange(member.loaded, false)) {
      member.awaited_since = now;
    }
    if (member.car >= room_->settings().cars.size()) {
      member.car = 0;
    }
    room_->context.outbox.send(peer, room_->programme.round().welcome);
  }
}

bool ClientHandler::holds_up_heat(PeerId peer) const {
  const Authority* authority =
      room_->settings().pace == Pace::stepped ? room_->authority_of(peer) : nullptr;
  const auto seat = authority != nullptr ? authority->seat_of(peer) : std::nullopt;
  return seat && authority->awaits(*seat);
}

Instant ClientHandler::drop_laggards(Instant now) {
  Instant wake = never;
  auto& members = room_->membership.members;
  for (auto next = members.begin(); next != members.end();) {
    auto& [peer, member] = *next++;
    if (member.loaded && !holds_up_heat(peer)) {
      member.awaited_since = now;
    }
    const std::chrono::seconds limit = member.loaded ? answer_limit : loading_limit;
    if (now < member.awaited_since + limit) {
      wake = std::min<Instant>(wake, member.awaited_since + limit);
    } else {
      const std::string_view what = member.loaded ? "an input" : "loading the track";
      room_->dismiss(peer, {Farewell::silent,
                            fmt::format("dropped after {} s without {}", limit.count(), what)});
    }
  }
  return wake;
}

Instant ClientHandler::send_heartbeats(Instant now) {
  Instant wake = never;
  for (auto& [peer, member] : room_->membership.members) {
    if (!member.features.heartbeat) {
      continue;
    }
    if (now >= member.heartbeat_at) {
      room_->context.outbox.send(peer, message::Heartbeat{});
      member.heartbeat_at = now + heartbeat_period;
    }
    wake = std::min(wake, member.heartbeat_at);
  }
  return wake;
}

void ClientHandler::extend_absences(Instant now) {
  for (auto& [peer, absentee] : room_->membership.absentees) {
    if (absentee.until != Instant::min()) {
      absentee.until = now + return_limit;
    }
  }
}

// There are absentees only in real time, when the room wakes for every tick.
void ClientHandler::retire_absentees(Instant now) {
  auto& absentees = room_->membership.absentees;
  for (auto next = absentees.begin(); next != absentees.end();) {
    if (now < next->second.until) {
      ++next;
    } else {
      room_->log("{} left: it did not come back", next->second.driver.name);
      room_->session->leave(next->first);
      next = absentees.erase(next);
    }
  }
}

}  // namespace chicane
