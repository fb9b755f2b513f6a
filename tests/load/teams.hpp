// The clients of the load benchmark. Each has its own connection, and sends 60 inputs a second at
// its own moments. To be cheap, those of a room share one world.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "shared/race/heat.hpp"
#include "tests/load/links.hpp"

namespace chicane {

using MakeLinks = std::function<std::unique_ptr<Links>(Links::Receiver receiver)>;

/// Over all the clients so far. Any thread may read it.
struct InputTally {
  std::atomic<std::int64_t> drivers = 0;  // Whose race has started.
  std::atomic<std::int64_t> sent = 0;
  std::atomic<std::int64_t> late = 0;
  /// From sending an input until its client has the receipt, for the inputs that are `answered`.
  std::atomic<std::int64_t> round_trips_ns = 0;
  std::atomic<std::int64_t> answered = 0;
};

/// Drives `cars` in each room, until the server says that it is stopping.
Status run_teams(const MakeLinks& make_links, const Venue& venue,
                 const std::vector<std::string>& rooms, int cars, InputTally& tally);

}  // namespace chicane
