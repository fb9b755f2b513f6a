#include "shared/bots/sensors/range_finders.hpp"

#include "shared/base/assert.hpp"

namespace chicane {

namespace avx2_lanes {
CastRays cast_rays;
}
namespace avx512_lanes {
CastRays cast_rays;
}

namespace {

CastRays& ray_caster_for([[maybe_unused]] SimdPath path) {
#if defined(__x86_64__)
  if (path == SimdPath::avx512) {
    return avx512_lanes::cast_rays;
  }
  if (path == SimdPath::avx2) {
    return avx2_lanes::cast_rays;
  }
#endif
  return cast_rays;
}

}  // namespace

Result<RangeFinders> RangeFinders::aim(std::span<const float> angles_rad) {
  if (angles_rad.size() > max_range_finders) {
    return fail("there are {} range finders; expected at most {}", angles_rad.size(),
                max_range_finders);
  }
  RangeFinders aimed;
  RayFan& fan = aimed.fan_;
  for (const float angle_rad : angles_rad) {
    if (!(abs(angle_rad) <= pi)) {
      return fail("a range finder's angle is {} rad; expected -pi to pi", angle_rad);
    }
    fan.ahead[fan.count] = cos(angle_rad);
    fan.left[fan.count] = sin(angle_rad);
    ++fan.count;
  }
  return aimed;
}

CHICANE_FLATTEN void RangeFinders::measure(const RoadEdges& edges, std::span<const Bearings> cars,
                                           SimdPath path, std::span<ForEachRay> distances_m) const {
  CHICANE_ASSERT(cars.size() <= max_sensing_cars && cars.size() <= distances_m.size());
  std::array<RayCast, max_sensing_cars> casts;
  std::size_t count = 0;
  for (std::size_t i = 0; i < cars.size(); ++i) {
    if (cars[i].is_on_road()) {
      casts[count++] = {&cars[i], edges.walks_from(cars[i]), &distances_m[i]};
    } else {
      distances_m[i] = {};
    }
  }
  ray_caster_for(path)(fan_, std::span(casts).first(count));
}

}  // namespace chicane
