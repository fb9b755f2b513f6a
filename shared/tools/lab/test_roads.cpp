#include "shared/tools/lab/test_roads.hpp"

#include <stdexcept>
#include <utility>

namespace chicane::lab {
namespace {

template <class Count>
Count steps(float value, float step) {
  return static_cast<Count>(value / step + flip_sign(0.5F, value));
}

TrackNode node_at(Vec2 place_m, const RoadSection& section) {
  const auto road = steps<std::uint16_t>(section.half_width_m, width_step_m);
  const auto kerb = steps<std::uint16_t>(section.kerb_m, width_step_m);
  const auto barrier =
      static_cast<std::uint16_t>(road + kerb + steps<int>(section.run_off_m, width_step_m));
  return {.x = steps<std::int32_t>(place_m.x, plan_step_m),
          .y = steps<std::int32_t>(place_m.y, plan_step_m),
          .z = steps<std::int32_t>(section.height_m, height_step_m),
          .bank = steps<std::int16_t>(section.bank, bank_step),
          .roughness = steps<std::uint8_t>(section.roughness_m, roughness_step_m),
          .surface = section.surface,
          .left = {road, kerb, barrier},
          .right = {road, kerb, barrier}};
}

}  // namespace

TrackRef stadium(const Stadium& size, const RoadShape& shape) {
  const int straight_nodes = steps<int>(size.straight_m, size.spacing_m);
  const int turn_nodes = steps<int>(pi * size.radius_m, size.spacing_m);
  const Vec2 middle_m{size.straight_m / 2, size.radius_m};
  TrackSpec spec{.name = "lab"};
  for (const bool first_half : {true, false}) {
    const auto add = [&](Vec2 place_m, float distance_m) {
      spec.nodes.push_back(node_at(first_half ? place_m : middle_m * 2 - place_m,
                                   shape(first_half ? distance_m : 0)));
    };
    for (int i = 0; i < straight_nodes; ++i) {
      const float distance_m =
          size.straight_m / static_cast<float>(straight_nodes) * static_cast<float>(i);
      add({distance_m, 0}, distance_m);
    }
    for (int i = 0; i < turn_nodes; ++i) {
      const float angle_rad = pi * static_cast<float>(i) / static_cast<float>(turn_nodes);
      add({size.straight_m + size.radius_m * sin(angle_rad), size.radius_m * (1 - cos(angle_rad))},
          0);
    }
  }
  Result<Track> track = Track::build(std::move(spec));
  if (!track) {
    throw std::logic_error(track.error().message);
  }
  return std::make_shared<const Track>(*std::move(track));
}

TrackRef uniform_stadium(const Stadium& size, const RoadSection& section) {
  return stadium(size, [&](float /*distance_m*/) { return section; });
}

TrackRef flat_pad(Surface surface) {
  return uniform_stadium({.straight_m = 15'000, .radius_m = 700, .spacing_m = 40},
                         {.surface = surface, .half_width_m = 500});
}

TrackRef slope_road(float rise, Surface surface) {
  return stadium({.straight_m = 500, .spacing_m = 10}, [=](float distance_m) {
    return RoadSection{.height_m = rise * max(200 - abs(distance_m - 250), 0), .surface = surface};
  });
}

TrackRef jump_road() {
  return stadium({}, [](float distance_m) {
    const float climb = square(saturate((distance_m - 170) / 30));
    return RoadSection{.height_m = 1.5F * min(climb, saturate((210 - distance_m) / 8))};
  });
}

}  // namespace chicane::lab
