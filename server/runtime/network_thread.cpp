#include "server/runtime/network_thread.hpp"

#include <algorithm>

#include "server/log/rate_limited_log.hpp"
#include "server/room/tick_scheduler.hpp"

namespace chicane {
namespace {

/// With this many clients, reading their messages once a tick costs far less than waking for each.
constexpr std::size_t many_clients = 32;
/// They are read this long before the tick, which is time enough to pass them to the rooms.
constexpr std::chrono::milliseconds batching_lead{1};

}  // namespace

NetworkThread::NetworkThread(const RoomRegistry& rooms, const KeyPair& key, ConnectionPolicy policy,
                             Metrics& metrics)
    : metrics_(&metrics),
      connections_(rooms, key, random_secret(), std::move(policy), RateLimitedLog()) {}

Result<Address> NetworkThread::listen(const Address& address) {
  const Result<Network::Socket> socket =
      network_.listen(address, [this](const Address& from, ByteView datagram) {
        metrics_->udp_in.count(datagram.size());
        connections_.receive(from, datagram, Network::now());
      });
  CHICANE_TRY(socket);
  socket_ = *socket;
  return network_.local_address(socket_);
}

void NetworkThread::post(NetworkTask task, bool urgent) {
  tasks_.put(std::move(task), urgent);
  network_.wake();
}

void NetworkThread::send(std::vector<OutgoingMessage> messages) {
  post([messages = std::move(messages)](ConnectionManager& connections, Instant now) {
    connections.send(messages, now);
  });
}

StreamEvents NetworkThread::stream_events() {
  return {.opened =
              [this](StreamId id, const Address& address, const std::string& origin) {
                post([=](ConnectionManager& connections, Instant now) {
                  connections.streams().open(id, address, origin, now);
                });
              },
          .received =
              [this](StreamId id, ByteView message) {
                NetworkTask task = [id, bytes = Bytes(message.begin(), message.end())](
                                       ConnectionManager& connections, Instant) {
                  connections.streams().receive(id, bytes);
                };
                post(std::move(task), false);
              },
          .closed =
              [this](StreamId id, StreamEnd end) {
                post([=](ConnectionManager& connections, Instant) {
                  connections.streams().close(id, end == StreamEnd::broken);
                });
              }};
}

void NetworkThread::take_turn(RoomManager& rooms, HttpServer& http) {
  const Instant now = Network::now();
  for (const NetworkTask& task : tasks_.take()) {
    task(connections_, now);
  }
  const std::vector<Datagram> datagrams = connections_.update(now);
  for (ClientEvent& event : connections_.take_events()) {
    rooms.deliver(std::move(event));
  }
  for (const StreamWrite& write : connections_.streams().take_writes()) {
    http.send(write.stream, write.message);
    if (write.last) {
      http.close(write.stream);
    }
  }
  for (const Datagram& datagram : datagrams) {
    metrics_->udp_out.count(datagram.bytes.size());
    network_.send(socket_, datagram.address, datagram.bytes);
  }
}

void NetworkThread::wait_until(Instant deadline, const RoomManager& rooms) {
  if (connections_.count() < many_clients || rooms.has_stepped_room() || network_.is_flooded()) {
    network_.wait_until(std::min(deadline, connections_.next_wake()));
    return;
  }
  tasks_.wait_until(TickScheduler(Network::now() + batching_lead).next_tick_at() - batching_lead);
  network_.wait_until({});
}

void NetworkThread::run(RoomManager& rooms, HttpServer& http) {
  bool stopping = false;
  Instant give_up_at = never;
  while (true) {
    if (network_.is_stopping() && !std::exchange(stopping, true)) {
      rooms.close();
      give_up_at = Network::now() + goodbye_limit;
    }
    // Asked first, so that the turn takes the rooms' last messages.
    const bool closed = rooms.are_closed();
    if (closed) {
      connections_.shut();
      give_up_at = std::min(give_up_at, Network::now() + silence_limit);
    }
    take_turn(rooms, http);
    if (closed && (connections_.count() == 0 || Network::now() >= give_up_at)) {
      return;
    }
    wait_until(closed ? give_up_at : never, rooms);
  }
}

}  // namespace chicane
