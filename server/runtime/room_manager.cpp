#include "server/runtime/room_manager.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// A small server's races are under way by the time that it listens. A large one does not wait.
constexpr std::chrono::milliseconds first_plans_limit{500};

std::size_t hall_count(std::size_t rooms, std::size_t threads) {
  return std::clamp<std::size_t>(threads > 0 ? threads : std::thread::hardware_concurrency(), 1,
                                 rooms);
}

}  // namespace

RoomManager::RoomManager(std::vector<RoomSettings> settings, std::size_t threads,
                         const Observers& observer_of, Metrics& metrics)
    : settings_(std::move(settings)), halls_(hall_count(settings_.size(), threads)) {
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    const RoomSettings& room = settings_[i];
    halls_[i % halls_.size()].add(room, observer_of(room), metrics.room(room.name),
                                  std::bind_front(&RoomManager::plan, this));
  }
  const auto planned = std::make_shared<std::promise<void>>();
  planner_.post(plans_, 0, [planned] { planned->set_value(); });
  planned->get_future().wait_for(first_plans_limit);
  std::ranges::for_each(halls_, &RoomThread::prepare);
}

FuturePlan RoomManager::plan(std::shared_ptr<const Track> track,
                             std::shared_ptr<const CarModel> car) {
  const auto plan = std::make_shared<std::promise<std::shared_ptr<const DrivingPlan>>>();
  FuturePlan future = plan->get_future();
  planner_.post(plans_, 0, [this, plan, track = std::move(track), car = std::move(car)] {
    if (!planner_.is_stopping()) {
      plan->set_value(plan_driving(*track, *car));
    }
  });
  return future;
}

void RoomManager::start(const MessageSink& sink) {
  for (RoomThread& hall : halls_) {
    hall.start(sink);
  }
}

std::optional<std::size_t> RoomManager::find(std::string_view name) const {
  const auto found = std::ranges::find(settings_, name, &RoomSettings::name);
  return found == settings_.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - settings_.begin());
}

std::shared_ptr<const RoomView> RoomManager::view(std::size_t room) const {
  return halls_[room % halls_.size()].view(room / halls_.size());
}

void RoomManager::pass(ClientEvent call) {
  const std::size_t room = call.room;
  halls_[room % halls_.size()].pass(room / halls_.size(), std::move(call));
}

void RoomManager::post(std::size_t room, RoomTask task) {
  halls_[room % halls_.size()].post(room / halls_.size(), std::move(task));
}

void RoomManager::close() {
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    post(i, [](Room& room, Instant /*now*/) {
      room.close({Farewell::shutdown, "the server is stopping"});
    });
  }
}

bool RoomManager::are_closed() const {
  return std::ranges::all_of(halls_, &RoomThread::is_closed);
}

}  // namespace chicane
