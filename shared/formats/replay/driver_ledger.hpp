// Follows each driver from one entry to the next. The rules know only entries, but a driver is a
// key, however often it joins.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "shared/crypto/identity.hpp"
#include "shared/race/classification.hpp"

namespace chicane {

class DriverLedger {
 public:
  /// Call after every step and `Race::observe`. `entrants` has the driver of each join.
  void observe(const Race& race, const Frame& frame, std::span<const Identity> entrants);

  /// One for each entry, except in a race, where nobody joins twice.
  std::span<const EntryOwner> owners() const { return owners_; }

  /// What the last step changed of the drivers' penalties.
  std::span<const EntryPenalty> new_penalties() const { return new_penalties_; }

  /// All that must be saved of it between two steps.
  auto fields() { return std::tie(owners_, entry_in_seat_, latest_entries_); }

 private:
  void enter(const Race& race, const PublicKey& key, std::uint32_t earlier_entries);
  void penalise(std::uint32_t entry, Microseconds penalty_us);

  std::vector<EntryOwner> owners_;
  std::map<std::uint8_t, std::uint32_t> entry_in_seat_;
  /// Entries of one key that are out at the same time are not one driver's, so a key may have
  /// several.
  std::multimap<PublicKey, std::uint32_t> latest_entries_;
  std::vector<EntryPenalty> new_penalties_;
};

}  // namespace chicane
