// Runs a server under Agones, from Ready to Shutdown. All its calls are made on threads of its own,
// so a sidecar that is slow or away holds up no race. docs/agones.md has the rules.
#pragma once

#include <functional>
#include <thread>

#include "server/agones/allocation.hpp"
#include "server/agones/assignment.hpp"
#include "server/agones/health_reporter.hpp"
#include "server/agones/retirement.hpp"
#include "server/agones/trouble_log.hpp"
#include "server/base/deliveries.hpp"
#include "server/fleet/directory.hpp"

namespace chicane {

/// The references outlive the lifecycle.
struct LifecycleParts {
  const ServerConfig& config;
  RoomManager& rooms;
  NetworkThread& network;
  const Deliveries& deliveries;
  std::function<bool()> is_database_up;
  Directory* directory = nullptr;  // Null without a shared database.
};

class AgonesLifecycle {
 public:
  /// Make it before the network thread runs: the stop signals are the lifecycle's from then on.
  AgonesLifecycle(const Assignment& assignment, LifecycleParts parts);

 private:
  void watch(const std::stop_token& stop);
  void run(const std::stop_token& stop);
  void take_turn(Instant now);
  void drain_rooms();
  void announce_stage(const std::vector<std::string>& undelivered);
  Status tend_counter(const GameServer& server, const std::set<RoomId>& rooms, Instant now);
  Status tend_state(const GameServer& server, const ServerActivity& activity, Instant now);

  Sidecar sidecar_;
  std::shared_ptr<StopWatcher> signals_;
  LifecycleParts parts_;
  Published<GameServer> server_;

  RoomCounter counter_;
  Allocation allocation_;
  Retirement retirement_;
  RetirementStage announced_ = RetirementStage::serving;
  std::optional<Instant> drain_deadline_;  // That the rooms have been given.
  bool has_withdrawn_rooms_ = false;
  TroubleLog counter_trouble_{"keep Agones' counter of rooms"};
  TroubleLog state_trouble_{"give Agones the server's state"};

  HealthReporter health_;
  std::jthread watcher_;
  std::jthread thread_;
};

}  // namespace chicane
