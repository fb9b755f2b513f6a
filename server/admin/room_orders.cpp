// Orders about a room and those in it.
#include "server/admin/orders.hpp"
#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

Result<Json> tell_room(AdminContext& server, const AdminOrder& order, const std::string& done,
                       const std::function<Status(Room&, Instant)>& action) {
  const Result<RegisteredRoom> room = room_of(server, order);
  CHICANE_TRY(room);
  return ask_room<Json>(server, *room, [action, done](Room& told, Instant now) -> Result<Json> {
    CHICANE_TRY(action(told, now));
    return logged(fmt::format("{}: {}", told.settings().name, done));
  });
}

Result<Json> set_muted(AdminContext& server, AdminOrder order, bool muted) {
  const Result<RegisteredRoom> room = room_of(server, order);
  CHICANE_TRY(room);
  order.room = room->settings().name;
  const Result<PublicKey> key = key_named(server, order);
  CHICANE_TRY(key);
  return tell_room(server, order, fmt::format("{} {}", muted ? "muted" : "unmuted", order.subject),
                   [muted, key = *key, name = order.subject](Room& told, Instant /*now*/) {
                     return told.chat().set_muted(key, muted)
                                ? Status()
                                : fail("{} is {}", excerpt(name),
                                       muted ? "muted already" : "not muted");
                   });
}

Result<Json> chat_json(Room& room, Instant /*now*/) {
  constexpr std::array<std::string_view, 3> speakers{"driver", "race_control", "server"};
  Json lines = Json::array();
  for (const ChatLine& line : room.chat().history()) {
    lines.push_back({{"speaker", speakers[static_cast<std::size_t>(line.speaker)]},
                     {"name", line.name},
                     {"text", line.text}});
  }
  Json muted = Json::array();
  for (const PublicKey& key : room.chat().muted()) {
    muted.push_back(format_hex(key));
  }
  return Json{{"chat", std::move(lines)}, {"muted", std::move(muted)}};
}

}  // namespace

Result<Json> order::reload(AdminContext& server, const AdminOrder& /*order*/) {
  const Result<std::string> done = server.reload();
  return done ? Result<Json>(logged(*done)) : within("nothing was changed", done.error());
}

Result<Json> order::go(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order, "the next session starts",
                   [](Room& room, Instant /*now*/) { return room.go(); });
}

Result<Json> order::restart(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order, "the session will start again", &Room::restart);
}

Result<Json> order::skip(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order, "skipped to the next session", &Room::skip);
}

Result<Json> order::pause(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order, "the session is paused",
                   [](Room& room, Instant /*now*/) { return room.pause(); });
}

Result<Json> order::resume(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order,
                   fmt::format("the session goes on in {} s", resume_countdown.count()),
                   &Room::resume);
}

Result<Json> order::kick(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order, fmt::format("kicked {}", order.subject),
                   [order](Room& room, Instant) { return room.kick(order.subject, order.reason); });
}

Result<Json> order::drive_through(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order, fmt::format("{} has a drive-through to serve", order.subject),
                   [order](Room& room, Instant) {
                     return room.order_drive_through(order.subject, order.reason);
                   });
}

Result<Json> order::safety_car(AdminContext& server, const AdminOrder& order) {
  return tell_room(
      server, order, order.is_on ? "the safety car is out" : "the safety car has ended",
      [is_on = order.is_on](Room& room, Instant) { return room.set_safety_car(is_on); });
}

Result<Json> order::say(AdminContext& server, const AdminOrder& order) {
  return tell_room(server, order, "race control says: " + order.text,
                   [text = order.text](Room& room, Instant) { return room.chat().announce(text); });
}

Result<Json> order::mute(AdminContext& server, const AdminOrder& order) {
  return set_muted(server, order, true);
}

Result<Json> order::unmute(AdminContext& server, const AdminOrder& order) {
  return set_muted(server, order, false);
}

Result<Json> order::list_chat(AdminContext& server, const AdminOrder& order) {
  const Result<RegisteredRoom> room = room_of(server, order);
  return room ? ask_room<Json>(server, *room, chat_json) : room.error();
}

Result<Json> order::list_drivers(AdminContext& server, const AdminOrder& order) {
  const Result<std::vector<JoinedClient>> clients = clients_in(server, order);
  CHICANE_TRY(clients);
  Json drivers = Json::array();
  for (const JoinedClient& client : *clients) {
    drivers.push_back({{"room", client.room_name},
                       {"name", client.driver.name},
                       {"key", format_hex(client.driver.key)},
                       {"bot", client.driver.bot},
                       {"address", format_origin(client.address)}});
  }
  return Json{{"drivers", std::move(drivers)}};
}

}  // namespace chicane
