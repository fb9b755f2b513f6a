// Where the parts of a pit lane lie on the ribbon.
//
//      entry_m     wall_from_m                          wall_to_m      exit_m
//         .    ________________________________________________________    .     outer_m
//         .  /          [ ]  [ ]  [ ]  [ ]  [ ]  [ ]  [ ]  [ ]          \  .     box_m
//     ______/                                                            \_____  fast_lane_m
//                  ==========================================                    wall_m
//     - - - - - - - - - - - - - - - the road - - - - - - - - - - - - - - - - -
#pragma once

#include <cstdint>

#include "shared/physics/track/pit_lane_spec.hpp"

namespace chicane {

inline constexpr float pit_wall_thickness_m = 0.5F;
inline constexpr float pit_fast_lane_width_m = 4.5F;
inline constexpr float pit_box_width_m = 3.5F;
inline constexpr float pit_box_length_m = 6;  // The longest car fits.

struct PitLane {
  PitLaneSpec spec;
  float side = 0;  // 1 on the left, and -1 on the right.
  float limit_mps = 0;

  // Stations, in rising order, so negative before the start line: see `pit_station_m`.
  float entry_m = 0;
  float wall_from_m = 0;  // The limit holds between the wall's ends.
  float wall_to_m = 0;
  float exit_m = 0;

  // Offsets, positive to the left. They are the same all along the wall.
  float wall_m = 0;       // Of its middle.
  float fast_lane_m = 0;  // Of its middle.
  float box_m = 0;        // Of their middles.
  float outer_m = 0;      // The barrier is here, or further out if the track's own was.

  float first_box_m = 0;  // The station of its middle.
  std::uint32_t box_count = 0;

  /// The station of the middle of a seat's box. Seats share boxes where there are too few.
  float box_station_m(std::uint32_t seat) const {
    return first_box_m + pit_box_length_m * static_cast<float>(seat % box_count);
  }
};

}  // namespace chicane
