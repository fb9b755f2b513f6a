// A connection to a server for a bot that asks when it is ready, and may take its time.
//
// While the bot waits, its own thread serves the connection, so that nothing stands between a
// frame and its answer. While it thinks, a keep-alive thread does.
#pragma once

#include <mutex>
#include <thread>

#include "client/capi/api_layout.hpp"
#include "client/capi/conversions.hpp"
#include "client/join/server_link.hpp"

namespace chicane {

class LiveDriver {
 public:
  LiveDriver(const Address& server, const JoinRequest& request, ApiLayout layout,
             SensorSet sensors);
  ~LiveDriver();
  LiveDriver(const LiveDriver&) = delete;
  LiveDriver& operator=(const LiveDriver&) = delete;

  /// As `chicane_client_wait`. Either output may be null. An error is why the connection failed.
  Result<chicane_status> wait(Instant deadline, chicane_observation* observation,
                              chicane_progress* progress);

  /// Refuses a bad action, or one that no `wait` has asked for. An answer for a heat that has ended
  /// is dropped.
  void act(const chicane_action* given, std::uint16_t ticks);

 private:
  /// All that starts afresh with each heat.
  struct HeatState {
    std::uint32_t heat = 0;
    Tick asked_at = 0;
    Input held;
    Tick held_until = 0;
  };

  void keep_connection_alive(const std::stop_token& stop);
  /// Repeats the last action while it lasts. Returns the world, if the bot must give a new one.
  const World* send_held_input(Instant now);
  void read(const World& world, chicane_observation& observation);
  void warn_of_stops(const World& world);
  chicane_progress progress_in(const World& world);

  ApiLayout layout_;
  SensorSet sensors_;
  LatestSurvey survey_;
  std::mutex mutex_;
  Network network_{StopSignals::left_alone};
  ServerLink link_;
  HeatState heat_;
  std::uint32_t heats_ = 0;
  bool awaits_answer_ = false;
  bool has_warned_ = false;
  std::jthread keep_alive_;  // Last, since it uses the rest.
};

}  // namespace chicane
