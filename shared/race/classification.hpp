// The order of a session's drivers. Live standings, grids, results and the page all take it from
// here. It sits above `Race`, and is no part of a physics revision: a correction applies to old
// replays too. docs/rules.md states it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/race/race.hpp"

namespace chicane {

/// What the rules cannot know of an entry. Outside a race, a driver may have one after another.
struct EntryOwner {
  /// Of the same driver.
  std::uint32_t first_entry = 0;
  /// Given during this entry. It is negative if it takes back what an earlier one got.
  Microseconds penalty_us = 0;

  bool operator==(const EntryOwner&) const = default;
};

struct ClassifiedDriver {
  /// Of all its entries together, with the car and the slot of its best lap. `entry` is the first.
  Standing standing;
  /// The one that is still out, or else the last.
  std::uint32_t latest_entry = 0;
};

/// The winner first. `entries` are in the order of their joins. One that `owners` does not reach is
/// a driver's only entry, and so is each of a race.
std::vector<ClassifiedDriver> classify(SessionKind kind, std::span<const Standing> entries,
                                       std::span<const EntryOwner> owners = {});

/// Of a session as it stands, if it were to end now.
std::vector<ClassifiedDriver> classify(const Race& race, const World& world,
                                       std::span<const EntryOwner> owners = {});

/// The same, except that a race which is still running is in its order on the road.
std::vector<ClassifiedDriver> live_order(const Race& race, const World& world,
                                         std::span<const EntryOwner> owners = {});

struct Gap {
  /// In a race, with the laps that penalties cost.
  std::int64_t laps = 0;
  /// In a race, of a finisher on the winner's lap. Otherwise by best lap and penalty.
  std::optional<Microseconds> time_us;
};

/// Of a driver in a classification.
Gap gap_to_winner(SessionKind kind, const Standing& driver, const Standing& winner);

}  // namespace chicane
