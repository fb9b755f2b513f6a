// How drivers and spectators come into a room, speak, and go.

#include "server/room/line_up.hpp"
#include "server/room/room.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

message::Goodbye in_progress() {
  return {Farewell::in_progress, "the server's only session has already started"};
}

}  // namespace

void Room::take(const ClientEvent& call, Instant now) {
  std::visit([&](const auto& body) { handle(call.peer, body, now); }, call.body);
}

bool Room::is_too_late() const {
  return session_ && settings().once && programme_.is_last_session();
}

bool Room::has_live_car(PeerId peer) const {
  const Authority* authority = authority_of(peer);
  return settings().pace == Pace::realtime && authority != nullptr && authority->seat_of(peer);
}

/// A driver may be back before the server has given up on its last connection. But a stepped heat
/// cannot hand a car over, and a spectator must not take one away.
std::optional<PeerId> Room::peer_displaced_by(const client_event::Admit& admit) const {
  const std::optional<PeerId> peer = membership_.member_named(admit.driver.name);
  if (!peer || settings().pace != Pace::realtime) {
    return std::nullopt;
  }
  const Member& member = membership_.members.at(*peer);
  const bool yields = member.driver == admit.driver && (member.spectator || !admit.spectator);
  return yields ? peer : std::nullopt;
}

std::optional<message::Goodbye> Room::objection_to(const client_event::Admit& admit) const {
  if (closed_) {
    return {{Farewell::shutdown, "the room has closed"}};
  }
  Membership others = membership_;
  bool has_car = others.former_peer_of(admit.driver).has_value();
  if (const std::optional<PeerId> displaced = peer_displaced_by(admit)) {
    others.members.erase(*displaced);
    has_car = has_car || has_live_car(*displaced);
  }
  if (is_too_late() && !admit.spectator && !has_car) {
    return in_progress();
  }
  if (auto objection = others.objection_to(admit.driver, admit.spectator, settings())) {
    return objection;
  }
  return admit.spectator || has_car ? std::nullopt : storage_objection(admit.origin);
}

std::optional<message::Goodbye> Room::storage_objection(const std::string& origin) const {
  const Status disk = context_.observer.check_disk();
  const Status affordable = disk ? context_.observer.check_origin(origin) : disk;
  if (affordable) {
    return std::nullopt;
  }
  return {{Farewell::busy, affordable.error().message}};
}

/// Before a session, so that drivers are told why they cannot start. True if there were any.
bool Room::dismiss_unaffordable() {
  const std::size_t before = membership_.members.size();
  for (auto next = membership_.members.begin(); next != membership_.members.end();) {
    const auto& [peer, member] = *next++;
    if (const auto objection = member.spectator ? std::nullopt : storage_objection(member.origin)) {
      dismiss(PeerId{peer}, *objection);
    }
  }
  return membership_.members.size() < before;
}

void Room::handle(PeerId peer, const client_event::Admit& admit, Instant now) {
  if (const std::optional<message::Goodbye> objection = objection_to(admit)) {
    note("refused a driver from {}: {}", admit.origin, objection->text);
    context_.outbox.dismiss(peer, *objection);
    return;
  }
  if (const std::optional<PeerId> displaced = peer_displaced_by(admit)) {
    const message::Goodbye goodbye{Farewell::key_in_use, "this driver has joined again"};
    handle(*displaced, client_event::Leave{goodbye.text, true}, now);
    context_.outbox.dismiss(*displaced, goodbye);
  }
  note("{} connects from {} with key {}", admit.driver.name, admit.origin,
       format_hex(admit.driver.key));
  membership_.members[peer] = {.driver = admit.driver,
                               .origin = admit.origin,
                               .spectator = admit.spectator,
                               .awaited_since = now};
  context_.outbox.send(peer, programme_.round().welcome);
}

void Room::take_in(PeerId peer, const Member& member) {
  const std::string& name = member.driver.name;
  const std::optional<PeerId> former = membership_.former_peer_of(member.driver);
  if (former) {
    membership_.absentees.erase(*former);
  }
  if (member.spectator) {
    if (session_) {
      session_->add_spectator(peer);
    }
    note("{} joined, to watch", name);
  } else if (!session_) {
    note("{} joined", name);
  } else if (former && session_->hand_over(*former, peer)) {
    note("{} is back", name);
  } else if (is_too_late()) {
    dismiss(peer, in_progress());
  } else {
    const bool drives = session_->join_late(entrant_of(peer, member));
    if (drives) {
      context_.observer.remote_driver_entered(member.driver, member.origin);
    }
    note("{} joined{}", name, drives ? "" : ", and waits for the next session");
  }
}

