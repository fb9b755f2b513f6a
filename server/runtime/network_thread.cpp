#include "server/runtime/network_thread.hpp"

#include <algorithm>

#include "server/log/rate_limited_log.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// With this many clients, reading their messages once a tick costs far less than waking for each.
constexpr std::size_t many_clients = 32;
/// They are read this long before the tick, which is time enough to pass them to the rooms.
constexpr std::chrono::milliseconds read_lead{1};
/// Under a flood, the rooms and the clients still get their turn this often.
constexpr std::chrono::microseconds longest_read{500};

/// The rooms need inputs only for each batch of ticks, but the socket's buffer may not hold as
/// many.
Instant next_read_at(Instant now) {
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, ticks_per_second>>;
  return std::chrono::ceil<Instant>(std::chrono::ceil<Ticks>(now + read_lead)) - read_lead;
}

}  // namespace

NetworkThread::NetworkThread(const RoomRegistry& rooms, const KeyPair& key, ConnectionPolicy policy,
                             const HttpLimits& limits, Metrics& metrics)
    : metrics_(&metrics),
      connections_(rooms, key, random_secret(), std::move(policy), RateLimitedLog()),
      streams_(loop_, limits, metrics, stream_events()) {
  loop_.catch_stop_signals([this](int /*signal*/) { must_stop_ = must_stop_ || obeys_signals_; });
}

Result<Address> NetworkThread::listen(const Address& address) {
  Result<std::unique_ptr<UdpSocket>> socket =
      UdpSocket::listen(loop_, address, [this](const Address& from, ByteView bytes, Instant now) {
        metrics_->udp_in.count(bytes.size());
        connections_.receive(from, bytes, now);
      });
  CHICANE_TRY(socket);
  socket_ = *std::move(socket);
  return socket_->local_address();
}

StreamEvents NetworkThread::stream_events() {
  StreamListener& listener = connections_.streams();
  return {.opened =
              [&listener](StreamId id, const Address& address, const std::string& origin) {
                listener.open(id, address, origin, Network::now());
              },
          .received = std::bind_front(&StreamListener::receive, &listener),
          .closed = [&listener](StreamId id,
                                StreamEnd end) { listener.close(id, end == StreamEnd::broken); }};
}

// The thread sleeps either on the mailbox or in the loop.
void NetworkThread::post(NetworkTask task) {
  tasks_.put(std::move(task));
  loop_.post([] {});
}

void NetworkThread::stop() {
  post([this](ConnectionManager& /*connections*/, Instant /*now*/) { must_stop_ = true; });
}

void NetworkThread::send(std::vector<OutgoingMessage> messages) {
  post([messages = std::move(messages)](ConnectionManager& connections, Instant now) {
    connections.send(messages, now);
  });
}

void NetworkThread::take_turn(RoomManager& rooms) {
  const Instant now = Network::now();
  for (const NetworkTask& task : tasks_.take()) {
    task(connections_, now);
  }
  const std::vector<Datagram> datagrams = connections_.update(now);
  for (ClientEvent& event : connections_.take_events()) {
    rooms.deliver(std::move(event));
  }
  for (const Datagram& datagram : datagrams) {
    metrics_->udp_out.count(datagram.bytes.size());
  }
  socket_->send(datagrams);
  for (StreamWrite& write : connections_.streams().take_writes()) {
    streams_.send(write.stream, std::move(write.message));
    if (write.last) {
      streams_.close(write.stream);
    }
  }
}

void NetworkThread::run(RoomManager& rooms) {
  Instant give_up_at = never;
  while (true) {
    take_turn(rooms);  // Frames leave before anything is read.
    const bool keeps_up = loop_.poll(longest_read);
    if (std::exchange(must_stop_, false)) {
      rooms.close();
      give_up_at = std::min(give_up_at, Network::now() + goodbye_limit);
    }
    // Asked first, so that the turn takes the rooms' last messages.
    const bool closed = rooms.are_closed();
    if (closed) {
      connections_.shut();
      give_up_at = std::min(give_up_at, Network::now() + silence_limit);
    }
    take_turn(rooms);
    if (closed && (connections_.count() == 0 || Network::now() >= give_up_at)) {
      break;
    }
    if (must_stop_) {
      continue;
    }
    if (keeps_up && connections_.count() >= many_clients && !rooms.has_stepped_room()) {
      tasks_.wait_until(next_read_at(Network::now()));
    } else {
      loop_.wait_until(std::min(closed ? give_up_at : never, connections_.next_wake()));
    }
  }
  streams_.stop();
}

}  // namespace chicane
