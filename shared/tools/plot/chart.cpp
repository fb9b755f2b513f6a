#include "shared/tools/plot/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "shared/tools/plot/axis.hpp"
#include "shared/tools/plot/svg.hpp"
#include "shared/tools/plot/thinning.hpp"

namespace chicane {
namespace {

// The layout, in pixels.
constexpr double page_width = 800;
constexpr double left_edge = 84;
constexpr double right_edge = page_width - 28;
constexpr double title_baseline = 30;
constexpr double legend_row_height = 20;
constexpr double panel_gap = 22;
constexpr double foot_height = 58;

/// Told apart with the common kinds of colour blindness too.
constexpr std::array<std::string_view, 8> palette{"#0b6fb8", "#e06a00", "#0a8f68", "#b5488f",
                                                  "#4d4d4d", "#4fb0e0", "#b89400", "#6a4bc4"};
constexpr Stroke grid_line{"#e4e7eb"};
constexpr Stroke frame_line{"#9aa5b1"};
constexpr Stroke limit_line{"#c62828", 1.2, "6 4"};
constexpr double dot_radius = 3;

/// The first series of each name, in the order in which they appear.
using Legend = std::vector<const Series*>;

Legend legend_of(const Chart& chart) {
  Legend legend;
  for (const Panel& panel : chart.panels) {
    for (const Series& series : panel.series) {
      if (!series.name.empty() && std::ranges::count(legend, series.name, &Series::name) == 0) {
        legend.push_back(&series);
      }
    }
  }
  return legend;
}

/// A series without a name takes the colour that follows those of the legend.
Stroke stroke_of(const Series& series, const Legend& legend) {
  const auto place = std::ranges::find(legend, series.name, &Series::name) - legend.begin();
  return {palette[place % palette.size()], 1.8, series.style == SeriesStyle::dashed ? "7 4" : ""};
}

constexpr double key_width = 24;

/// Where each entry of the legend starts. They wrap into rows.
std::vector<Pixel> place_legend(const Legend& legend) {
  std::vector<Pixel> places;
  Pixel next{left_edge, title_baseline + legend_row_height};
  for (const Series* series : legend) {
    const double width = key_width + 6 + text_width(series->name, {});
    if (next.x > left_edge && next.x + width > right_edge) {
      next = {left_edge, next.y + legend_row_height};
    }
    places.push_back(next);
    next.x += width + 16;
  }
  return places;
}

void draw_legend(Svg& svg, const Legend& legend, const std::vector<Pixel>& places) {
  for (std::size_t i = 0; i < legend.size(); ++i) {
    const Stroke stroke = stroke_of(*legend[i], legend);
    if (legend[i]->style == SeriesStyle::dots) {
      svg.dot(places[i] + Pixel{key_width / 2, 0}, dot_radius, stroke.colour);
    } else {
      svg.line(places[i], places[i] + Pixel{key_width, 0}, stroke);
    }
    svg.text(places[i] + Pixel{key_width + 6, 4}, legend[i]->name, {});
  }
}

Extent x_extent_of(const Chart& chart) {
  Extent extent{.logarithmic = chart.log_x};
  for (const Panel& panel : chart.panels) {
    for (const Series& series : panel.series) {
      for (const ChartPoint& point : series.points) {
        extent.include(point.x);
      }
    }
  }
  return extent;
}

Extent y_extent_of(const Panel& panel) {
  Extent extent{.logarithmic = panel.log_y};
  for (const Series& series : panel.series) {
    for (const ChartPoint& point : series.points) {
      extent.include(point.y);
    }
  }
  for (const Limit& limit : panel.limits) {
    extent.include(limit.y);
  }
  return extent;
}

/// A panel's place on the page.
struct Frame {
  const Axis& x_axis;
  const Axis& y_axis;
  double top;
  double bottom;

