#include "server/runtime/room_thread.hpp"

#include <algorithm>
#include <iterator>

#include "shared/io/network.hpp"

namespace chicane {

RoomThread::~RoomThread() {
  thread_.request_stop();
  mailbox_.put([](Instant /*now*/) {});
}

void RoomThread::start(MessageSink sink) {
  sink_ = std::move(sink);
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void RoomThread::add(RoomId id, std::shared_ptr<HostedRoom> room) {
  mailbox_.put([this, id, room = std::move(room)](Instant now) {
    CHICANE_ASSERT(!rooms_.contains(id));
    rooms_[id] = room;
    ++open_rooms_;
    if (drain_deadline_) {
      room->use().drain(*drain_deadline_, now);
    }
  });
}

// In real time an input is of no use before the next tick, when the thread wakes anyway.
void RoomThread::deliver(ClientEvent event) {
  const auto* delivery = std::get_if<client_event::Deliver>(&event.body);
  const bool is_input =
      delivery != nullptr && std::holds_alternative<message::Inputs>(delivery->message);
  mailbox_.put(std::move(event), !is_input || has_stepped_room_);
}

void RoomThread::post(RoomId id, RoomTask task) {
  mailbox_.put([this, id, task = std::move(task)](Instant now) {
    if (const auto room = rooms_.find(id); room != rooms_.end()) {
      task(*room->second, now);
    }
  });
}

void RoomThread::close() {
  mailbox_.put([this](Instant /*now*/) { closing_ = true; });
}

void RoomThread::drain(Instant deadline) {
  mailbox_.put([this, deadline](Instant now) {
    drain_deadline_ = std::min(drain_deadline_.value_or(never), deadline);
    for (const auto& [id, hosted] : rooms_) {
      hosted->use().drain(deadline, now);
    }
  });
}

void RoomThread::handle(const ClientEvent& event, Instant now) {
  if (const auto room = rooms_.find(event.room); room != rooms_.end()) {
    room->second->use().take(event, now);
  } else if (std::holds_alternative<client_event::Admit>(event.body)) {
    outbox_.dismiss(event.peer, {Farewell::no_such_room, "the room has been removed"});
  }
}

void RoomThread::update_rooms() {
  std::vector<OutgoingMessage> messages = outbox_.take();
  std::size_t open = 0;
  bool has_stepped_room = false;
  for (const auto& [id, hosted] : rooms_) {
    if (closing_ && !hosted->room().is_closed()) {
      hosted->use().shut_down();
    }
    hosted->update();
    std::ranges::move(hosted->take_outgoing(), std::back_inserter(messages));
    open += hosted->room().is_closed() ? 0 : 1;
    has_stepped_room = has_stepped_room || hosted->room().settings().pace == Pace::stepped;
  }
  std::erase_if(rooms_, [](const auto& entry) { return entry.second->is_removed(); });
  has_stepped_room_ = has_stepped_room;

  const std::size_t closed = std::exchange(open_rooms_, open) - open;
  if (!messages.empty() || closed > 0) {
    sink_(std::move(messages), closed);
  }
}

void RoomThread::run(const std::stop_token& stop) {
  Instant wake{};
  Instant publish_at{};
  while (!stop.stop_requested()) {
    const auto items = mailbox_.take_by(wake);
    const Instant now = Network::now();
    for (const auto& item : items) {
      if (const auto* event = std::get_if<ClientEvent>(&item)) {
        handle(*event, now);
      } else {
        std::get<Task>(item)(now);
      }
    }
    update_rooms();
    last_turn_.store(now, std::memory_order_relaxed);

    const bool publishes = now >= publish_at;
    publish_at = publishes ? now + status_interval : publish_at;
    wake = publish_at;
    for (const auto& [id, hosted] : rooms_) {
      if (publishes) {
        hosted->publish();
      }
      wake = std::min(wake, hosted->room().next_wake());
    }
  }
}

}  // namespace chicane
