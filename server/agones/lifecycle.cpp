#include "server/agones/lifecycle.hpp"

#include <fmt/ranges.h>

#include "server/base/sleep_for.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// A turn in which nothing has changed calls nobody.
constexpr std::chrono::milliseconds lifecycle_interval{100};
constexpr std::chrono::milliseconds watch_retry_interval{500};

ServerActivity activity_in(const RoomList& list) {
  ServerActivity activity;
  for (const RegisteredRoom& room : list.rooms) {
    const std::shared_ptr<const RoomStatus> status = room.status->get();
    const RoomView& view = status->view;
    if (!view.closed && room.settings().on_demand) {
      activity.rooms_on_demand.insert(room.id);
    }
    activity.is_needed = activity.is_needed || view.drivers + view.absent_drivers > 0;
  }
  return activity;
}

}  // namespace

AgonesLifecycle::AgonesLifecycle(const Assignment& assignment, LifecycleParts parts)
    : sidecar_(assignment.sidecar),
      signals_(assignment.signals),
      parts_(std::move(parts)),
      server_(assignment.server),
      retirement_(std::chrono::seconds(parts_.config.grace_s)),
      health_(sidecar_, assignment.server.health_period, parts_.rooms, parts_.network) {
  parts_.network.ignore_stop_signals();
  parts_.rooms.stay_open();
  watcher_ = std::jthread(std::bind_front(&AgonesLifecycle::watch, this));
  thread_ = std::jthread(std::bind_front(&AgonesLifecycle::run, this));
}

void AgonesLifecycle::watch(const std::stop_token& stop) {
  TroubleLog trouble("watch the server's state in Agones");
  const auto take = [&](GameServer server) {
    trouble.note({});
    server_.set(std::move(server));
  };
  while (true) {
    const Error broken = sidecar_.watch(take, stop);
    if (!sleep_for(watch_retry_interval, stop)) {
      return;
    }
    trouble.note(broken);
    // The state must not go stale where only the stream fails.
    if (Result<GameServer> server = sidecar_.game_server()) {
      server_.set(*std::move(server));
    }
  }
}

void AgonesLifecycle::run(const std::stop_token& stop) {
  while (!stop.stop_requested() && retirement_.stage() != RetirementStage::over) {
    for (const int signal : signals_->wait_until(Network::now() + lifecycle_interval)) {
      retirement_.take_signal(signal, Network::now());
    }
    if (retirement_.stage() != RetirementStage::over) {
      take_turn(Network::now());
    }
  }
  parts_.network.stop();
}

void AgonesLifecycle::take_turn(Instant now) {
  const std::shared_ptr<const GameServer> server = server_.get();
  // Asked first, because a room that closes adds to what is undelivered.
  const bool has_open_room = parts_.rooms.has_open_room();
  ServerActivity activity = activity_in(*parts_.rooms.list());
  const std::vector<std::string> undelivered = parts_.deliveries.waiting();
  activity.has_undelivered = !undelivered.empty();

  if (server->has_drain_label || (parts_.config.once && !has_open_room)) {
    retirement_.begin();
  }
  const bool was_draining = parts_.rooms.is_draining();
  if (was_draining) {
    retirement_.update({has_open_room, undelivered, parts_.is_database_up()}, now);
  }
  announce_stage(undelivered);
  const RetirementStage stage = retirement_.stage();
  if (stage != RetirementStage::serving) {
    drain_rooms();
  }
  if (stage <= RetirementStage::delivering) {
    counter_trouble_.note(tend_counter(*server, activity.rooms_on_demand, now));
    // One that is still Ready would be allocated, though it takes nobody in.
    const bool lingers = was_draining && (has_open_room || activity.has_undelivered);
    activity.is_needed = activity.is_needed || counter_.awaits_room() || lingers;
    if (stage == RetirementStage::serving || activity.is_needed) {
      state_trouble_.note(tend_state(*server, activity, now));
    }
  } else if (stage == RetirementStage::calling_shutdown &&
             state_trouble_.note(sidecar_.request(GameServerState::ended))) {
    retirement_.confirm_shutdown(now);
  }
}

void AgonesLifecycle::drain_rooms() {
  const Instant deadline = retirement_.sessions_deadline();
  if (std::exchange(drain_deadline_, deadline) != deadline) {
    parts_.rooms.drain(deadline);
  }
  if (parts_.directory != nullptr) {
    parts_.directory->set_draining(true);
  }
}

void AgonesLifecycle::announce_stage(const std::vector<std::string>& undelivered) {
  const RetirementStage stage = retirement_.stage();
  if (std::exchange(announced_, stage) == stage) {
    return;
  }
  if (stage == RetirementStage::finishing_sessions) {
    spdlog::info("draining: no new session starts, and the running ones may finish");
  } else if (stage == RetirementStage::calling_shutdown && undelivered.empty()) {
    spdlog::info("drained, and nothing is left to deliver");
  } else if (stage == RetirementStage::calling_shutdown) {
    spdlog::warn("drained, but the database has not taken all; {} keeps {}", parts_.config.data,
                 fmt::join(undelivered, ", "));
  }
}

Status AgonesLifecycle::tend_counter(const GameServer& server, const std::set<RoomId>& rooms,
                                     Instant now) {
  if (!server.rooms || has_withdrawn_rooms_) {
    return {};
  }
  if (parts_.rooms.is_draining()) {
    CHICANE_TRY(sidecar_.withdraw_rooms());
    has_withdrawn_rooms_ = true;
    return {};
  }
  if (counter_.is_settled(server.rooms->count, rooms)) {
    return {};
  }
  const Result<AgonesCounter> counter = sidecar_.rooms();
  CHICANE_TRY(counter);
  if (const std::int64_t correction = counter_.correction(*counter, rooms, now); correction != 0) {
    CHICANE_TRY(sidecar_.add_rooms(correction));
  }
  counter_.confirm();
  return {};
}

Status AgonesLifecycle::tend_state(const GameServer& server, const ServerActivity& activity,
                                   Instant now) {
  const std::optional<GameServerState> wanted = allocation_.update(server, activity, now);
  if (!wanted) {
    return {};
  }
  if (wanted == GameServerState::ready && server.state == GameServerState::allocated) {
    // The watch may be behind, or broken.
    const Result<GameServer> fresh = sidecar_.game_server();
    CHICANE_TRY(fresh);
    if (fresh->last_allocated != server.last_allocated || fresh->has_drain_label) {
      return {};
    }
  }
  CHICANE_TRY(sidecar_.request(*wanted));
  allocation_.confirm(*wanted, now);
  spdlog::info("asked Agones for the state {}",
               wanted == GameServerState::ready ? "Ready" : "Allocated");
  return {};
}

}  // namespace chicane
