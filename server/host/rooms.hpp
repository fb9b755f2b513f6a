// A server's rooms, spread over threads.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "server/base/worker.hpp"
#include "server/host/hall.hpp"

namespace chicane {

class Rooms {
 public:
  using Observers = std::function<RoomObserver&(const RoomSettings& room)>;

  /// With 0 threads, there is one for each core. The metrics and the observers outlive the rooms.
  Rooms(std::vector<RoomSettings> settings, std::size_t threads, const Observers& observer_of,
        Metrics& metrics);

  void start(const PostSink& sink);

  // The rest are for any thread.
  const std::vector<RoomSettings>& settings() const { return settings_; }
  std::optional<std::size_t> find(std::string_view name) const;
  std::shared_ptr<const RoomView> view(std::size_t room) const;

  void pass(Call call);
  void send_errand(std::size_t room, RoomErrand errand);

  /// Ends the sessions, and says goodbye to everybody.
  void close();
  bool are_closed() const;

 private:
  FuturePlan plan(std::shared_ptr<const Track> track, std::shared_ptr<const CarModel> car);

  std::vector<RoomSettings> settings_;
  Worker::Allowance plans_;  // A room asks for those of two rounds at most.
  Worker planner_;
  std::deque<Hall> halls_;  // Room n is in hall n modulo their number.
};

}  // namespace chicane
