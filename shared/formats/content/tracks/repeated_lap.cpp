#include "shared/formats/content/tracks/repeated_lap.hpp"

#include <algorithm>

namespace chicane {
namespace {

struct LineStep {
  Plan from;
  Plan step;
  double station_m = 0;
};

bool is_driven_again(const Outline& outline, const std::vector<LineStep>& steps, double lap_m,
                     const LineStep& here) {
  constexpr double least_reach_m = 6;  // Formula Student's rows of cones are 3 to 5 m apart.
  constexpr double other_stretch_m = 25;
  constexpr double same_height_m = 3;
  constexpr double same_heading_cosine = 0.9;
  const double reach_m = max(least_reach_m, value_at(outline.left_m, lap_m, here.station_m) +
                                                value_at(outline.right_m, lap_m, here.station_m));
  const double height_m = value_at(outline.height_m, lap_m, here.station_m);
  const Plan ahead = here.step * (1 / length(here.step));
  return std::ranges::any_of(steps, [&](const LineStep& other) {
    const Plan offset = other.from - here.from;
    const bool is_abreast = dot(offset, ahead) <= 0 && dot(offset + other.step, ahead) > 0;
    const double apart_m = abs(other.station_m - here.station_m);
    return is_abreast && min(apart_m, lap_m - apart_m) > other_stretch_m &&
           abs(cross(ahead, offset)) < reach_m &&
           dot(other.step, ahead) > same_heading_cosine * length(other.step) &&
           abs(value_at(outline.height_m, lap_m, other.station_m) - height_m) < same_height_m;
  });
}

}  // namespace

bool repeats_its_lap(const Outline& outline) {
  constexpr std::size_t samples = 100;
  constexpr std::size_t most_driven_once = 10;
  std::vector<LineStep> steps;
  double lap_m = 0;
  for (std::size_t i = 0; i < outline.line.size(); ++i) {
    const Plan step = outline.line[after(i, outline.line.size())] - outline.line[i];
    if (length(step) > 0) {
      steps.push_back({outline.line[i], step, lap_m});
      lap_m += length(step);
    }
  }
  std::size_t driven_once = 0;
  for (std::size_t i = 0; i < samples && driven_once <= most_driven_once; ++i) {
    const LineStep& here = steps[i * steps.size() / samples];
    driven_once += is_driven_again(outline, steps, lap_m, here) ? 0 : 1;
  }
  return driven_once <= most_driven_once;
}

}  // namespace chicane
