// The real server and client cores, joined by seeded links and run on a simulated clock. The clock
// jumps to the next moment that one of them asked for, so a missing wake-up shows as a stall.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "client/lockstep/bot.hpp"
#include "client/lockstep/udp_client.hpp"
#include "tests/support/lossy_link.hpp"
#include "tests/support/whole_server.hpp"

namespace chicane::test {

/// A small ring, and the default car.
const Venue& ring_venue();

/// One lap of a small ring in the default car, once.
RoomSettings ring_room(Mode mode, Pace pace, std::uint32_t wait_for);

/// The key is derived from `key_name`, or else from the name.
JoinRequest request_of(const std::string& name, const std::string& key_name = "");

/// For a client whose link will die for good: it gives up after 30 s.
inline JoinRequest impatient(JoinRequest request) {
  request.reconnect_limit = return_limit;
  return request;
}

KeyPair server_key();

struct Recorder final : RoomObserver {
  std::string heat_started(const Heat& heat, const Fixture* fixture) override;
  void driver_entered(const Identity& driver) override { grid.push_back(driver.name); }
  void lap_set(const Ghost& ghost) override { laps.push_back(ghost); }
  void heat_stepped(const Heat& /*heat*/, const Frame& frame) override { frames.push_back(frame); }
  void session_ended(const SessionResult& result) override { results.push_back(result); }

  // Of the last shared heat.
  Scene scene;
  std::vector<std::string> grid;
  std::vector<Frame> frames;

  std::vector<Ghost> laps;
  std::vector<SessionResult> results;
};

struct SimulatedClient {
  LockstepClient& lockstep() { return udp.lockstep(); }
  /// What its own clock reads.
  Instant clock(Instant now) const;

  UdpClient udp;
  /// Called on every turn. It begins as the built-in driver, and may be emptied.
  std::function<void(LockstepClient&, Instant)> drive;
  LossyLink up;
  LossyLink down;
  double drift = 0;  // The share by which its clock gains. Set it on joining.
  Instant joined_at{};
};

const Placing& placing_of(const SessionResult& result, std::string_view name);
/// The client has ended in good order, with the server's ticks, hash and laps.
void check_agrees(SimulatedClient& client, const SessionResult& result);

class Simulation {
 public:
  explicit Simulation(const RoomSettings& settings, std::uint64_t seed = 1,
                      const ConnectionPolicy& policy = {})
      : Simulation(std::vector{settings}, seed, policy) {}
  Simulation(const std::vector<RoomSettings>& rooms, std::uint64_t seed,
             const ConnectionPolicy& policy);

  SimulatedClient& join(const JoinRequest& request, LinkQuality quality = {});

  /// Fails the test if that takes more than `limit` of simulated time.
  void run_until(const std::function<bool()>& condition, Instant limit = std::chrono::minutes(5));
  void run_for(Instant duration);
  /// Until the server is done and every client has ended.
  void run_to_end();

  Instant now = std::chrono::hours(50 * 24);  // As on a machine that has been up for a long time.
  Instant server_stalls_until{};
  Recorder recorder;
  WholeServer server;
  std::deque<SimulatedClient> clients;

 private:
  Instant run_server();
  Instant take_turn();

  Random random_;
  PlanCache plans_;
};

}  // namespace chicane::test
