// The server's connections and its rooms on one thread, with no I/O: datagrams and the time go in,
// and datagrams come out.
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
      : registry(revise_rooms({}, settings)),
        connections(registry, key, secret, policy, [](std::string_view) {}) {
    for (const RoomSettings& room : settings) {
      rooms.emplace_back(room, from_little_endian<std::uint64_t>(secret), outbox_, observer);
    }
  }

  void receive(const Address& from, ByteView datagram, Instant now) {
    connections.receive(from, datagram, now);
  }

  std::vector<Datagram> update(Instant now) {
    std::vector<Datagram> datagrams;
    std::vector<ClientEvent> events = connections.take_events();
    do {
      for (const ClientEvent& event : events) {
        rooms[static_cast<std::size_t>(event.room)].take(event, now);
      }
      for (Room& room : rooms) {
        room.update(now);
      }
      std::vector<OutgoingMessage> messages = connections.take_outgoing();
      std::ranges::move(outbox_.take(), std::back_inserter(messages));
      if (edit) {
        std::ranges::for_each(messages, edit);
      }
      connections.send(messages, now);
      std::ranges::move(connections.update(now), std::back_inserter(datagrams));
      events = connections.take_events();
    } while (!events.empty());
    return datagrams;
  }

  Instant next_wake() const {
    Instant wake = connections.next_wake();
    for (const Room& room : rooms) {
      wake = std::min(wake, room.next_wake());
    }
    return wake;
  }

  void shut_down() {
    for (Room& room : rooms) {
      room.close({Farewell::shutdown, "the server is stopping"});
    }
    connections.shut();
  }

  bool is_done() const {
    return std::ranges::all_of(rooms, &Room::is_closed) && connections.count() == 0;
  }

  Room& room() { return rooms.front(); }

  RoomRegistry registry;
  ConnectionManager connections;
  std::deque<Room> rooms;
  /// Sees each message before it is sent.
  std::function<void(OutgoingMessage&)> edit;

 private:
  Outbox outbox_;
};

}  // namespace chicane::test
