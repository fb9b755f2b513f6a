// Laying a line round the track, and finding the shape of the road under it.
#pragma once

#include <span>
#include <vector>

#include "shared/bots/driver/plan.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane {

/// One for each waypoint of a line.
std::vector<CrossSection> sample_sections(const Track& track);

/// Finds the direction and the road of a window of waypoints, from the line's offsets.
void shape_line(std::span<Waypoint> line, Window window, const Track& track,
                std::span<const CrossSection> sections, const CarModel& car);

/// A line that stays on the road: in its left half for 1, in its right half for -1, and anywhere
/// for 0. It has no speeds yet.
std::vector<Waypoint> line_on_road(const Track& track, std::span<const CrossSection> sections,
                                   const CarModel& car, int lane);

/// A racing line that also takes the inside kerbs. The one on the road, with its speeds, tells it
/// where the corners and the fast places are.
std::vector<Waypoint> line_over_kerbs(const Track& track, std::span<const CrossSection> sections,
                                      const CarModel& car, std::span<const Waypoint> on_road);

}  // namespace chicane
