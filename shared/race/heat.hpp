// A heat is one world from its first tick to its last: a session that cars share, or one run of a
// time trial. The server and each of its clients hold one, and advance it by the same frames.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"
#include "shared/race/race.hpp"

namespace chicane {

enum class Mode : std::uint8_t { race, time_trial };

/// As the flag `--mode` spells it.
constexpr std::string_view name_of(Mode mode) {
  return mode == Mode::race ? "race" : "time-trial";
}

/// What a room races on, and in.
struct Venue {
  std::shared_ptr<const Track> track;
  std::vector<std::shared_ptr<const CarModel>> models;
};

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

class Heat {
 public:
  /// The setup may come from outside.
  static Result<Heat> start(const Venue& venue, const HeatSetup& setup);

  /// Steps the world, chains its hash, and lets the rules watch. The frame passes `check_frame`.
  void advance(const Frame& frame);

  SavedHeat save() const;
  /// Takes bytes from outside, of this tick or a later one. An error leaves the heat as it was.
  Status restore(const SavedHeat& saved);

  const HeatSetup& setup() const { return setup_; }
  const World& world() const { return world_; }
  Tick tick() const { return world_.state.tick; }
  /// Chained over every tick so far.
  std::uint64_t hash() const { return hash_; }

  /// The rules of a race.
  const Race& race() const { return std::get<Race>(rules_); }
  /// The rules of a time trial.
  const LapTimer& timer() const { return std::get<LapTimer>(rules_); }
  std::uint32_t laps_of(std::uint32_t seat) const;

 private:
  using Rules = std::variant<Race, LapTimer>;

  Heat(const HeatSetup& setup, World world, Rules rules);

  HeatSetup setup_;
  World world_;
  Rules rules_;
  std::uint64_t hash_ = 0;
};

}  // namespace chicane
