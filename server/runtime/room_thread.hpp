// A thread, and the rooms that it runs. Nothing else touches those rooms, and it does no I/O.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <thread>
#include <variant>

#include "server/runtime/hosted_room.hpp"
#include "server/runtime/mailbox.hpp"

namespace chicane {

/// How old a room's published status may be.
inline constexpr std::chrono::milliseconds status_interval{250};

/// Runs on the room's own thread, and so must not block.
using RoomTask = std::function<void(HostedRoom& room, Instant now)>;
/// Takes what rooms have for their clients, and how many rooms have closed with that.
using MessageSink = std::function<void(std::vector<OutgoingMessage> messages, std::size_t closed)>;

class RoomThread {
 public:
  ~RoomThread();

  void start(MessageSink sink);

  // The rest are for any thread, and take effect in the order of the calls.
  void add(RoomId id, std::shared_ptr<HostedRoom> room);
  void deliver(ClientEvent event);
  /// It is dropped if the room has gone.
  void post(RoomId id, RoomTask task);
  /// Closes its rooms, and any that are added later.
  void close();
  /// Drains its rooms, and any that are added later.
  void drain(Instant deadline);
  /// When it last attended to its rooms, which it does every `status_interval` or sooner.
  Instant last_turn() const { return last_turn_; }
  bool has_stepped_room() const { return has_stepped_room_; }

 private:
  using Task = std::function<void(Instant now)>;

  void run(const std::stop_token& stop);
  void handle(const ClientEvent& event, Instant now);
  void update_rooms();

  Mailbox<std::variant<ClientEvent, Task>> mailbox_;
  std::atomic<bool> has_stepped_room_ = false;
  std::atomic<Instant> last_turn_{};
  MessageSink sink_;
  std::map<RoomId, std::shared_ptr<HostedRoom>> rooms_;
  Outbox outbox_;  // For the clients of rooms that have gone.
  std::size_t open_rooms_ = 0;
  std::optional<Instant> drain_deadline_;
  bool closing_ = false;
  std::jthread thread_;
};

}  // namespace chicane