  static double x_at(double share) { return lerp(left_edge, right_edge, share); }
  double y_at(double share) const { return lerp(bottom, top, share); }
};

void draw_grid(Svg& svg, const Frame& frame) {
  for (const AxisTick& tick : frame.x_axis.ticks()) {
    const double x = Frame::x_at(tick.share);
    svg.line({x, frame.top}, {x, frame.bottom}, grid_line);
  }
  for (const AxisTick& tick : frame.y_axis.ticks()) {
    const double y = frame.y_at(tick.share);
    svg.line({left_edge, y}, {right_edge, y}, grid_line);
    svg.text({left_edge - 8, y + 4}, tick.label, {11, Anchor::end, faint_ink});
  }
  svg.line({left_edge, frame.top}, {left_edge, frame.bottom}, frame_line);
  svg.line({left_edge, frame.bottom}, {right_edge, frame.bottom}, frame_line);
}

/// The unbroken runs of a series.
std::vector<std::vector<Pixel>> runs_of(const Series& series, const Frame& frame) {
  std::vector<std::vector<Pixel>> runs(1);
  for (const ChartPoint& point : series.points) {
    if (frame.x_axis.can_show(point.x) && frame.y_axis.can_show(point.y)) {
      runs.back().push_back(
          {Frame::x_at(frame.x_axis.share(point.x)), frame.y_at(frame.y_axis.share(point.y))});
    } else if (!runs.back().empty()) {
      runs.emplace_back();
    }
  }
  return runs;
}

void draw_series(Svg& svg, const Series& series, const Frame& frame, const Stroke& stroke) {
  std::set<std::pair<long, long>> dotted;
  for (const std::vector<Pixel>& run : runs_of(series, frame)) {
    if (series.style != SeriesStyle::dots && run.size() > 1) {
      svg.polyline(thinned(run), stroke);
      continue;
    }
    for (const Pixel& at : run) {
      if (dotted.emplace(std::lround(at.x / dot_radius), std::lround(at.y / dot_radius)).second) {
        svg.dot(at, dot_radius, stroke.colour);
      }
    }
  }
}

/// Labels take turns at the right and the left, so that those of two close limits stay apart.
void draw_limits(Svg& svg, const Panel& panel, const Frame& frame) {
  bool at_right = true;
  for (const Limit& limit : panel.limits) {
    if (frame.y_axis.can_show(limit.y)) {
      const double y = frame.y_at(frame.y_axis.share(limit.y));
      svg.line({left_edge, y}, {right_edge, y}, limit_line);
      svg.text({at_right ? right_edge - 4 : left_edge + 6, y - 5}, limit.name,
               {11, at_right ? Anchor::end : Anchor::start, limit_line.colour});
      at_right = !at_right;
    }
  }
}

void draw_panel(Svg& svg, const Panel& panel, const Frame& frame, const Legend& legend) {
  draw_grid(svg, frame);
  svg.text({22, frame.y_at(0.5)}, panel.y_label, {.anchor = Anchor::middle, .upwards = true});
  draw_limits(svg, panel, frame);
  for (const Series& series : panel.series) {
    draw_series(svg, series, frame, stroke_of(series, legend));
  }
}

}  // namespace

std::string draw_chart(const Chart& chart) {
  const Legend legend = legend_of(chart);
  const std::vector<Pixel> legend_places = place_legend(legend);
  const bool stacked = chart.panels.size() > 1;
  const double panel_height = stacked ? 180 : 340;
  double bottom = legend_places.empty() ? title_baseline : legend_places.back().y;
  const double panels_height =
      static_cast<double>(chart.panels.size()) * (panel_gap + panel_height);

  Svg svg({page_width, bottom + panels_height + foot_height}, chart.title);
  Font title_font{.size = 16, .bold = true};
  title_font.size *=
      min((right_edge - left_edge) / max(text_width(chart.title, title_font), 1.0), 1.0);
  svg.text({left_edge, title_baseline}, chart.title, title_font);
  draw_legend(svg, legend, legend_places);

  const Axis x_axis(x_extent_of(chart), 0, 10);
  for (const Panel& panel : chart.panels) {
    const Axis y_axis(y_extent_of(panel), 0.06, stacked ? 6 : 9);
    bottom += panel_gap + panel_height;
    draw_panel(svg, panel, {x_axis, y_axis, bottom - panel_height, bottom}, legend);
  }
  for (const AxisTick& tick : x_axis.ticks()) {
    svg.text({Frame::x_at(tick.share), bottom + 18}, tick.label, {11, Anchor::middle, faint_ink});
  }
  svg.text({Frame::x_at(0.5), bottom + 42}, chart.x_label, {.anchor = Anchor::middle});
  return svg.file();
}

}  // namespace chicane
