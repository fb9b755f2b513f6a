// The shapes of the laps of a log, and how they compare.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/formats/content/tracks/maps/lap_gates.hpp"

namespace chicane {

using LapPlaces = std::vector<Position>;

/// Laps are compared at this many places.
inline constexpr std::size_t lap_samples = 256;

/// The drift is taken out evenly along the lap, so that it closes.
LapPlaces closed_lap(const LapPlaces& trace_m, const TraceLap& lap);

/// The distance along a closed lap of each point, as a share of the lap, and then 1.
std::vector<double> shares_along(const LapPlaces& places_m);

/// Evenly spaced from the gate on, so that those of different laps match.
LapPlaces samples_of(const LapPlaces& trace_m, const TraceLap& lap);

/// How far each lap's samples stray, at most, from the median of those of `usual_m`.
std::vector<double> strays_m(const std::vector<LapPlaces>& laps_m,
                             const std::vector<LapPlaces>& usual_m);

/// Whether each of two laps stays within reach of the other.
bool take_same_way(const LapPlaces& one_m, const LapPlaces& other_m, double reach_m);

}  // namespace chicane
