// A race of one lap for one car, which a test drives to and fro about the pit lane.
#pragma once

#include "shared/race/logbook.hpp"
#include "tests/pits/pit_rig.hpp"

namespace chicane::test {

// On the inside of the stadium, whose bends are from 1,000 m to 1,314 m, and from -314 m to 0.
inline constexpr PitLaneSpec entry_in_bend{
    .on_left = true, .entry_m = 1220, .exit_m = 1820, .limit_kph = 50};
inline constexpr PitLaneSpec exit_in_bend{
    .on_left = true, .entry_m = 500, .exit_m = 1100, .limit_kph = 50};
inline constexpr PitLaneSpec line_after_bent_entry{
    .on_left = true, .entry_m = -100, .exit_m = 500, .limit_kph = 50};
inline constexpr PitLaneSpec line_after_boxes{.entry_m = -300, .exit_m = 200, .limit_kph = 50};

// From the centre line, towards the lane.
inline constexpr float on_road_m = 4;
inline constexpr float on_verge_m = 7.3F;  // Off the road, but short of the wall's line.
inline constexpr float in_pits_m = 10.25F;

class RaceRig : public PitRig {
 public:
  /// The car owes two stops. It drives from the grid to 30 m before the lane's entry.
  explicit RaceRig(const PitLaneSpec& spec);

  const Standing& entry() const { return race.entries().front(); }
  bool is_racing() const { return entry().status == RaceStatus::racing; }
  double penalty_s() const { return to_seconds(entry().penalty_us); }
  double shortcuts_s() const;
  /// From line to line, at the limit.
  double lane_s() const { return (lane().wall_to_m - lane().wall_from_m) / lane().limit_mps; }

  /// Forwards or in reverse, until it passes the station, is stuck, or its race ends.
  void drive_to(float to_m, float out_m);
  /// From the entry to just past the lane's second line.
  void drive_lane() { drive_to(lane().wall_to_m + 5, in_pits_m); }
  /// By the road, to beyond the lane's exit.
  void drive_away() { drive_to(lane().exit_m + 10, on_road_m); }
  /// Brakes to a halt, and waits for the crew if it comes.
  void halt();
  void run_dry();
  void order(EventKind kind);

  Race race;
  Logbook logbook;
  PitRequest request;
  float pace_mps = 13;
  std::function<void()> after_tick = [] {};

 private:
  void tick(Input input);
  Input input_towards(float direction, float out_m) const;
};

}  // namespace chicane::test
