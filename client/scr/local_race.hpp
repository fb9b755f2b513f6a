// A stepped race with no server, for the bots on some SCR ports and any built-in drivers.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/scr/port.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/formats/replay/replay_writer.hpp"
#include "shared/race/marshal.hpp"

namespace chicane {

struct ScrRaceSetup {
  Venue venue;
  std::uint32_t laps = 1;
  float fuel_rate = 0;
  /// In the order of the grid: one for each port, and then the built-in drivers.
  std::vector<std::string> names;
  std::uint64_t seed = 0;   // Of the built-in drivers.
  KeyPair owner;            // Signs the replay. The drivers' keys are derived from it.
  std::string replay_file;  // May be empty. Each start replaces it.
};

class ScrLocalRace {
 public:
  /// The ports outlive the race.
  static Result<ScrLocalRace> prepare(ScrRaceSetup setup, std::span<ScrPort> ports);

  /// Starts once every bot has said hello, and runs 20 ms once every bot has answered. Call it
  /// after anything has arrived, and at `next_wake`. Only the replay can fail.
  Status update(Instant now);
  Instant next_wake(Instant now) const;

  /// Ends it where it stands.
  Status stop();
  bool has_ended() const;

  /// Of the latest start. Before the first, it is at tick 0.
  const Heat& heat() const { return run_.heat; }
  /// One for each of its entries.
  std::span<const Identity> entrants() const { return run_.entrants; }

 private:
  /// All that a restart forgets.
  struct Run {
    Heat heat;
    Marshal marshal{heat.world().scene};
    Frame frame = empty_frame(heat.world());
    std::vector<Identity> entrants;
    std::vector<Driver> drivers;
    std::optional<ReplayWriter> replay;
  };

  ScrLocalRace(ScrRaceSetup setup, std::span<ScrPort> ports, Heat fresh);

  ScrView view_of(std::uint32_t seat) const { return {heat(), heat().world(), seat}; }
  bool is_over() const { return heat().race().phase() == RacePhase::over; }

  Status heed_restarts();
  bool gather(Instant now);
  Status start();
  Status run_to_next_reading(Instant now);
  Status run_tick();
  Status finish_run();

  ScrRaceSetup setup_;
  std::span<ScrPort> ports_;
  Heat fresh_;
  std::vector<Identity> identities_;  // For each seat.
  std::shared_ptr<const DrivingPlan> plan_;
  Run run_;
  bool running_ = false;
};

}  // namespace chicane
