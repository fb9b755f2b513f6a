// A server's rooms, spread over threads.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "server/base/worker.hpp"
#include "server/runtime/room_thread.hpp"

namespace chicane {

class RoomManager {
 public:
  using Observers = std::function<RoomObserver&(const RoomSettings& room)>;

  /// With 0 threads, there is one for each core. The metrics and the observers outlive the rooms.
  RoomManager(std::vector<RoomSettings> settings, std::size_t threads, const Observers& observer_of,
              Metrics& metrics);

  void start(const MessageSink& sink);

  // The rest are for any thread.
  const std::vector<RoomSettings>& settings() const { return settings_; }
  std::optional<std::size_t> find(std::string_view name) const;
  std::shared_ptr<const RoomView> view(std::size_t room) const;

  void pass(ClientEvent call);
  void post(std::size_t room, RoomTask task);

  /// Ends the sessions, and says goodbye to everybody.
  void close();
  bool are_closed() const;

 private:
  FuturePlan plan(std::shared_ptr<const Track> track, std::shared_ptr<const CarModel> car);

  std::vector<RoomSettings> settings_;
  Worker::Allowance plans_;  // A room asks for those of two rounds at most.
  Worker planner_;
  std::deque<RoomThread> halls_;  // Room n is in hall n modulo their number.
};

}  // namespace chicane
