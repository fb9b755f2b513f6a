// What a driver knows of a car's limits: a two-axle model in steady state, whose tyres are
// measured on the simulation's own rig.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "shared/physics/vehicle/car_model.hpp"

namespace chicane {

/// A path and the road under it, along the path's own forward, left and up.
struct Road {
  float turn_per_m = 0;  // Curvature within the road's surface, positive to the left.
  float dip_per_m = 0;   // Curvature out of it: negative over a crest.
  Vec3 sky{0, 0, 1};     // Against gravity.
  float grip = 1;
};

/// Of one tyre, or of an axle's two.
struct Grip {
  float forward_n = 0;
  float side_n = 0;
  float stiffness_n = 0;  // Side force for each unit of a small slip.
  float peak_slip = 0;    // The tangent of the slip angle beyond which there is nothing to gain.
};

struct AxleEffort {
  Grip grip;
  float side_n = 0;
  float use = 0;         // 1 is the edge of the friction ellipse.
  float gain_per_n = 0;  // The share that the grip grows by, for each newton of load.
};

struct Effort {
  AxleEffort front;
  AxleEffort rear;

  float use() const { return max(front.use, rear.use); }
};

class Handling {
 public:
  /// `downforce_share` is 1 for a whole car.
  Handling(const CarModel& car, float downforce_share);

  /// The same car with this mass, as ballast at its centre of mass makes it.
  Handling laden(float mass_kg) const;

  /// Of the cornering alone.
  Effort effort(const Road& road, float speed_mps) const;

  /// The highest speed at which the car stays on the ground.
  float crest_speed_mps(const Road& road) const;

  /// The highest steady speed at which the car holds the path, and stays on the ground.
  float corner_speed_mps(const Road& road) const;

  // The grip that is left over from cornering. Both are positive.
  float spare_braking_n(const Effort& cornering) const;
  float spare_traction_n(const Effort& cornering) const;

  /// From the air, the tyres' rolling and the slope.
  float resistance_n(const Road& road, float speed_mps) const;

  float mass_kg() const { return mass_kg_; }
  float full_brake_n() const { return full_brake_n_; }

 private:
  static constexpr std::size_t load_steps = 24;
  using TyreTable = std::array<Grip, load_steps + 1>;  // From no load up.

  struct Axle {
    float weight_share = 0;
    float drive_share = 0;
    float brake_share = 0;
    float lift_kg_per_m = 0;  // Downforce over the square of the speed.
    float roll_kg = 0;        // The load that changes sides, over the side acceleration.
    float steps_per_n = 0;    // Of a tyre's load.
    std::shared_ptr<const TyreTable> tyre;

    AxleEffort effort(float load_n, float roll_n, float side_n, float road_grip) const;
  };

  Axle front_;
  Axle rear_;
  float mass_kg_;
  float pitch_ratio_;  // The load that moves back, over the push.
  float drag_kg_per_m_;
  float rolling_n_;
  float full_brake_n_;
  float top_speed_mps_;
};

}  // namespace chicane
