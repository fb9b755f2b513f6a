#include "shared/formats/replay/driver_ledger.hpp"

#include <algorithm>

namespace chicane {

void DriverLedger::observe(const Race& race, const Frame& frame,
                           std::span<const Identity> entrants) {
  new_penalties_.clear();
  if (race.settings().kind == SessionKind::race) {
    new_penalties_.assign(race.new_penalties().begin(), race.new_penalties().end());
    return;
  }
  const auto earlier_entries = static_cast<std::uint32_t>(owners_.size());
  const std::size_t entries = std::min(race.entries().size(), entrants.size());
  for (const Event& event : frame.events) {
    if (event.kind == EventKind::join && owners_.size() < entries) {
      entry_in_seat_[event.seat] = static_cast<std::uint32_t>(owners_.size());
      enter(race, entrants[owners_.size()].key, earlier_entries);
    } else if (event.kind == EventKind::penalty && entry_in_seat_.contains(event.seat)) {
      penalise(entry_in_seat_[event.seat], Microseconds{event.seconds} * 1'000'000);
    }
  }
}

void DriverLedger::enter(const Race& race, const PublicKey& key, std::uint32_t earlier_entries) {
  const auto entry = static_cast<std::uint32_t>(owners_.size());
  const auto [first, end] = latest_entries_.equal_range(key);
  const auto ended = std::find_if(first, end, [&](const auto& latest) {
    return latest.second < earlier_entries &&
           race.entries()[latest.second].status != RaceStatus::racing;
  });
  if (ended == end) {
    owners_.push_back({.first_entry = entry});
    latest_entries_.emplace(key, entry);
  } else {
    owners_.push_back({.first_entry = owners_[ended->second].first_entry});
    ended->second = entry;
  }
}

void DriverLedger::penalise(std::uint32_t entry, Microseconds penalty_us) {
  Microseconds total_us = 0;
  for (const EntryOwner& owner : owners_) {
    total_us += owner.first_entry == owners_[entry].first_entry ? owner.penalty_us : 0;
  }
  const Microseconds change_us =
      std::clamp(total_us + penalty_us, Microseconds{0}, time_at(max_race_ticks)) - total_us;
  if (change_us != 0) {
    owners_[entry].penalty_us += change_us;
    new_penalties_.push_back({entry, PenaltyCause::steward, change_us});
  }
}

}  // namespace chicane
