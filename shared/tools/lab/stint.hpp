// The `formula` car on a circuit, for the experiments on endurance racing.
#pragma once

#include <functional>
#include <vector>

#include "shared/bots/driver/driver.hpp"
#include "shared/race/endurance_options.hpp"
#include "shared/tools/lab/lab.hpp"

namespace chicane::lab {

struct StintLap {
  double time_s = 0;
  /// As the lap began, and as it ended.
  CarCondition before;
  CarCondition after;
};

/// An error says that no pit lane fits the circuit, or that the driver cannot get round it.
class TestDay {
 public:
  explicit TestDay(const TrackRef& circuit);

  const Venue& venue() const { return venue_; }
  const std::shared_ptr<const DrivingPlan>& plan() const { return plan_; }

  /// With empty seats and no flags. It has a pit lane only if the options ask for one by name.
  Result<World> world(EnduranceOptions options, std::uint32_t seats = 1) const;

  /// Flying laps by the built-in driver, who adapts to the car as it does in a race. They go on
  /// until `is_last` holds for one.
  Result<std::vector<StintLap>> stint(const EnduranceOptions& options, const CarCondition& start,
                                      const std::function<bool(const StintLap&)>& is_last) const;

  /// A flying lap in a steady rain, in which the fuel and the wear stay as they are. The driver
  /// has a plan for just that mass and grip, and is shown nothing to be wary of. So it always uses
  /// the same share of the grip, and the time shows the car alone.
  Result<double> planned_lap_s(const CarCondition& condition, float rain = 0) const;

 private:
  Venue venue_;
  std::shared_ptr<const DrivingPlan> plan_;
};

/// The published bands are for laps of about 90 s. This is 1 for a lap of 70 to 115 s, and
/// otherwise its share of 90 s.
double lap_scale(double lap_s);

/// Of the straight line that fits best, by least squares.
double slope_of(const std::vector<ChartPoint>& points);

Forecast steady_rain(float rain);

}  // namespace chicane::lab
