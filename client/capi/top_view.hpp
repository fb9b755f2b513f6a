// A picture of a local world from above, for which no display is needed.
#pragma once

#include <cstdint>

#include "client/capi/local_world.hpp"

namespace chicane {

/// A `chicane_view` that has been checked.
struct TopView {
  std::uint32_t learner = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  float span_m = 0;
};

/// Writes three bytes for each pixel, row by row from the top.
void draw_top_view(const LocalWorld& local, const TopView& view, std::uint8_t* pixels);

}  // namespace chicane
