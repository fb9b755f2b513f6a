// Decides when a car is put back on the track or taken off it, and calls the safety car. Only
// whoever makes the frames has a marshal: its decisions go into them as events, so clients and
// replays need none.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/race/race.hpp"
#include "shared/race/safety_car_watch.hpp"

namespace chicane {

/// A faster car is refused a reset, which would otherwise be the best brake there is.
inline constexpr float reset_below_mps = 5;
inline constexpr Tick reset_interval_ticks = Tick{5} * ticks_per_second;

/// How long a car may stand on the road once it has finished, and once it is a wreck.
inline constexpr Tick finisher_removal_ticks = Tick{3} * ticks_per_second;
inline constexpr Tick wreck_removal_ticks = Tick{30} * ticks_per_second;
/// How long a car that has run dry may stand anywhere but in the pit lane.
inline constexpr Tick dry_removal_ticks = Tick{10} * ticks_per_second;

class Marshal {
 public:
  explicit Marshal(const Scene& scene);

  /// Call after every step and `Race::observe`. Returns the events for the next frame: at most one
  /// reset or leave for each seat, and one about the safety car. It allocates nothing.
  std::span<const Event> observe(const World& world, const Race& race, const Frame& frame);

  /// In place of `observe`, for training: a reset waits for no gap in the traffic, and no car is
  /// removed. Call before every step. It replaces the frame's events.
  void reset_at_once(const World& world, Frame& frame);

  /// Forgets every request and reset, for a world that starts again.
  void restart();

 private:
  struct SeatWatch {
    /// A request waits for a gap in the traffic, until the car drives on by itself.
    bool wants_reset = false;
    Tick next_reset_tick = 0;
    Tick standing_ticks = 0;

    bool is_asked(const Input& input, Tick frame_tick) const {
      return input.holds(Button::reset) && frame_tick >= next_reset_tick;
    }
  };

  bool grants_reset(const World& world, std::uint32_t seat) const;
  bool removes(const World& world, const Race& race, std::uint32_t seat) const;

  std::vector<SeatWatch> watches_;  // For each seat.
  SafetyCarWatch safety_car_;
  std::vector<Event> events_;
};

/// The foremost grid slot that no car is on or about to pass, for one that joins late.
std::optional<std::uint8_t> clear_grid_slot(const World& world);

}  // namespace chicane
