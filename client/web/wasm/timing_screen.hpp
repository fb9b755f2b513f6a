// What the display shows of the rules, and the gaps that follow from them: each car's to the
// leader, to its neighbours and to its own best lap. `Timing` in src/core/calls.ts describes the
// reply.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/web/wasm/bridge.hpp"
#include "client/web/wasm/splits.hpp"
#include "shared/race/classification.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

class TimingScreen {
 public:
  /// Call every few ticks. Best laps last from one run of a time trial to the next.
  void observe(const Heat& heat, std::span<const EntryOwner> owners = {});

  /// With the details of the car in one seat.
  void reply(std::uint32_t focus) const;

  /// How far round its lap the car in a seat is.
  double lap_distance_m(std::uint32_t seat) const;

  /// For an episode with no rules, which is scored as a practice but has no time limit.
  void hide_clock() { has_clock_ = false; }

 private:
  struct Session {
    RaceSettings settings;
    RacePhase phase = RacePhase::countdown;
    std::optional<Microseconds> time_left_us;
  };

  /// By time, so that a standing start is followed as closely as a straight.
  static constexpr Splits::Spacing trail_spacing{.time_s = 0.25};

  struct Row {
    Standing standing;
    Splits lap;
    bool is_pit_lap = false;  // Some of the lap under way was in the pit lane.
    std::optional<Lap> best;
    Splits best_splits;
    Splits trail{trail_spacing};  // In a race: the last lap's length of road.
  };

  void follow(const World& world, std::span<const Standing> entries);
  void follow_lap(Row& row, const Standing& standing) const;
  void extend_trails();
  double lap_distance_m(const Standing& standing) const;
  /// Since the first car was where the second is, if that was seen.
  std::optional<double> time_between(const Standing& first, const Standing& second) const;
  void reply_driver(const ClassifiedDriver& driver) const;
  void reply_gap(const Standing& standing) const;
  void reply_focus(const Row& row) const;
  void reply_intervals(const Standing& own) const;
  void reply_interval(FieldName name, const Standing& first, const Standing& second) const;

  bool has_clock_ = true;
  bool has_pit_lane_ = false;
  double now_s_ = 0;
  double length_m_ = 0;
  std::optional<Session> session_;  // A time trial has none.
  std::vector<ClassifiedDriver> order_;
  std::vector<std::optional<Row>> rows_;  // For each seat, of its latest entry.
};

}  // namespace chicane
