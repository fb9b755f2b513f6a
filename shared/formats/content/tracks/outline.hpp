// What every reader makes of its file, and `lay_track` makes a track of.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/formats/content/tracks/profile.hpp"
#include "shared/physics/track/pit_lane_wish.hpp"
#include "shared/physics/track/track_spec.hpp"

namespace chicane {

inline constexpr double min_lap_m = 100;
inline constexpr double max_lap_m = 100'000;
inline constexpr double min_road_width_m = 3;
inline constexpr double max_road_width_m = 400;
inline constexpr double max_kerb_m = 5;
inline constexpr double max_run_off_m = 20;
inline constexpr double max_coordinate_m = 1e8;

inline constexpr std::string_view scale_advice =
    "For a scale model, or a file that is not in metres, give --track-scale";

/// A place or a direction, seen from above.
using Plan = Vector2<double>;

/// What is left open follows from the road's corners.
struct Roadside {
  std::optional<double> kerb_m;
  std::optional<double> barrier_m;  // From the road's edge.
  std::optional<Surface> run_off;
};

/// Holds until the next one.
struct Stretch {
  double from_m = 0;
  Surface surface = Surface::asphalt;
  Roadside left;
  Roadside right;
};

/// Profiles and stretches are placed by their level distance along `line`.
struct Outline {
  std::string name;
  Position origin_m{};  // Of `line` and `height_m`, in the file's coordinates.
  std::array<SurfaceSpec, surface_count> surfaces = usual_surfaces;
  bool measured = false;  // So it has noise to smooth away.

  std::vector<Plan> line;  // Closed and smooth; its points are about a metre apart.
  Profile height_m;
  Profile bank;
  Profile left_m;
  Profile right_m;
  Profile roughness_m;
  std::vector<Stretch> stretches{Stretch{}};  // The first is from 0.

  double start_m = 0;     // Where on `line` the start line is.
  bool reversed = false;  // Whether the race runs against `line`. Left and right are still its own.
  PitLaneWish pit_lane;   // As the file has it, whatever the options change.
};

/// The rise for each metre to the left, at an angle of up to 45 degrees.
inline double bank_of(double banking_rad) {
  const auto angle_rad = static_cast<float>(banking_rad);
  return sin(angle_rad) / cos(angle_rad);
}

inline Error coordinate_out_of_range() {
  return fail("a coordinate is out of range; expected at most {:.0f} m", max_coordinate_m);
}

inline Status check_road_width(double width_m) {
  if (width_m < min_road_width_m || width_m > max_road_width_m) {
    return fail("the road is {:.6g} m wide; expected {} to {} m. {}", width_m, min_road_width_m,
                max_road_width_m, scale_advice);
  }
  return {};
}

inline Status check_lap_length(double lap_m) {
  if (lap_m < min_lap_m || lap_m > max_lap_m) {
    return fail("the lap is {:.6g} m long; expected {} to {} m. {}", lap_m, min_lap_m, max_lap_m,
                scale_advice);
  }
  return {};
}

}  // namespace chicane
