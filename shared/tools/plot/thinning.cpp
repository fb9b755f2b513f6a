#include "shared/tools/plot/thinning.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace chicane {
namespace {

constexpr double unseen_px = 0.15;

/// Keeps the first, the highest, the lowest and the last of each run within one column of pixels.
std::vector<Pixel> by_columns(std::span<const Pixel> line) {
  std::vector<Pixel> kept;
  for (auto first = line.begin(); first != line.end();) {
    const auto end = std::find_if(first + 1, line.end(), [&](const Pixel& point) {
      return std::floor(point.x) != std::floor(first->x);
    });
    const auto [top, bottom] = std::ranges::minmax_element(first, end, {}, &Pixel::y);
    const std::array picks{first, std::min(top, bottom), std::max(top, bottom), end - 1};
    for (std::size_t i = 0; i < picks.size(); ++i) {
      if (i == 0 || picks[i] != picks[i - 1]) {
        kept.push_back(*picks[i]);
      }
    }
    first = end;
  }
  return kept;
}

bool is_straight(std::span<const Pixel> run) {
  const Pixel chord = run.back() - run.front();
  return std::ranges::all_of(run, [&](const Pixel& point) {
    const Pixel aside = point - run.front();
    const double share = saturate(dot(aside, chord) / max(dot(chord, chord), 1e-12));
    return length(aside - chord * share) < unseen_px;
  });
}

}  // namespace

std::vector<Pixel> thinned(std::span<const Pixel> line) {
  constexpr std::size_t longest_run = 64;
  const std::vector<Pixel> points = by_columns(line);
  std::vector<Pixel> kept;
  std::size_t anchor = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i == 0 || i + 1 == points.size() || i - anchor == longest_run ||
        !is_straight(std::span(points).subspan(anchor, i + 2 - anchor))) {
      kept.push_back(points[i]);
      anchor = i;
    }
  }
  return kept;
}

}  // namespace chicane
