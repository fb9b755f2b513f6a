// Fills convex shapes into a picture, with smooth edges.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/physics/math/vector.hpp"

namespace chicane {

using Colour = std::array<std::uint8_t, 3>;  // Red, green and blue.

/// In pixels from the top left, in order round the shape.
using Corners = std::array<Vec2, 4>;

/// It keeps two by two samples for each pixel. Shapes that share an edge then leave no seam, as
/// they would if each were blended by its coverage.
class Canvas {
 public:
  Canvas(std::uint32_t width, std::uint32_t height, Colour background);

  /// The shape may reach beyond the picture.
  void fill(const Corners& corners, Colour colour);

  /// Writes three bytes for each pixel, row by row from the top.
  void write(std::uint8_t* pixels) const;

 private:
  std::size_t columns_;  // Of samples.
  std::size_t rows_;
  std::vector<std::uint32_t> samples_;
};

}  // namespace chicane
