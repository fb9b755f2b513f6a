// Everything about one car that changes. It is plain data with no padding, so it can be copied
// and hashed as it lies.
#pragma once

#include <array>
#include <cstdint>

#include "shared/physics/math/quad.hpp"
#include "shared/physics/math/rotation.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane {

struct BodyState {
  Position position_m{};  // Of the centre of mass.
  Quat orientation{1, 0, 0, 0};
  Vec3 velocity_mps{};  // Along the world's axes.
  Vec3 spin_radps{};    // About the body's own axes.
};

/// Tyre slips are signed as the forces that they cause: positive forward, and to the left.
template <class T>
struct Wheels {
  T spin_radps{};
  T compression_m{};  // From rest.
  T load_n{};
  Vector2<T> stretch{};  // The slip that the carcass has built up.
  Vector2<T> slip{};  // The stretch and its damping: the slip ratio, and the slip angle's tangent.
  Vector2<T> friction{};  // The tyre's force over its load.
  T temperature_c{};
};

enum class CarFlag : std::uint32_t {
  /// The seat has a car in it. Without this, the state is all as it was constructed.
  present = 1U << 0U,
  // The rest describe the last tick.
  /// All four wheels are outside the road and its kerbs.
  off_track = 1U << 1U,
  /// A wheel is off the ground or the floor is near it, so the body itself may touch.
  unsettled = 1U << 2U,
  braking = 1U << 3U,
  abs_active = 1U << 4U,
  tcs_active = 1U << 5U,
  boosting = 1U << 6U,
  drs_open = 1U << 7U,
  hit_ground = 1U << 8U,
  hit_barrier = 1U << 9U,
  hit_car = 1U << 10U,
};

enum class Part : std::uint32_t {
  front_left_wheel,
  front_right_wheel,
  rear_left_wheel,
  rear_right_wheel,
  front_wing,
  rear_wing,
  front_bumper,
  rear_bumper,
};

inline constexpr std::uint32_t part_count = 8;

struct Damage {
  Quad corner_m{};  // The depth of the dent at each wheel's corner of the body.
  float front_m = 0;
  float rear_m = 0;
  float left_m = 0;
  float right_m = 0;
  std::uint32_t lost_parts = 0;  // A bit for each Part.

  constexpr bool has_lost(Part part) const {
    return ((lost_parts >> static_cast<std::uint32_t>(part)) & 1U) != 0;
  }
  constexpr bool has_lost_wheel() const {
    constexpr std::uint32_t wheels = 0b1111;  // The first four parts.
    return (lost_parts & wheels) != 0;
  }
};

struct CarState {
  BodyState body;
  Wheels<Quad> wheels;
  std::array<std::uint32_t, 4> wheel_segments{};
  TrackPoint place;  // Of the centre of mass.
  float steer_rad = 0;
  float engine_radps = 0;
  std::int32_t gear = 0;    // -1 is reverse, and 0 neutral.
  float clutch_open_s = 0;  // How much longer a shift or the anti-stall holds it open.
  float boost_j = 0;
  float wake = 0;             // The strength of the slipstream that the car is in, from 0 to 1.
  std::uint32_t buttons = 0;  // As held in the last tick.
  std::uint32_t flags = 0;
  std::uint32_t model = 0;  // Among the world's cars.
  Damage damage;
  std::uint32_t damaged = 0;  // 1 once there is any damage.

  constexpr bool is(CarFlag flag) const { return (flags & static_cast<std::uint32_t>(flag)) != 0; }
  constexpr void mark(CarFlag flag, bool holds = true) {
    flags |= holds ? static_cast<std::uint32_t>(flag) : 0U;
  }
};

}  // namespace chicane
