// Moves the state of the cars in a vector into lanes, and back.
#pragma once

#include "shared/physics/vehicle/dynamics.hpp"
#include "shared/physics/vehicle/lanes/body.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

struct CarLanes {
  Motion body;
  Wheels<Real> wheels;
  Real engine_radps;
};

/// The last car also fills any places that are left, and so is given the same result twice over.
inline Pack<const DrivenCar> pack_from(std::span<const DrivenCar> cars, std::size_t first) {
  Pack<const DrivenCar> pack;
#pragma GCC unroll 4
  for (std::size_t place = 0; place < cars_per_vector; ++place) {
    pack[place] = first + place < cars.size() ? &cars[first + place] : &cars.back();
  }
  return pack;
}

/// Calls `visit(lanes, field)` for each number that is both read and written, where `field` finds
/// it in a CarState.
template <class Lanes, class Visit>
void for_each_lane(Lanes& lanes, Visit visit) {
#define CHICANE_LANE(path) visit(lanes.path, [](CarState& car) -> auto& { return car.path; })
  CHICANE_LANE(body.orientation.w);
  CHICANE_LANE(body.orientation.x);
  CHICANE_LANE(body.orientation.y);
  CHICANE_LANE(body.orientation.z);
  CHICANE_LANE(body.velocity_mps.x);
  CHICANE_LANE(body.velocity_mps.y);
  CHICANE_LANE(body.velocity_mps.z);
  CHICANE_LANE(body.spin_radps.x);
  CHICANE_LANE(body.spin_radps.y);
  CHICANE_LANE(body.spin_radps.z);
  CHICANE_LANE(wheels.spin_radps);
  CHICANE_LANE(wheels.compression_m);
  CHICANE_LANE(wheels.load_n);
  CHICANE_LANE(wheels.stretch.x);
  CHICANE_LANE(wheels.stretch.y);
  CHICANE_LANE(wheels.slip.x);
  CHICANE_LANE(wheels.slip.y);
  CHICANE_LANE(wheels.friction.x);
  CHICANE_LANE(wheels.friction.y);
  CHICANE_LANE(wheels.temperature_c);
  CHICANE_LANE(engine_radps);
#undef CHICANE_LANE
}

inline CarLanes gather_cars(const Pack<const DrivenCar>& cars) {
  CarLanes lanes;
  lanes.body.travel_m = {0.0F, 0.0F, 0.0F};
  for_each_lane(lanes, [&](Real& value, auto field) {
    value = gather(cars, [&](const DrivenCar& car) -> auto& { return field(*car.state); });
  });
  return lanes;
}

inline void store(float& field, Real value, std::size_t place) {
  field = value_of(value, place);
}

inline void store(Quad& field, Real value, std::size_t place) {
  field = wheels_of(value, place);
}

inline void scatter_cars(const CarLanes& lanes, const Pack<const DrivenCar>& cars) {
  for_each_lane(lanes, [&](Real value, auto field) {
    const Real flushed = flush_tiny(value);
#pragma GCC unroll 4
    for (std::size_t place = 0; place < cars_per_vector; ++place) {
      store(field(*cars[place]->state), flushed, place);
    }
  });
  const Vector3<Real>& travel_m = lanes.body.travel_m;
#pragma GCC unroll 4
  for (std::size_t place = 0; place < cars_per_vector; ++place) {
    cars[place]->state->body.position_m = displaced(
        cars[place]->start_m,
        {value_of(travel_m.x, place), value_of(travel_m.y, place), value_of(travel_m.z, place)});
  }
}

/// Sets a flag on each car in which `wheels` holds for all four wheels, or for any.
inline void mark_cars(const Pack<const DrivenCar>& cars, CarFlag flag, Mask wheels,
                      bool all_four = false) {
#pragma GCC unroll 4
  for (std::size_t place = 0; place < cars_per_vector; ++place) {
    const std::uint32_t bits = (lane_bits(wheels) >> (4 * place)) & 0xfU;
    cars[place]->state->mark(flag, all_four ? bits == 0xfU : bits != 0);
  }
}

}  // namespace CHICANE_ISA
}  // namespace chicane
