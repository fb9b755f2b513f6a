// A thread, and the rooms that it runs. Nothing else touches those rooms, and it does no I/O.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <variant>
#include <vector>

#include "server/metrics/metrics.hpp"
#include "server/room/room.hpp"
#include "server/runtime/mailbox.hpp"

namespace chicane {

/// How old a room's view may be.
inline constexpr std::chrono::milliseconds view_interval{250};

/// Runs on the room's own thread, and so must not block.
using RoomTask = std::function<void(Room& room, Instant now)>;
/// Takes what rooms have for their clients. It is also called, with nothing, when one has closed.
using MessageSink = std::function<void(std::vector<OutgoingMessage> posts)>;

class RoomThread {
 public:
  ~RoomThread();

  /// Before `prepare`. The observer outlives the hall. Rooms are numbered in this order.
  void add(RoomSettings settings, RoomObserver& observer, RoomMetrics metrics, Planner planner);
  /// Starts the sessions that wait for nobody, so that the first views show them.
  void prepare();
  void start(MessageSink sink);

  // The rest are for any thread.
  void pass(std::size_t room, ClientEvent call);
  void post(std::size_t room, RoomTask task);
  std::shared_ptr<const RoomView> view(std::size_t room) const;
  /// Whether every room has closed, and all that they had to say has gone to the sink.
  bool is_closed() const { return closed_; }

 private:
  struct Tenant {
    Tenant(RoomSettings settings, Outbox& outbox, RoomObserver& observer, RoomMetrics instruments,
           Planner planner);

    Room room;
    RoomMetrics metrics;
    bool used = false;  // Since its last update.
    std::shared_ptr<const RoomView> view;
  };

  struct Letter {
    std::size_t room = 0;
    std::variant<ClientEvent, RoomTask> body;
  };

  void run(const std::stop_token& stop);
  void open(const Letter& letter, Instant now);
  static void update(Tenant& tenant);
  void publish(Tenant& tenant);

  Outbox outbox_;
  std::deque<Tenant> tenants_;
  Mailbox<Letter> mailbox_;
  MessageSink sink_;
  mutable std::mutex views_mutex_;
  std::atomic<bool> closed_ = false;
  std::jthread thread_;
};

}  // namespace chicane
