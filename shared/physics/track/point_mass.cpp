#include "shared/physics/track/point_mass.hpp"

#include <vector>

#include "shared/physics/math/functions.hpp"

namespace chicane {
namespace {

/// So that a surface with no grip takes a long time, and no infinite one.
constexpr float crawl_mps = 1;

float fastest_mps(const PathStep& step, const PointMass& car) {
  const float unheld_per_m = abs(step.turn_rad) / step.length_m - step.grip * car.aero_grip_per_m;
  const float corner_mps = sqrt(step.grip * car.grip_mps2 / max(unheld_per_m, 1e-6F));
  return max(min(corner_mps, step.limit_mps), crawl_mps);
}

float traction_mps2(const PathStep& step, const PointMass& car, float speed_mps) {
  return step.grip * (car.grip_mps2 + car.aero_grip_per_m * square(speed_mps));
}

float speed_after(const PathStep& step, float speed_mps, float gain_mps2) {
  return sqrt(max(square(speed_mps) + 2 * gain_mps2 * step.length_m, square(crawl_mps)));
}

}  // namespace

float least_time_s(std::span<const PathStep> path, const PointMass& car) {
  std::vector<float> most_mps(path.size());
  float speed_mps = path.back().limit_mps;
  for (std::size_t i = path.size(); i-- > 0;) {
    speed_mps = min(fastest_mps(path[i], car),
                    speed_after(path[i], speed_mps, traction_mps2(path[i], car, speed_mps)));
    most_mps[i] = speed_mps;
  }
  float time_s = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const float drive_mps2 =
        min(car.power_w_per_kg / speed_mps, traction_mps2(path[i], car, speed_mps));
    speed_mps = min(most_mps[i], speed_after(path[i], speed_mps,
                                             drive_mps2 - car.drag_per_m * square(speed_mps)));
    time_s += path[i].length_m / speed_mps;
  }
  return time_s;
}

}  // namespace chicane
