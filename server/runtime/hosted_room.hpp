// A room as a server runs it: on the real clock, with its metrics and its published status. It also
// holds back a change until the room is between sessions.
#pragma once

#include <memory>
#include <vector>

#include "server/metrics/metrics.hpp"
#include "server/registry/room_registry.hpp"

namespace chicane {

/// It belongs to one thread at a time.
class HostedRoom {
 public:
  HostedRoom(const RegisteredRoom& registered, std::unique_ptr<RoomObserver> observer,
             RoomMetrics metrics, Planner planner);

  /// For giving it an event or an order, after which `update` attends to it.
  Room& use();
  const Room& room() const { return room_; }
  /// With null, the room closes.
  void change_to(std::shared_ptr<const RoomDefinition> definition);
  bool is_removed() const { return !wanted_ && room_.is_closed(); }

  void update();
  void publish();
  std::vector<OutgoingMessage> take_outgoing() { return outbox_.take(); }

 private:
  void apply_change(Instant now);

  std::shared_ptr<const RoomDefinition> in_force_;
  std::shared_ptr<const RoomDefinition> wanted_;
  std::shared_ptr<Published<RoomStatus>> status_;
  std::unique_ptr<RoomObserver> observer_;
  RoomMetrics metrics_;
  Outbox outbox_;
  Room room_;
  bool used_ = false;  // Since its last update.
};

}  // namespace chicane
