// The sensors of one car, as SCR has them.
#pragma once

#include <cstdint>
#include <optional>

#include "client/scr/protocol.hpp"
#include "shared/bots/sensors/road_survey.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

/// TORCS shows a bot only the last second before the start, which is 50 readings. Learners count on
/// that: many give up an episode in which the car has not moved by the 100th.
inline bool is_before_scr_countdown(const World& world) {
  return world.state.tick + ticks_per_second <= world.scene.settings.start_tick;
}

/// A bot's car at one moment. In real time `world` is the predicted one, a little ahead of `heat`.
struct ScrView {
  const Heat& heat;
  const World& world;
  std::uint32_t seat;

  const CarState& car() const { return world.state.cars[seat]; }
  const CarModel& model() const { return world.model_of(car()); }
  bool has_car() const { return car().is(CarFlag::present); }
};

class ScrInstruments {
 public:
  void aim(const ScrAngles& angles_deg) { angles_deg_ = angles_deg; }

  /// The next reading counts the distance raced from 0.
  void reset_odometer();

  /// The view must have a car.
  ScrSensors read(const ScrView& view, std::optional<float> focus_deg);

 private:
  ScrAngles angles_deg_{};
  LatestSurvey survey_;
  std::optional<float> last_station_m_;
  double raced_m_ = 0;
};

}  // namespace chicane
