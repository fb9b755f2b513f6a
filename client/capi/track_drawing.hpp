// The ground of a picture from above, and the colours and the camera that all its parts share.
#pragma once

#include <array>
#include <cstdint>

#include "client/capi/canvas.hpp"
#include "shared/physics/track/track.hpp"

namespace chicane {

namespace paint {
inline constexpr Colour landscape{38, 62, 42};
inline constexpr Colour white{236, 236, 232};
inline constexpr Colour black{20, 20, 22};
inline constexpr Colour barrier{176, 182, 190};
inline constexpr Colour dash{124, 126, 132};
inline constexpr Colour followed_car{255, 204, 0};
inline constexpr Colour own_box{150, 128, 40};
inline constexpr Colour learner{255, 106, 43};
inline constexpr Colour opponent{66, 160, 255};
inline constexpr Colour brake_light{255, 24, 24};
/// In the order of `Surface`.
inline constexpr std::array<Colour, surface_count> surfaces{
    {{72, 74, 80}, {200, 48, 44}, {178, 158, 118}, {74, 124, 66}, {188, 218, 232}}};

inline Colour of(Surface surface) {
  return surfaces[static_cast<std::size_t>(surface)];
}
}  // namespace paint

/// Draws shapes that are given in the world's metres.
struct Camera {
  Canvas& canvas;
  Vec2 centre_m;
  Vec2 centre_px;
  float pixels_per_m;

  void fill(Corners corners, Colour colour) const {
    for (Vec2& corner : corners) {
      const Vec2 from_centre = (corner - centre_m) * pixels_per_m;
      corner = centre_px + Vec2{from_centre.x, -from_centre.y};
    }
    canvas.fill(corners, colour);
  }

  /// A box from `low_m` to `high_m`, in axes that stand at `origin_m` and point along `forward`.
  void box(Vec2 origin_m, Vec2 forward, Vec2 low_m, Vec2 high_m, Colour colour) const {
    const auto at = [&](float x, float y) { return origin_m + forward * x + left_of(forward) * y; };
    fill({at(low_m.x, low_m.y), at(high_m.x, low_m.y), at(high_m.x, high_m.y),
          at(low_m.x, high_m.y)},
         colour);
  }
};

inline Vec2 place_in_plan(const Position& position_m) {
  return plan(vector_cast<float>(position_m));
}

void draw_track(const Camera& camera, const Track& track);

/// The wall, the lines where the speed limit begins and ends, and the boxes. The track has a lane.
void draw_pit_lane(const Camera& camera, const Track& track, std::uint32_t followed_seat);

}  // namespace chicane
