#include "server/host/rooms.hpp"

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

Rooms::Rooms(std::vector<RoomSettings> settings, std::size_t threads, const Observers& observer_of,
             Metrics& metrics)
    : settings_(std::move(settings)), halls_(hall_count(settings_.size(), threads)) {
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    const RoomSettings& room = settings_[i];
    halls_[i % halls_.size()].add(room, observer_of(room), metrics.room(room.name),
                                  std::bind_front(&Rooms::plan, this));
  }
  const auto planned = std::make_shared<std::promise<void>>();
  planner_.post(plans_, 0, [planned] { planned->set_value(); });
  planned->get_future().wait_for(first_plans_limit);
  std::ranges::for_each(halls_, &Hall::prepare);
}

FuturePlan Rooms::plan(std::shared_ptr<const Track> track, std::shared_ptr<const CarModel> car) {
  const auto plan = std::make_shared<std::promise<std::shared_ptr<const DrivingPlan>>>();
  FuturePlan future = plan->get_future();
  planner_.post(plans_, 0, [this, plan, track = std::move(track), car = std::move(car)] {
    if (!planner_.is_stopping()) {
      plan->set_value(plan_driving(*track, *car));
    }
  });
  return future;
}

void Rooms::start(const PostSink& sink) {
  for (Hall& hall : halls_) {
    hall.start(sink);
  }
}

std::optional<std::size_t> Rooms::find(std::string_view name) const {
  const auto found = std::ranges::find(settings_, name, &RoomSettings::name);
  return found == settings_.end() ? std::nullopt
                                  : std::optional<std::size_t>(found - settings_.begin());
}

std::shared_ptr<const RoomView> Rooms::view(std::size_t room) const {
  return halls_[room % halls_.size()].view(room / halls_.size());
}

void Rooms::pass(Call call) {
  const std::size_t room = call.room;
  halls_[room % halls_.size()].pass(room / halls_.size(), std::move(call));
}

void Rooms::send_errand(std::size_t room, RoomErrand errand) {
  halls_[room % halls_.size()].send_errand(room / halls_.size(), std::move(errand));
}

void Rooms::close() {
  for (std::size_t i = 0; i < settings_.size(); ++i) {
    send_errand(i, [](Room& room, Instant /*now*/) {
      room.close({Farewell::shutdown, "the server is stopping"});
    });
  }
}

bool Rooms::are_closed() const {
  return std::ranges::all_of(halls_, &Hall::is_closed);
}

}  // namespace chicane