void Room::hear(PeerId peer, Member& member, const message::Ready& ready) {
  if (ready.car >= settings().cars.size()) {
    dismiss(peer, {Farewell::bad_message, fmt::format("the room has no car {}", ready.car)});
    return;
  }
  member.car = ready.car;
  member.waiting = ready.waiting;
  if (ready.round != programme_.round().number || std::exchange(member.loaded, true)) {
    return;
  }
  const bool is_new = !std::exchange(member.arrived, true);
  if (is_new) {
    context_.outbox.send(peer, make_roster());
  }
  if (is_new || session_) {
    take_in(peer, member);
  }
}

void Room::handle(PeerId peer, const client_event::Deliver& deliver, Instant now) {
  const auto found = membership_.members.find(peer);
  if (found == membership_.members.end()) {
    return;
  }
  Member& member = found->second;
  Authority* authority = authority_of(peer);
  if (const auto* inputs = std::get_if<message::Inputs>(&deliver.message)) {
    if (authority != nullptr && authority->receive(peer, *inputs)) {
      member.awaited_since = now;
    }
  } else if (const auto* resync = std::get_if<message::Resync>(&deliver.message)) {
    if (authority != nullptr && authority->receive(peer, *resync)) {
      context_.observer.desynced();
    }
  } else if (const auto* ready = std::get_if<message::Ready>(&deliver.message)) {
    hear(peer, member, *ready);
  } else {
    dismiss(peer, {Farewell::bad_message, "the server got a message out of turn"});
  }
}

void Room::handle(PeerId peer, const client_event::Dismiss& dismissal, Instant /*now*/) {
  dismiss(peer, dismissal.goodbye);
}

void Room::handle(PeerId peer, const client_event::Leave& leave, Instant now) {
  if (!leave.broken || !has_live_car(peer)) {
    remove(peer, leave.why);
  } else if (const auto member = membership_.members.extract(peer)) {
    const Identity& driver = member.mapped().driver;
    membership_.absentees[peer] = {driver, now + return_limit};
    note("{} is away: {}; its car waits {} s", driver.name, leave.why, return_limit.count());
  }
}

void Room::dismiss(PeerId peer, const message::Goodbye& goodbye) {
  if (membership_.members.contains(peer)) {
    remove(peer, goodbye.text);
    context_.outbox.dismiss(peer, goodbye);
  }
}

void Room::remove(PeerId peer, std::string_view why) {
  if (const auto member = membership_.members.extract(peer)) {
    note("{} left: {}", member.mapped().driver.name, why);
    if (session_) {
      session_->leave(peer);
    }
  }
}

Status Room::kick(std::string_view name, std::string_view reason) {
  const std::optional<PeerId> member = membership_.member_named(name);
  const std::optional<PeerId> absentee = membership_.absentee_named(name);
  if (member) {
    dismiss(*member, {Farewell::kicked,
                      fmt::format("kicked by an admin{}{}", reason.empty() ? "" : ": ", reason)});
  }
  if (absentee) {
    membership_.absentees.at(*absentee).until = Instant::min();
  }
  return member || absentee ? Status() : fail("nobody called '{}' has joined this room", name);
}

// There are absentees only in real time, when the room wakes for every tick.
void Room::retire_absentees(Instant now) {
  auto& absentees = membership_.absentees;
  for (auto next = absentees.begin(); next != absentees.end();) {
    if (now < next->second.until) {
      ++next;
    } else {
      note("{} left: it did not come back", next->second.driver.name);
      session_->leave(next->first);
      next = absentees.erase(next);
    }
  }
}

bool Room::awaits(PeerId peer) const {
  const Authority* authority = settings().pace == Pace::stepped ? authority_of(peer) : nullptr;
  const auto seat = authority != nullptr ? authority->seat_of(peer) : std::nullopt;
  return seat && authority->awaits(*seat);
}

void Room::drop_laggards(Instant now) {
  for (auto next = membership_.members.begin(); next != membership_.members.end();) {
    auto& [peer, member] = *next++;
    if (member.loaded && !awaits(peer)) {
      member.awaited_since = now;
    }
    const std::chrono::seconds limit = member.loaded ? answer_limit : loading_limit;
    if (now < member.awaited_since + limit) {
      wake_by(member.awaited_since + limit);
    } else {
      dismiss(PeerId{peer},
              {Farewell::silent, fmt::format("dropped after {} s without {}", limit.count(),
                                             member.loaded ? "an input" : "loading the track")});
    }
  }
}

}  // namespace chicane
