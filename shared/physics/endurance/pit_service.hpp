// What the crew does to a car, and how long it takes.
#pragma once

#include <cstdint>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// The 12 l/s of petrol of Formula 1's old rigs.
inline constexpr float fuel_flow_kgps = 9;

/// Whether the car cannot drive on without the crew: it has run dry, or lost a wheel.
bool is_crippled(const World& world, const CarState& car);

/// What the crew would do now for a request. It leaves out what the car or the session has no use
/// for, and adds what a crippled car needs.
PitRequest work_for(const World& world, const CarState& car, PitRequest request);

/// How long the car would stand in its box for a request.
std::uint16_t service_ticks(const World& world, const CarState& car, const PitRequest& request);

/// Does the work that `work_for` gave.
void serve_car(World& world, CarState& car, const PitRequest& work);

}  // namespace chicane
