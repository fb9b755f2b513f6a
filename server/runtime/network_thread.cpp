#include "server/runtime/network_thread.hpp"

#include <algorithm>

#include "server/log/rate_limited_log.hpp"
#include "server/room/tick_scheduler.hpp"

namespace chicane {
namespace {

/// With this many clients, reading their messages once a tick costs far less than waking for each.
constexpr std::size_t crowd = 32;
/// They are read this long before the tick, which is time enough to pass them to the rooms.
constexpr std::chrono::milliseconds gathering_lead{1};

}  // namespace

NetworkThread::NetworkThread(const std::vector<RoomSettings>& rooms, const KeyPair& key,
                             ConnectionPolicy policy, Metrics& metrics)
    : metrics_(&metrics),
      has_stepped_room_(std::ranges::count(rooms, Pace::stepped, &RoomSettings::pace) > 0),
      front_(rooms, key, random_secret(), std::move(policy), RateLimitedLog()) {}

Result<Address> NetworkThread::listen(const Address& address) {
  const Result<Network::Socket> socket =
      network_.listen(address, [this](const Address& from, ByteView datagram) {
        metrics_->udp_in.count(datagram.size());
        front_.receive(from, datagram, Network::now());
      });
  if (!socket) {
    return socket.error();
  }
  socket_ = *socket;
  return network_.local_address(socket_);
}

void NetworkThread::post(NetworkTask task, bool urgent) {
  tasks_.put(std::move(task), urgent);
  network_.wake();
}

MessageSink NetworkThread::message_sink() {
  return [this](std::vector<OutgoingMessage> posts) {
    post([posts = std::move(posts)](ConnectionManager& front, Instant now) {
      front.send(posts, now);
    });
  };
}

StreamEvents NetworkThread::stream_events() {
  return {.opened =
              [this](StreamId id, const Address& address, const std::string& origin) {
                post([=](ConnectionManager& front, Instant now) {
                  front.streams().open(id, address, origin, now);
                });
              },
          .received =
              [this](StreamId id, ByteView message) {
                NetworkTask task = [id, bytes = Bytes(message.begin(), message.end())](
                                       ConnectionManager& front, Instant) {
                  front.streams().receive(id, bytes);
                };
                post(std::move(task), false);
              },
          .closed =
              [this](StreamId id, StreamEnd end) {
                post([=](ConnectionManager& front, Instant) {
                  front.streams().close(id, end == StreamEnd::broken);
                });
              }};
}

void NetworkThread::take_turn(RoomManager& rooms, HttpServer& http) {
  const Instant now = Network::now();
  for (const NetworkTask& task : tasks_.take()) {
    task(front_, now);
  }
  const std::vector<Datagram> datagrams = front_.update(now);
  for (ClientEvent& call : front_.take_events()) {
    rooms.pass(std::move(call));
  }
  for (const StreamWrite& write : front_.streams().take_writes()) {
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

void NetworkThread::wait_until(Instant deadline) {
  if (front_.connections() < crowd || has_stepped_room_ || network_.is_flooded()) {
    network_.wait_until(std::min(deadline, front_.next_wake()));
    return;
  }
  tasks_.wait_until(TickScheduler(Network::now() + gathering_lead).next_tick_at() - gathering_lead);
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
    // Asked first, so that the turn takes the rooms' last posts.
    const bool closed = rooms.are_closed();
    if (closed) {
      front_.shut();
      give_up_at = std::min(give_up_at, Network::now() + silence_limit);
    }
    take_turn(rooms, http);
    if (closed && (front_.connections() == 0 || Network::now() >= give_up_at)) {
      return;
    }
    wait_until(closed ? give_up_at : never);
  }
}

}  // namespace chicane
