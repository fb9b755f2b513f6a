#include "server/room/race_control.hpp"

#include "shared/base/utf8.hpp"

namespace chicane {
namespace {

Result<const Heat*> running_heat(const RoomState& room) {
  if (room.settings().mode != Mode::race) {
    return fail("a time trial has no pit lane and no flags");
  }
  if (!room.session || room.session->is_over()) {
    return fail("no session is under way");
  }
  return room.session->shared_heat();
}

}  // namespace

Status order_drive_through(RoomState& room, std::string_view driver, std::string_view reason) {
  const Result<const Heat*> heat = running_heat(room);
  CHICANE_TRY(heat);
  if (!(*heat)->world().track().pit_lane()) {
    return fail("this session has no pit lane; expected a room with pit_lane = true");
  }
  if (const SessionKind kind = (*heat)->race().settings().kind; kind != SessionKind::race) {
    return fail("this is a {}, and only a race has drive-throughs", name_of(kind));
  }
  const Result<Placing> placing = placing_of(driver, room.session->placings());
  CHICANE_TRY(placing);
  const std::string& name = placing->driver.name;
  if (placing->standing.status != RaceStatus::racing) {
    return fail("{} is no longer racing; 'penalise' adds time instead", name);
  }
  const std::string line =
      fmt::format("Drive-through for {}{}{}", name, reason.empty() ? "" : ": ", reason);
  CHICANE_TRY(within("the reason", room.chat.announce(clipped(line, max_chat_bytes))));
  room.session->add_event({.kind = EventKind::drive_through,
                           .seat = static_cast<std::uint8_t>(placing->standing.seat)});
  return {};
}

Status set_safety_car(RoomState& room, bool is_out) {
  const Result<const Heat*> heat = running_heat(room);
  CHICANE_TRY(heat);
  const Endurance* endurance = (*heat)->world().endurance();
  if (endurance == nullptr || !endurance->flags) {
    return fail("this session has no safety car; expected a room with flags = true");
  }
  const SafetyCar now = room.session->progress().safety_car;
  if (now == (is_out ? SafetyCar::race_control : SafetyCar::off)) {
    return fail("the safety car is {}", is_out ? "out already" : "not out");
  }
  room.session->add_event({.kind = is_out ? EventKind::safety_car_out : EventKind::safety_car_in});
  return room.chat.announce(
      is_out ? fmt::format("Virtual safety car: slow down to {} km/h", endurance->safety_car_kph)
             : "The virtual safety car has ended");
}

}  // namespace chicane
