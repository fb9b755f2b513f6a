// A heat is one world from its first tick to its last, with its rules and its hash: a session that
// cars share, one run of a time trial, or an episode. A server, its clients and a replay's player
// each hold one, and advance it by the same frames.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/physics/world/batch.hpp"
#include "shared/race/episode.hpp"
#include "shared/race/race.hpp"

namespace chicane {

enum class Mode : std::uint8_t { race, time_trial };

/// As the flag `--mode` spells it.
constexpr std::string_view name_of(Mode mode) {
  return mode == Mode::race ? "race" : "time-trial";
}

struct HeatSetup {
  Mode mode = Mode::race;
  /// A time trial has only laps, and goes on for ever without them.
  RaceSettings race;
  // Of a time trial.
  std::uint64_t spawn_seed = 0;
  std::uint8_t car = 0;
  WorldSettings world;

  bool operator==(const HeatSetup&) const = default;
};

/// All of a heat that changes.
struct SavedHeat {
  Bytes world;
  Bytes rules;
  std::uint64_t hash = 0;

  bool operator==(const SavedHeat&) const = default;
};

/// Training does without the hash, which is a noticeable part of a tick.
enum class Hashing : std::uint8_t { chained, off };

class Heat {
 public:
  /// The setup may come from outside.
  static Result<Heat> start(const Venue& venue, const HeatSetup& setup);

  /// The episode may come from outside. If it has rules, each seat's entry has the seat's number.
  static Result<Heat> start_episode(const Venue& venue, const Episode& episode, Hashing hashing);
  /// Goes to tick 0 of another episode at the same venue, and allocates nothing. That episode
  /// passes `check`, has as many cars, and has rules if and only if this one does.
  void restart(const Episode& episode);

  /// Steps the world, chains its hash, and lets the rules watch. The frame passes `check_frame`.
  void advance(const Frame& frame);

  /// `advance` in two halves, between which the caller steps the world, as in a `Batch`.
  WorldFrame begin_tick(const Frame& frame) { return {&world_, &frame}; }
  void end_tick(const Frame& frame);

  SavedHeat save() const;
  /// Takes bytes from outside, of this tick or a later one. An error leaves the heat as it was.
  Status restore(const SavedHeat& saved);
  /// Goes to a state that came without its rules, so the heat has no race and no timers after it.
  void jump_to(WorldState state, std::uint64_t hash);

  void set_simd_path(SimdPath path) { world_.simd_path = path; }

  const HeatSetup& setup() const { return setup_; }
  const World& world() const { return world_; }
  Tick tick() const { return world_.state.tick; }
  /// Chained over every tick so far.
  std::uint64_t hash() const;

  /// A heat has either a race or a timer for each seat.
  bool has_race() const { return race_.has_value(); }
  const Race& race() const;
  const LapTimer& timer(std::uint32_t seat = 0) const;

  /// The laps that the last tick ended. Without a race, an entry is a seat.
  std::span<const EntryLap> ended_laps() const { return race_ ? race_->ended_laps() : timed_laps_; }
  /// Every entry of a race, leader first, or else every seat in turn.
  std::vector<Standing> standings() const;
  std::uint32_t laps_of(std::uint32_t seat) const;

 private:
  Heat(const HeatSetup& setup, World world, Hashing hashing);

  void time_laps(const Frame& frame);

  HeatSetup setup_;
  World world_;
  Hashing hashing_;
  std::uint64_t hash_ = 0;
  Tick ended_tick_ = 0;  // The hash and the rules have seen the world up to this one.
  std::optional<Race> race_;
  std::vector<LapTimer> timers_;
  std::vector<EntryLap> timed_laps_;
};

}  // namespace chicane
