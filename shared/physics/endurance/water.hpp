// The water on the road. `WorldState::water` holds it in rows of patches, from the start line on.
//
// The rows share the lap evenly. Each has `water_columns` patches, from right to left. The first
// and the last stand for all that lies beside the road, which cars never dry. The others share the
// road's width evenly. Between the middles of the patches, the wetness changes evenly.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "shared/physics/world/world.hpp"

namespace chicane {

inline constexpr std::uint32_t water_columns = 12;
/// A track of more than 4 km has longer rows, and no more of them.
inline constexpr std::uint32_t max_water_rows = 256;
/// What a patch of wetness 1 holds. Every number up to it is a valid one.
inline constexpr std::uint16_t soaked = UINT16_MAX;

/// How many patches a world of this scene has: none without a forecast.
std::size_t water_patches(const Scene& scene);

/// Makes the whole road as wet as the forecast's first rain does. It allocates only if the world
/// has never had as much water.
void lay_water(World& world);

/// From 0 to 1. The station may be any that `section_at` takes.
float wetness_at(const World& world, float station_m, float offset_m);

/// Of a road that no car has driven on.
float verge_wetness(const World& world);

/// Under a car's left wheels, and under its right.
std::array<float, 2> wetness_under(const World& world, const CarState& car);

/// Takes away the water that a car's tyres have thrown aside over this distance.
void sweep_water(World& world, const CarState& car, float distance_m);

/// Lets the rain and the air work on the rows whose turn it is.
void weather_road(World& world);

}  // namespace chicane
