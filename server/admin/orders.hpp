// Every order that an admin can give. Each runs on the admin's thread, and may wait.
#pragma once

#include <future>

#include "server/admin/ban_keeper.hpp"
#include "server/archive/archive.hpp"
#include "server/league/inbox.hpp"
#include "server/league/league.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

struct AdminOrder {
  // These two are empty where only one can be meant.
  std::string room;
  std::string championship;

  std::string subject;  // A driver's name or key. For some orders it is an address or an id.
  std::vector<std::string> drivers;
  std::string result;  // The id of a session.
  std::string reason;
  std::string text;
  Microseconds penalty_us = 0;
  std::uint64_t number = 0;   // Of a decision, a report or a round.
  bool with_address = false;  // A ban on a driver covers its address too.
  bool is_on = false;         // Of the safety car.

  // Of an entry. What is not given stays as it is.
  std::optional<std::string> key;
  std::optional<std::string> name;
  std::optional<int> car_number;
  std::optional<std::string> car;
  std::optional<std::string> team;
  std::optional<std::string> car_class;
};

/// What orders act on. It outlives them.
struct AdminContext {
  RoomManager& rooms;
  NetworkThread& network;
  Leaderboard& leaderboard;
  Archive& archive;
  League& league;
  Inbox& inbox;
  BanKeeper& bans;
  /// Reads the config again and applies it. It says what it did, or why it did nothing.
  std::function<Result<std::string>()> reload;
};

using AdminAction = Result<Json>(AdminContext& server, const AdminOrder& order);

namespace order {

// Rooms.
AdminAction reload, go, restart, skip, pause, resume, kick, say, mute, unmute, list_drivers,
    list_chat;
// Bans, and what is stored.
AdminAction ban, unban, list_bans, remove_laps, remove_lap, readmit_lap, remove_result;
// Stewards.
AdminAction penalise, disqualify, withdraw, list_decisions, list_reports, close_report;
// Race control.
AdminAction drive_through, safety_car;
// Championships.
AdminAction list_sign_ups, approve, reject, enter, remove_entry, set_grid, count;

}  // namespace order

// What orders share.

/// Only a server that is stopping, or a database that hangs, takes this long.
inline constexpr std::chrono::seconds answer_timeout{10};

/// Calls `start` with a callback for another thread, and waits for what that is given.
template <class T, class Start>
Result<T> await_answer(Start start) {
  const auto promise = std::make_shared<std::promise<Result<T>>>();
  std::future<Result<T>> answer = promise->get_future();
  start([promise](Result<T> result) { promise->set_value(std::move(result)); });
  if (answer.wait_for(answer_timeout) != std::future_status::ready) {
    return fail("there was no answer in {} s; the order may yet be carried out",
                answer_timeout.count());
  }
  return answer.get();
}

/// Logs it, and gives the answer to the order.
Json logged(std::string done);

/// The order's room, or else the only one that can be meant.
Result<RegisteredRoom> room_of(AdminContext& server, const AdminOrder& order);

/// Runs `ask` on the thread of that room. The API shows its effect by the time of the answer.
template <class T>
Result<T> ask_room(AdminContext& server, const RegisteredRoom& room,
                   const std::function<Result<T>(Room&, Instant)>& ask) {
  const auto start = [&](const auto& answer) {
    server.rooms.post(room.id, [answer, ask](HostedRoom& hosted, Instant now) {
      Result<T> result =
          hosted.room().is_closed() ? fail("the room has closed") : ask(hosted.use(), now);
      hosted.publish();
      answer(std::move(result));
    });
  };
  return within(room.settings().name, await_answer<T>(start));
}

Result<StoredResults> read_stored(AdminContext& server, const std::string& id);

/// In the order's room, or in any.
Result<std::vector<JoinedClient>> clients_in(AdminContext& server, const AdminOrder& order);

/// The one key that the order's subject stands for, among the connected drivers, the entry lists
/// and the leaderboard. With a room, that room's drivers and entries come first.
Result<PublicKey> key_named(AdminContext& server, const AdminOrder& order);

}  // namespace chicane
