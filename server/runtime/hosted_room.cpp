#include "server/runtime/hosted_room.hpp"

#include <algorithm>

#include "shared/crypto/secret.hpp"
#include "shared/io/network.hpp"

namespace chicane {

HostedRoom::HostedRoom(const RegisteredRoom& registered, std::unique_ptr<RoomObserver> observer,
                       RoomMetrics metrics, Planner planner)
    : in_force_(registered.definition),
      wanted_(in_force_),
      status_(registered.status),
      observer_(std::move(observer)),
      metrics_(metrics),
      room_(in_force_->settings, from_little_endian<std::uint64_t>(random_secret()), outbox_,
            *observer_, std::move(planner)) {
  if (std::optional<InterruptedSession> session = observer_->take_interrupted()) {
    room_.take_up(*std::move(session), Network::now());
  }
}

Room& HostedRoom::use() {
  used_ = true;
  return room_;
}

void HostedRoom::change_to(std::shared_ptr<const RoomDefinition> definition) {
  wanted_ = std::move(definition);
  if (wanted_ && !wanted_->settings.password.empty()) {
    observer_->locked();
  }
}

void HostedRoom::apply_change(Instant now) {
  if (wanted_) {
    use().reconfigure(wanted_->settings, now);
    in_force_ = wanted_;
    publish();
  } else {
    use().close({Farewell::no_such_room, "the room has been removed"});
  }
}

void HostedRoom::update() {
  const Instant start = Network::now();
  if (wanted_ != in_force_ && !room_.is_busy() && !room_.is_closed()) {
    apply_change(start);
  }
  if (!std::exchange(used_, false) && start < room_.next_wake()) {
    return;
  }
  const DueTicks due = room_.update(start);
  const Instant each = due.count > 0 ? (Network::now() - start) / due.count : Instant{};
  for (std::uint32_t tick = 0; tick < due.count; ++tick) {
    const auto due_later = std::chrono::ceil<Instant>(TickBatches(tick / frames_per_message));
    metrics_.tick_time.observe(each);
    metrics_.tick_lateness.observe(std::max(due.lateness + tick * each - due_later, Instant{}));
  }
}

void HostedRoom::publish() {
  RoomView view = room_.view();
  metrics_.players.set(view.drivers);
  metrics_.spectators.set(view.roster.spectators);
  status_->set({in_force_, std::move(view)});
}

}  // namespace chicane
