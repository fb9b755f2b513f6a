// The results of a session, as plain data.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/replay/driver_ledger.hpp"
#include "shared/formats/results/decisions.hpp"
#include "shared/race/logbook.hpp"

namespace chicane {

struct Replay;

struct ContentLabel {
  std::string name;
  ContentId id{};
};

struct Classified {
  Identity driver;
  /// `model` is a place in `Results::cars`, and `slot` the grid slot.
  Standing standing;
};

struct Results {
  bool time_trial = false;
  RaceSettings settings;  // A time trial has only `laps`.
  ContentLabel track;
  std::vector<ContentLabel> cars;
  Microseconds start_us = 0;  // The end of the countdown, on the world's clock.
  Tick ticks = 0;
  std::uint64_t final_hash = 0;
  /// False if the session was stopped before it had run its course.
  bool complete = false;
  std::vector<Classified> classification;  // The winner first.
  /// Every entry here, and in the standings, is a place in `classification`.
  SessionLog log;
  std::vector<Resume> resumes;
  /// Those that have been applied. Only `amended` gives results any.
  std::vector<Decision> decisions;

  KeptFrames frames() const { return {ticks, resumes}; }
};

/// The results as the stewards have left them. `facts` have no decisions yet.
Results amended(Results facts, std::vector<Decision> decisions);

/// `practice`, `qualifying`, `race` or `time-trial`.
std::string_view kind_of(const Results& results);

/// Watches a session that cars share, and keeps all that its results need.
class Scorer {
 public:
  /// For a world at tick 0, with every seat empty.
  explicit Scorer(const Scene& scene) : logbook_(scene) {}
  /// The same, for one that may have cars in it already.
  explicit Scorer(const World& world) : logbook_(world.scene) { logbook_.note_starters(world); }

  /// Call after every step and `Race::observe`. `entrants` has the driver of each join so far.
  void observe(const World& world, const Race& race, const Frame& frame,
               std::span<const Identity> entrants);

  std::span<const EntryOwner> owners() const { return ledger_.owners(); }

  /// As things stand. `hash` is the chained one.
  Results results(const World& world, const Race& race, std::span<const Identity> entrants,
                  std::uint64_t hash) const;

  /// All that must be saved of it between two steps.
  auto fields() { return std::tie(ledger_, logbook_); }

 private:
  DriverLedger ledger_;
  Logbook logbook_;
};

/// One driver's part in a time trial, in one car.
struct TrialEntry {
  Identity driver;
  Standing standing;
  std::span<const Lap> laps;  // Of all its runs, in order. They are numbered afresh.
  // Of the last run.
  Tick ticks = 0;
  std::uint64_t hash = 0;
};

/// A row for each key. An entry is a place in `trials`.
std::vector<ClassifiedDriver> classify_trials(std::span<const TrialEntry> trials);

/// `scene` has the track, and every car on offer. The ticks and the hash are the winner's.
Results trial_results(const Scene& scene, std::uint32_t laps, std::span<const TrialEntry> trials,
                      bool complete);

/// Simulates a session's replay afresh. The error says why it is no true record, or that
/// `is_cancelled` said so; that is asked once a simulated second. Signatures are for `verify`.
Result<Results> replay_results(const Replay& replay,
                               const std::function<bool()>& is_cancelled = {});

}  // namespace chicane
