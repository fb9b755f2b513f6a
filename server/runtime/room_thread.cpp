#include "server/runtime/room_thread.hpp"

#include <algorithm>

#include "shared/crypto/secret.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

constexpr Instant tick_length = Instant(std::chrono::seconds(1)) / ticks_per_second;

/// In real time an input is of no use before the next tick, when the hall wakes anyway.
bool can_wait(const ClientEvent& call, Pace pace) {
  const auto* deliver = std::get_if<client_event::Deliver>(&call.body);
  return pace == Pace::realtime && deliver != nullptr &&
         std::holds_alternative<message::Inputs>(deliver->message);
}

}  // namespace

RoomThread::Tenant::Tenant(RoomSettings settings, Outbox& outbox, RoomObserver& observer,
                           RoomMetrics instruments, Planner planner)
    : room(std::move(settings), from_little_endian<std::uint64_t>(random_secret()), outbox,
           observer, std::move(planner)),
      metrics(instruments) {}

RoomThread::~RoomThread() {
  thread_.request_stop();
  post(0, [](Room& /*room*/, Instant /*now*/) {});
}

void RoomThread::add(RoomSettings settings, RoomObserver& observer, RoomMetrics metrics,
                     Planner planner) {
  tenants_.emplace_back(std::move(settings), outbox_, observer, metrics, std::move(planner));
}

void RoomThread::prepare() {
  for (Tenant& tenant : tenants_) {
    update(tenant);
    publish(tenant);
  }
}

void RoomThread::start(MessageSink sink) {
  sink_ = std::move(sink);
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void RoomThread::pass(std::size_t room, ClientEvent call) {
  const bool urgent = !can_wait(call, tenants_[room].room.settings().pace);
  mailbox_.put({room, std::move(call)}, urgent);
}

void RoomThread::post(std::size_t room, RoomTask task) {
  mailbox_.put({room, std::move(task)});
}

std::shared_ptr<const RoomView> RoomThread::view(std::size_t room) const {
  const std::lock_guard lock(views_mutex_);
  return tenants_[room].view;
}

void RoomThread::publish(Tenant& tenant) {
  auto view = std::make_shared<const RoomView>(tenant.room.view());
  tenant.metrics.players.set(view->drivers);
  tenant.metrics.spectators.set(view->roster.spectators);
  const std::lock_guard lock(views_mutex_);
  tenant.view.swap(view);
}

void RoomThread::open(const Letter& letter, Instant now) {
  Tenant& tenant = tenants_[letter.room];
  tenant.used = true;
  if (const ClientEvent* call = std::get_if<ClientEvent>(&letter.body)) {
    tenant.room.take(*call, now);
  } else {
    std::get<RoomTask>(letter.body)(tenant.room, now);
  }
}

void RoomThread::update(Tenant& tenant) {
  const Instant start = Network::now();
  if (!std::exchange(tenant.used, false) && start < tenant.room.next_wake()) {
    return;
  }
  const DueTicks due = tenant.room.update(start);
  const Instant each = due.count > 0 ? (Network::now() - start) / due.count : Instant{};
  for (std::uint32_t tick = 0; tick < due.count; ++tick) {
    tenant.metrics.tick_time.observe(each);
    tenant.metrics.tick_lateness.observe(
        std::max(due.lateness + tick * (each - tick_length), Instant{}));
  }
}

void RoomThread::run(const std::stop_token& stop) {
  Instant wake{};
  Instant publish_at{};
  while (!stop.stop_requested()) {
    const std::vector<Letter> letters = mailbox_.take_by(wake);
    const Instant now = Network::now();
    for (const Letter& letter : letters) {
      open(letter, now);
    }
    std::ranges::for_each(tenants_, update);
    if (std::vector<OutgoingMessage> posts = outbox_.take(); !posts.empty()) {
      sink_(std::move(posts));
    }
    if (now >= publish_at) {
      publish_at = now + view_interval;
      std::ranges::for_each(tenants_, [this](Tenant& tenant) { publish(tenant); });
    }
    wake = publish_at;
    bool closed = true;
    for (const Tenant& tenant : tenants_) {
      wake = std::min(wake, tenant.room.next_wake());
      closed = closed && tenant.room.is_closed();
    }
    if (closed && !closed_.exchange(true)) {
      sink_({});
    }
  }
}

}  // namespace chicane
