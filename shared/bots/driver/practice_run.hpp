// An ace alone in a world of its own, and the trouble that a plan gets it into.
#pragma once

#include <array>
#include <vector>

#include "shared/bots/driver/driver.hpp"

namespace chicane {

class PracticeRun {
 public:
  /// Drives up to the start line. The arguments outlive the run, and the plan's speeds may change
  /// between its laps.
  PracticeRun(const DrivingPlan& plan, const Track& track, const CarModel& car);

  /// Gives the trouble at each waypoint: 0 for none, and 1 for twice the error that is allowed.
  std::vector<float> drive_lap() { return drive(world_.track().length_m()); }

 private:
  /// The driver practises with the longest delay that it has to cope with.
  static constexpr std::size_t late_decisions = 3;

  std::vector<float> drive(float distance_m);
  /// Runs the ticks of one decision. False if the car left the road, or cannot go on.
  bool advance();
  void put_back_on_line();

  const DrivingPlan* plan_;
  World world_;
  Frame frame_;
  Driver driver_;
  std::array<Input, late_decisions> in_flight_{};  // A ring.
};

}  // namespace chicane
