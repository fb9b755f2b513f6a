// What the benchmark needs of another engine. Axes and wheel order are Chicane's.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "shared/physics/vehicle/car_model.hpp"
#include "shared/physics/vehicle/car_state.hpp"

namespace chicane::bench {

// The peers have no downforce and shift slowly or not at all. These let them keep Chicane's pace.
inline constexpr float peer_grip = 2.2F;
inline constexpr float peer_power_factor = 2;

/// The length of a peer's suspension at rest. Its top then lies inside the body.
inline constexpr float strut_m = 0.2F;

/// Anticlockwise, seen from the side that the cars are on.
using Triangle = std::array<Vec3, 3>;

struct PeerScene {
  std::vector<Triangle> mesh;
  std::shared_ptr<const CarModel> car;
  std::vector<BodyState> grid;
};

struct PeerInput {
  float throttle = 0;
  float brake = 0;
  float steer_rad = 0;
};

/// A world of another engine, with its cars.
class Peer {
 public:
  virtual ~Peer() = default;

  /// The inputs hold until the next call.
  virtual void control(std::span<const PeerInput> inputs) = 0;
  virtual void step() = 0;
  /// Without its spin.
  virtual BodyState body(std::size_t car) const = 0;
};

class SavingPeer : public Peer {
 public:
  /// Saves the whole state in memory, in place of the last. Returns its size in bytes.
  virtual std::size_t save() = 0;
  virtual void restore() = 0;
};

/// A box about the centre of mass, from the car's floor to as far above.
inline Vec3 half_box_m(const ChassisSpec& chassis) {
  return {chassis.length_m / 2, chassis.width_m / 2, chassis.cg_height_m - chassis.ride_height_m};
}

/// From the centre of mass.
inline Vec3 strut_top_m(const CarModel& car, std::size_t wheel) {
  const Vector3<Quad>& contact_m = car.suspension().contact_m;
  return {contact_m.x[wheel], contact_m.y[wheel],
          contact_m.z[wheel] + car.tyres().radius_m[wheel] + strut_m};
}

/// With no load on it.
inline float free_strut_m(const CarModel& car, std::size_t wheel) {
  return strut_m + car.suspension().rest_load_n[wheel] / car.suspension().spring_n_per_m[wheel];
}

// Each is defined only if its library was found.
std::unique_ptr<SavingPeer> make_jolt(const PeerScene& scene);
/// With the fewest solver iterations that hold the race.
std::unique_ptr<Peer> make_lean_jolt(const PeerScene& scene);
std::unique_ptr<Peer> make_bullet(const PeerScene& scene);

}  // namespace chicane::bench
