#include "shared/tools/plot/svg.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

std::string escaped(std::string_view words) {
  std::string safe;
  for (const char letter : printable(words)) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += fmt::format("&#{};", int{letter});
    } else {
      safe += letter;
    }
    // The two characters that Unicode has and XML forbids become the replacement character.
    if (safe.ends_with("\xef\xbf\xbe") || safe.ends_with("\xef\xbf\xbf")) {
      safe.back() = '\xbd';
    }
  }
  return safe;
}

std::string point_list(std::span<const Pixel> points) {
  std::string list;
  for (const Pixel& point : points) {
    list += fmt::format("{}{:.1f},{:.1f}", list.empty() ? "" : " ", point.x, point.y);
  }
  return list;
}

}  // namespace

Svg::Svg(Pixel size, std::string_view title)
    : body_(
          fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                      R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif" )"
                      R"(stroke-linejoin="round">)"
                      "\n<title>{2}</title>\n"
                      R"(<rect width="100%" height="100%" fill="white"/>)"
                      "\n",
                      size.x, size.y, escaped(title))) {}

void Svg::line(Pixel from, Pixel to, const Stroke& stroke) {
  polyline(std::array{from, to}, stroke);
}

void Svg::polyline(std::span<const Pixel> points, const Stroke& stroke) {
  const std::string dashes =
      stroke.dashes.empty() ? "" : fmt::format(R"( stroke-dasharray="{}")", stroke.dashes);
  body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:.3g}"{}/>)",
                       point_list(points), stroke.colour, stroke.width, dashes);
  body_ += '\n';
}

void Svg::polygon(std::span<const Pixel> points, std::string_view colour) {
  // The thin outline hides the seam between two shapes that share an edge.
  body_ += fmt::format(R"(<polygon points="{0}" fill="{1}" stroke="{1}" stroke-width="0.7"/>)",
                       point_list(points), colour);
  body_ += '\n';
}

void Svg::dot(Pixel centre, double radius, std::string_view colour) {
  body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.3g}" fill="{}"/>)", centre.x,
                       centre.y, radius, colour);
  body_ += '\n';
}

void Svg::text(Pixel at, std::string_view words, const Font& font) {
  constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
  body_ += fmt::format(
      R"svg(<text transform="translate({:.1f} {:.1f}){}" font-size="{:.3g}" text-anchor="{}" )svg"
      R"(fill="{}"{}>{}</text>)",
      at.x, at.y, font.upwards ? " rotate(-90)" : "", font.size,
      anchors[static_cast<std::size_t>(font.anchor)], font.colour,
      font.bold ? R"( font-weight="bold")" : "", escaped(words));
  body_ += '\n';
}

double text_width(std::string_view words, const Font& font) {
  const auto starts_letter = [](unsigned char byte) { return std::countl_one(byte) != 1; };
  const auto letters = static_cast<double>(std::ranges::count_if(words, starts_letter));
  return letters * font.size * (font.bold ? 0.62 : 0.56);
}

double round_step(double size) {
  const double power = std::pow(10.0, std::floor(std::log10(size)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= size) {
      return factor * power;
    }
  }
  return 10 * power;
}

}  // namespace chicane
