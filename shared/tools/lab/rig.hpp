// A world on a test road, with the measurements and the simple drivers that experiments share.
#pragma once

#include <cmath>
#include <functional>
#include <string>

#include "shared/physics/world/spawn.hpp"
#include "shared/tools/lab/experiments.hpp"
#include "shared/tools/lab/test_roads.hpp"

namespace chicane::lab {

inline constexpr std::array<const char*, 5> car_names{"gt", "formula", "hyper", "drift", "rally"};

CarSpec builtin_car(const std::string& name);

/// The same car with no drag, downforce or rolling resistance.
CarSpec without_losses(CarSpec spec);

inline Input pedals(float throttle, float brake = 0, float steer = 0) {
  return quantise_input(throttle, brake, steer);
}

/// With the clutch open.
inline constexpr Input coast = Input{}.with(Button::clutch);

class Rig {
 public:
  /// The first car starts at `placement`. Other seats are empty until `place` fills them.
  Rig(TrackRef track, const CarSpec& spec, const Placement& placement,
      const WorldSettings& settings = {});

  void place(std::uint32_t seat, const Placement& placement) { spawn(world, seat, 0, placement); }

  /// One step, with this input for the first car. The others keep theirs in `frame`.
  void step(Input input);
  /// Steps for a time, asking for an input before each step.
  void run(float seconds, const std::function<Input()>& driver);
  void run(float seconds, Input input);

  CarState& car(std::uint32_t seat = 0) { return world.state.cars[seat]; }
  const CarState& car(std::uint32_t seat = 0) const { return world.state.cars[seat]; }
  const CarModel& model() const { return *world.scene.models.front(); }

  float time_s() const { return static_cast<float>(world.state.tick) * solver.step_s; }
  float speed_mps(std::uint32_t seat = 0) const { return length(car(seat).body.velocity_mps); }
  /// Of the first car over the last step, along its heading and to its left, seen from above.
  Vec2 acceleration_mps2() const { return acceleration_mps2_; }
  float yaw_rate_radps() const { return car().body.spin_radps.z; }
  /// The angle from the nose to the direction of travel. It is negative in a left-hand slide.
  float body_slip_rad() const;
  float total_load_n() const;
  bool airborne() const { return total_load_n() == 0; }

  /// Of every car: the body's motion and height, the wheels' spin and the springs. Not the engine.
  double energy_j() const;

  /// Pedals that hold the first car at a speed, and this steering.
  Input cruise(float speed_mps, float steer = 0);
  /// Steering that holds a car at an offset from the centre line.
  float steer_to(float offset_m, std::uint32_t seat = 0) const;
  /// Steering towards a point of the road, this far ahead of a car.
  float steer_at(float ahead_m, float offset_m, std::uint32_t seat = 0) const;
  /// Steering for an angle at the wheels.
  float steer_for(float wheel_rad) const { return wheel_rad / model().spec().steering.lock_rad; }

  World world;
  Frame frame;
  Solver solver;

 private:
  Vec2 acceleration_mps2_{};
  float cruise_throttle_ = 0;
};

/// The largest rise in a quantity above its lowest value so far.
class RiseMeter {
 public:
  void add(double value);
  double rise() const { return rise_; }

 private:
  double lowest_ = std::numeric_limits<double>::infinity();
  double rise_ = 0;
};

/// A value that is not a number is kept too, so that its figure misses.
inline void keep_largest(double& largest, double value) {
  largest = value <= largest || std::isnan(largest) ? largest : value;
}

}  // namespace chicane::lab
