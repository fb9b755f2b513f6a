// The server's front and its rooms on one thread, with no I/O: datagrams and the time go in, and
// datagrams come out.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <vector>

#include "server/net/connection_manager.hpp"
#include "server/room/room.hpp"

namespace chicane::test {

class WholeServer {
 public:
  /// The observer outlives the server.
  WholeServer(const std::vector<RoomSettings>& settings, const KeyPair& key, const Secret& secret,
              RoomObserver& observer, const ConnectionPolicy& policy = {})
      : front(settings, key, secret, policy, [](std::string_view) {}) {
    for (const RoomSettings& room : settings) {
      rooms.emplace_back(room, from_little_endian<std::uint64_t>(secret), outbox_, observer);
    }
  }

  void receive(const Address& from, ByteView datagram, Instant now) {
    front.receive(from, datagram, now);
  }

  std::vector<Datagram> update(Instant now) {
    std::vector<Datagram> datagrams;
    std::vector<ClientEvent> calls = front.take_events();
    do {
      for (const ClientEvent& call : calls) {
        rooms[call.room].take(call, now);
      }
      for (Room& room : rooms) {
        room.update(now);
      }
      std::vector<OutgoingMessage> posts = front.take_outgoing();
      std::ranges::move(outbox_.take(), std::back_inserter(posts));
      if (edit) {
        std::ranges::for_each(posts, edit);
      }
      front.send(posts, now);
      std::ranges::move(front.update(now), std::back_inserter(datagrams));
      calls = front.take_events();
    } while (!calls.empty());
    return datagrams;
  }

  Instant next_wake() const {
    Instant wake = front.next_wake();
    for (const Room& room : rooms) {
      wake = std::min(wake, room.next_wake());
    }
    return wake;
  }

  void shut_down() {
    for (Room& room : rooms) {
      room.close({Farewell::shutdown, "the server is stopping"});
    }
    front.shut();
  }

  bool is_done() const {
    return std::ranges::all_of(rooms, &Room::is_closed) && front.connections() == 0;
  }

  Room& room() { return rooms.front(); }

  ConnectionManager front;
  std::deque<Room> rooms;
  /// Sees each message before it is sent.
  std::function<void(OutgoingMessage&)> edit;

 private:
  Outbox outbox_;
};

}  // namespace chicane::test
