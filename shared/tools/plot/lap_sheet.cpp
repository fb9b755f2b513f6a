#include "shared/tools/plot/lap_sheet.hpp"

#include <algorithm>
#include <array>

#include "shared/tools/plot/axis.hpp"
#include "shared/tools/plot/svg.hpp"
#include "shared/tools/plot/thinning.hpp"

namespace chicane {
namespace {

// The layout, in pixels.
constexpr std::size_t sheet_columns = 3;
constexpr double cell_size = 330;
constexpr double cell_margin = 28;
constexpr double sheet_head = 50;

void draw_direction(Svg& svg, const std::vector<Pixel>& line) {
  std::size_t longest = 0;
  const auto step = [&](std::size_t i) { return line[i + 1] - line[i]; };
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    longest = length(step(i)) > length(step(longest)) ? i : longest;
  }
  if (line.size() > 1 && length(step(longest)) > 0) {
    const Pixel forward = normalised(step(longest)) * 6.0;
    const Pixel middle = line[longest] + step(longest) * 0.5;
    const Pixel back = middle - forward;
    svg.polygon(std::array{middle + forward, back + left_of(forward), back - left_of(forward)},
                "#0b6fb8");
  }
}

void draw_sketch(Svg& svg, const LapSketch& lap, Pixel corner) {
  Extent east_m;
  Extent north_m;
  for (const Vector2<double> place_m : lap.line_m) {
    east_m.include(place_m.x);
    north_m.include(place_m.y);
  }
  const double size_m = max(max(east_m.high - east_m.low, north_m.high - north_m.low), 1.0);
  const double px_per_m = (cell_size - 2 * cell_margin) / size_m;
  std::vector<Pixel> line;
  for (const Vector2<double> place_m : lap.line_m) {
    const Pixel from_middle_m{place_m.x - (east_m.low + east_m.high) / 2,
                              (north_m.low + north_m.high) / 2 - place_m.y};
    line.push_back(corner + Pixel{cell_size / 2, cell_size / 2} + from_middle_m * px_per_m);
  }
  line.push_back(line.front());
  line = thinned(line);
  svg.polyline(line, {ink, 1.6});
  draw_direction(svg, line);
  svg.text(corner + Pixel{cell_margin, 16}, lap.caption, {.size = 13, .bold = true});
}

}  // namespace

std::string draw_lap_sheet(std::string_view title, std::span<const LapSketch> laps) {
  const auto cells = [](std::size_t count) { return static_cast<double>(count) * cell_size; };
  const std::size_t rows = (laps.size() + sheet_columns - 1) / sheet_columns;
  Svg svg({cells(sheet_columns), sheet_head + cells(rows)}, title);
  svg.text({cell_margin, 32}, title, {.size = 20, .bold = true});
  for (std::size_t i = 0; i < laps.size(); ++i) {
    draw_sketch(svg, laps[i], {cells(i % sheet_columns), sheet_head + cells(i / sheet_columns)});
  }
  return svg.file();
}

}  // namespace chicane
