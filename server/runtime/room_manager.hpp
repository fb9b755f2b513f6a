// Runs the registry's rooms, spread over threads. It alone changes the registry.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "server/base/worker.hpp"
#include "server/runtime/room_thread.hpp"

namespace chicane {

/// The names of the rooms that differ from one list to the next.
struct RoomChanges {
  std::vector<std::string> added;
  std::vector<std::string> changed;
  std::vector<std::string> removed;
};

class RoomManager {
 public:
  using MakeObserver = std::function<std::unique_ptr<RoomObserver>(const RoomSettings& room)>;

  /// With 0 threads, there is one for each core. The references outlive it.
  RoomManager(RoomRegistry& registry, std::size_t threads, MakeObserver make_observer,
              Metrics& metrics);

  /// `send` is also called, perhaps with nothing, when a room has closed.
  void start(const std::function<void(std::vector<OutgoingMessage>)>& send);

  /// The next four are for whoever holds this, from the moment of reading what it will change.
  std::unique_lock<std::mutex> hold_changes() { return std::unique_lock(changes_); }

  /// Makes these the server's rooms, beside those that were made on demand. A new room opens at
  /// once. One that is changed or removed first lets its running session end.
  RoomChanges set_rooms(std::vector<RoomSettings> rooms, std::vector<RoomLock> locks);
  /// Its name is new.
  void add_room(RoomSettings room, std::vector<RoomLock> locks);
  /// After `start`. Closes it at once, and waits for that. Gives the room as it ended.
  RoomView remove_room(RoomId id, const message::Goodbye& goodbye);
  void set_locks(std::vector<RoomLock> locks) {
    registry_->set({list()->rooms, std::move(locks), list()->ids_used});
  }

  // The rest are for any thread.
  std::shared_ptr<const RoomList> list() const { return registry_->get(); }
  void deliver(ClientEvent event);
  /// It is dropped if the room has gone.
  void post(RoomId id, RoomTask task) { thread_of(id).post(id, std::move(task)); }
  bool has_stepped_room() const;

  /// Of the thread that has gone longest without one.
  Instant last_turn() const;

  /// Each room closes after its running session, or else at `deadline`, which may be `never`.
  void drain(Instant deadline);
  bool is_draining() const { return is_draining_; }
  bool has_open_room() const { return open_rooms_ > 0; }
  /// Ends the sessions, and says goodbye to everybody.
  void close();
  /// And all that they had to say has been given to `send`.
  bool are_closed() const { return open_rooms_ == 0 && !stays_open_; }
  /// The server then goes on while it has no room, until `close`.
  void stay_open() { stays_open_ = true; }

 private:
  RoomThread& thread_of(RoomId id);
  std::shared_ptr<HostedRoom> host(const RegisteredRoom& room);
  void open(const std::vector<RegisteredRoom>& rooms);
  FuturePlan plan(std::shared_ptr<const Track> track, std::shared_ptr<const CarModel> car,
                  Skill skill);

  RoomRegistry* registry_;
  MakeObserver make_observer_;
  Metrics* metrics_;
  std::mutex changes_;
  std::atomic<std::size_t> open_rooms_ = 0;
  std::atomic<bool> stays_open_ = false;
  std::atomic<bool> is_draining_ = false;
  Worker::Allowance plans_;  // A room asks for those of two rounds at most.
  Worker planner_;
  std::deque<RoomThread> threads_;
};

}  // namespace chicane
