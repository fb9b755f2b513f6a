#include "server/room/roster_sender.hpp"

#include "server/room/line_up.hpp"

namespace chicane {
namespace {

/// Adds a line for each driver who has no car in the session.
std::vector<RosterLine> roster_lines(const RoomState& room, std::vector<RosterLine> lines) {
  const RoomSettings& settings = room.settings();
  const Membership& membership = room.membership;
  const auto line_of = [&](const Identity& driver, std::uint8_t car) -> RosterLine& {
    RosterLine* found = nullptr;  // The one that is driving, or else the last.
    for (RosterLine& line : lines) {
      found = line.name == driver.name && (found == nullptr || !found->here) ? &line : found;
    }
    return found != nullptr ? *found : lines.emplace_back(RosterLine{driver.name, driver.bot, car});
  };
  for (std::size_t i = 0; i < settings.bots.size(); ++i) {
    line_of(settings.bots[i], house_car(settings, i));
  }
  for (const auto& [peer, absentee] : membership.absentees) {
    line_of(absentee.driver, 0).here = false;
  }
  for (const auto& [peer, member] : membership.members) {
    if (!member.spectator) {
      RosterLine& line = line_of(member.driver, entrant_of(room.programme, peer, member).car);
      line.here = true;
      line.waiting = member.waiting || !member.loaded;
    }
  }
  return lines;
}

}  // namespace

message::Roster roster_of(const RoomState& room) {
  return {.room = room.settings().name,
          .mode = room.settings().mode,
          .session = room.programme.session().kind,
          .under_way = room.session != nullptr,
          .hold = room.start.hold(),
          .spectators = static_cast<std::uint16_t>(room.membership.spectators()),
          .lines =
              roster_lines(room, room.session ? room.session->lines() : std::vector<RosterLine>())};
}

Instant RosterSender::update(const RoomState& room, Instant now) {
  if (room.membership.members.empty()) {
    return never;
  }
  if (now < next_at_ && sent_.under_way == (room.session != nullptr)) {
    return next_at_;
  }
  const auto bytes = static_cast<std::int64_t>(send_changes(room));
  next_at_ = now + roster_interval + roster_byte_interval * (room.session ? bytes : 0);
  return next_at_;
}

void RosterSender::send_last(const RoomState& room) {
  if (room.settings().mode == Mode::time_trial) {
    send_changes(room);
  }
}

std::size_t RosterSender::send_changes(const RoomState& room) {
  message::Roster roster = roster_of(room);
  if (roster == sent_) {
    return 0;
  }
  sent_ = std::move(roster);
  const SharedBytes encoded = encode_message(sent_);
  for (const auto& [peer, member] : room.membership.members) {
    if (member.arrived) {
      room.context.outbox.send(peer, encoded);
    }
  }
  return encoded->size();
}

}  // namespace chicane
