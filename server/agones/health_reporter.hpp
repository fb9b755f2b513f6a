// Tells Agones that the server is healthy, but only if every room thread and the network thread
// have had a turn since it last looked. It has a thread of its own, so no other call delays it.
#pragma once

#include <thread>

#include "server/agones/sidecar.hpp"
#include "server/runtime/network_thread.hpp"

namespace chicane {

class HealthReporter {
 public:
  /// `period` is the one in which Agones expects a report. The references outlive it.
  HealthReporter(Sidecar sidecar, std::chrono::seconds period, const RoomManager& rooms,
                 NetworkThread& network);

 private:
  std::jthread thread_;
};

}  // namespace chicane
