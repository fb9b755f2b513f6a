#include "server/runtime/room_manager.hpp"

#include <algorithm>
#include <future>

namespace chicane {
namespace {

/// A small server's races are under way by the time that it listens. A large one does not wait.
constexpr std::chrono::milliseconds first_plans_limit{500};

}  // namespace

RoomManager::RoomManager(RoomRegistry& registry, std::size_t threads, MakeObserver make_observer,
                         Metrics& metrics)
    : registry_(&registry),
      make_observer_(std::move(make_observer)),
      metrics_(&metrics),
      threads_(threads > 0
                   ? threads
                   : std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, max_rooms)) {
  open(list()->rooms);
}

RoomThread& RoomManager::thread_of(RoomId id) {
  return threads_[static_cast<std::size_t>(id) % threads_.size()];
}

/// The name of a room that is made on demand never comes again, so its series go with it.
std::shared_ptr<HostedRoom> RoomManager::host(const RegisteredRoom& room) {
  const RoomSettings& settings = room.settings();
  auto hosted =
      std::make_unique<HostedRoom>(room, make_observer_(settings), metrics_->room(settings.name),
                                   std::bind_front(&RoomManager::plan, this));
  if (!settings.on_demand) {
    return hosted;
  }
  return {hosted.release(), [metrics = metrics_, name = settings.name](HostedRoom* ended) {
            std::default_delete<HostedRoom>()(ended);
            metrics->forget_room(name);
          }};
}

/// Each has a status before anybody can find it in the registry.
void RoomManager::open(const std::vector<RegisteredRoom>& rooms) {
  std::map<RoomId, std::shared_ptr<HostedRoom>> hosted;
  for (const RegisteredRoom& room : rooms) {
    hosted[room.id] = host(room);
  }
  const auto planned = std::make_shared<std::promise<void>>();
  planner_.post(plans_, 0, [planned] { planned->set_value(); });
  planned->get_future().wait_for(first_plans_limit);

  open_rooms_ += hosted.size();
  for (auto& [id, room] : hosted) {
    room->update();
    room->publish();
    thread_of(id).add(id, std::move(room));
  }
}

FuturePlan RoomManager::plan(std::shared_ptr<const Track> track,
                             std::shared_ptr<const CarModel> car, Skill skill) {
  const auto plan = std::make_shared<std::promise<std::shared_ptr<const DrivingPlan>>>();
  FuturePlan future = plan->get_future();
  planner_.post(plans_, 0, [this, plan, track = std::move(track), car = std::move(car), skill] {
    if (!planner_.is_stopping()) {
      plan->set_value(plan_driving(*track, *car, skill));
    }
  });
  return future;
}

void RoomManager::start(const std::function<void(std::vector<OutgoingMessage>)>& send) {
  for (RoomThread& thread : threads_) {
    thread.start([this, send](std::vector<OutgoingMessage> messages, std::size_t closed) {
      send(std::move(messages));
      if (closed > 0) {
        open_rooms_ -= closed;
        send({});
      }
    });
  }
}

// New rooms open before old ones close, so that the server is never left with none.
RoomChanges RoomManager::set_rooms(std::vector<RoomSettings> rooms, std::vector<RoomLock> locks) {
  const std::shared_ptr<const RoomList> before = list();
  RoomList after = revise_rooms(*before, std::move(rooms), std::move(locks));
  std::ranges::copy_if(before->rooms, std::back_inserter(after.rooms),
                       [](const RegisteredRoom& room) { return room.settings().on_demand; });
  RoomChanges changes;
  std::vector<RegisteredRoom> added;
  for (const RegisteredRoom& room : after.rooms) {
    if (before->find(room.settings().name) == nullptr) {
      added.push_back(room);
      changes.added.push_back(room.settings().name);
    }
  }
  open(added);
  registry_->set(after);

  for (const RegisteredRoom& room : before->rooms) {
    const RegisteredRoom* kept = after.find(room.settings().name);
    const auto definition = kept != nullptr ? kept->definition : nullptr;
    if (definition != room.definition) {
      (definition ? changes.changed : changes.removed).push_back(room.settings().name);
      post(room.id,
           [definition](HostedRoom& hosted, Instant /*now*/) { hosted.change_to(definition); });
    }
  }
  return changes;
}

void RoomManager::add_room(RoomSettings room, std::vector<RoomLock> locks) {
  const std::shared_ptr<const RoomList> before = list();
  CHICANE_ASSERT(before->find(room.name) == nullptr);
  RoomList after = revise_rooms(*before, {std::move(room)}, std::move(locks));
  open(after.rooms);
  after.rooms.insert(after.rooms.begin(), before->rooms.begin(), before->rooms.end());
  registry_->set(std::move(after));
}

RoomView RoomManager::remove_room(RoomId id, const message::Goodbye& goodbye) {
  RoomList after = *list();
  const std::size_t removed =
      std::erase_if(after.rooms, [id](const RegisteredRoom& room) { return room.id == id; });
  CHICANE_ASSERT(removed == 1);
  registry_->set(std::move(after));
  const auto ended = std::make_shared<std::promise<RoomView>>();
  post(id, [ended, goodbye](HostedRoom& hosted, Instant /*now*/) {
    hosted.use().close(goodbye);
    hosted.change_to(nullptr);
    ended->set_value(hosted.room().view());
  });
  return ended->get_future().get();
}

void RoomManager::deliver(ClientEvent event) {
  RoomThread& thread = thread_of(event.room);
  thread.deliver(std::move(event));
}

bool RoomManager::has_stepped_room() const {
  return std::ranges::any_of(threads_, &RoomThread::has_stepped_room);
}

Instant RoomManager::last_turn() const {
  return std::ranges::min_element(threads_, {}, &RoomThread::last_turn)->last_turn();
}

void RoomManager::drain(Instant deadline) {
  is_draining_ = true;
  for (RoomThread& thread : threads_) {
    thread.drain(deadline);
  }
}

void RoomManager::close() {
  is_draining_ = true;
  stays_open_ = false;
  std::ranges::for_each(threads_, &RoomThread::close);
}

}  // namespace chicane
