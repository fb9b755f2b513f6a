// A small SVG writer. Coordinates are pixels, with y running down.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "shared/physics/math/vector.hpp"

namespace chicane {

using Pixel = Vector2<double>;

// Colours and dash patterns are the program's own, and are written as they are.
inline constexpr std::string_view ink = "#1f2933";
inline constexpr std::string_view faint_ink = "#616e7c";

struct Stroke {
  std::string_view colour = ink;
  double width = 1;
  std::string_view dashes;
};

enum class Anchor { start, middle, end };

struct Font {
  double size = 12;
  Anchor anchor = Anchor::start;
  std::string_view colour = ink;
  bool bold = false;
  bool upwards = false;
};

/// A picture on a white ground. Later shapes cover earlier ones.
class Svg {
 public:
  Svg(Pixel size, std::string_view title);

  void line(Pixel from, Pixel to, const Stroke& stroke);
  void polyline(std::span<const Pixel> points, const Stroke& stroke);
  void polygon(std::span<const Pixel> points, std::string_view colour);
  void dot(Pixel centre, double radius, std::string_view colour);
  /// `words` may be anyone's. `at` is on the baseline.
  void text(Pixel at, std::string_view words, const Font& font);

  std::string file() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

/// An estimate, since the viewer picks the typeface.
double text_width(std::string_view words, const Font& font);

/// The least of 1, 2 or 5 times a power of ten that is at least `size`, which is above 0.
double round_step(double size);

}  // namespace chicane
