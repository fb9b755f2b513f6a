// The order of a session's drivers. Live standings, grids, results and the page all take it from
// here. It sits above `Race`, and is no part of a physics revision: a correction applies to old
// replays too. docs/rules.md states it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "shared/race/race.hpp"

namespace chicane {

/// What the stewards have decided about a driver, beyond the penalties that are in its frames.
struct Sanction {
  Microseconds penalty_us = 0;  // Negative to take time back.
  bool disqualified = false;

  bool operator==(const Sanction&) const = default;
};

void impose(const Sanction& sanction, SessionKind kind, Standing& driver);

/// Of two drivers in a classification. It leaves ties as they are.
bool is_classified_before(SessionKind kind, const Standing& a, const Standing& b);

/// Turns a classification into the amended one. A row has a `standing`.
template <class Row, class SanctionOf>
void apply_sanctions(SessionKind kind, std::vector<Row>& rows, SanctionOf sanction_of) {
  for (Row& row : rows) {
    impose(sanction_of(row), kind, row.standing);
  }
  std::ranges::stable_sort(rows, std::bind_front(is_classified_before, kind), &Row::standing);
}

/// What the rules cannot know of an entry. Outside a race, a driver may have one after another.
struct EntryOwner {
  /// Of the same driver.
  std::uint32_t first_entry = 0;
  /// Given during this entry. It is negative if it takes back what an earlier one got.
  Microseconds penalty_us = 0;
  /// On the driver as a whole. Only that of its first entry counts.
  Sanction sanction;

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

/// What a car is credited with in a race.
struct Credit {
  std::int64_t laps = 0;  // Below zero if the penalty costs more laps than it drove.
  Microseconds time_us = 0;
};

/// A penalty costs a lap for each of the driver's mean laps in it, and only the rest counts as
/// time. As time alone, no penalty could put a car behind one that it had lapped.
Credit credit_of(const Standing& car);

struct Gap {
  /// In a race, with the laps that penalties cost.
  std::int64_t laps = 0;
  /// In a race, of a finisher on the winner's lap. Otherwise by best lap and penalty.
  std::optional<Microseconds> time_us;
};

/// Of a driver in a classification.
Gap gap_to_winner(SessionKind kind, const Standing& driver, const Standing& winner);

}  // namespace chicane
