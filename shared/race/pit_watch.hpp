// Follows one car through the pit lane, and watches its speed wherever there is a limit.
//
// A car may go in and out of the lane at either end. All of that is one pass, which is over only
// beyond the lane's exit. So what it owes for the pass is held until then.
#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

/// What a car did in one step.
struct PitNews {
  bool stopped = false;  // The pass's one service at its box ended.
  /// It came in to serve a drive-through, and left at the far end without a stop or speeding.
  bool drove_through = false;
  bool sped_in_lane = false;
  bool sped_under_safety_car = false;
  /// Its pass ended, and it owes this for the lane that it left out and the entry that it cut.
  Microseconds shortcut_us = 0;
};

class PitWatch {
 public:
  /// In most ticks it has not, and then `observe` may be left out.
  bool has_work(const World& world, const CarState& car, const CarCondition& condition) const {
    return condition.pit_phase != PitPhase::on_track || phase_ != PitPhase::on_track ||
           world.state.safety_car_tick != 0 || fast_ticks_ != 0 || car.is(CarFlag::off_track) ||
           is_on_entry_ || pass_ != Pass();
  }

  /// Call after every step, with the input that the car had.
  PitNews observe(const World& world, const CarState& car, const Input& input,
                  bool owes_drive_through);

  /// Whether the car is where nothing is a shortcut: in the lane, or on the exit after its length.
  bool excuses(const World& world, const CarState& car) const {
    return world.condition_of(car).pit_phase != PitPhase::on_track ||
           (pass_.has_driven_lane && is_on_exit(world.track(), car));
  }

  /// Takes the penalty of a trip that ended where the car was last seen, if that was on the entry.
  /// The car may yet drive the lane, and then owes nothing.
  bool hold_shortcut(Microseconds penalty_us);
  /// Those penalties, unless the car is on its way along the lane.
  Microseconds held_us() const { return came_by_entry_ ? 0 : pass_.held_us; }

  /// What the car owes besides, if its race ends where it is.
  Microseconds owed_at_finish_us(const World& world, const CarState& car,
                                 bool needed_its_stops) const;

 private:
  friend class RulesCodec;

  struct Pass {
    bool has_stopped = false;
    bool has_driven_lane = false;  // From its first line to its second.
    bool owes_lane = false;        // For the crew's work.
    Microseconds held_us = 0;

    bool operator==(const Pass&) const = default;
  };

  static bool is_on_exit(const Track& track, const CarState& car);

  void enter_lane(const World& world, const CarState& car, bool owes_drive_through);
  void leave_lane(const Track& track, const CarState& car, PitNews& news);
  void watch_crew(const World& world, const CarState& car, PitNews& news);
  void watch_pass(const Track& track, const CarState& car, PitNews& news);
  void watch_speed(const World& world, const CarState& car, const Input& input, PitNews& news);

  // As last seen.
  PitPhase phase_ = PitPhase::on_track;
  bool is_on_entry_ = false;  // Off the road, on the lane's side.
  // Since the car last came into the lane. All are false outside it.
  bool came_by_entry_ = false;
  bool may_stop_ = false;   // The service that is under way, or else the next, can be a stop.
  bool can_serve_ = false;  // A drive-through.
  bool has_sped_ = false;
  /// How long it has been too fast.
  std::uint32_t fast_ticks_ = 0;
  Pass pass_;
};

}  // namespace chicane
