// Line charts as SVG: one or more panels, stacked over a shared horizontal axis.
#pragma once

#include <string>
#include <vector>

namespace chicane {

struct ChartPoint {
  double x = 0;
  double y = 0;
};

enum class SeriesStyle { line, dashed, dots };

/// Points are joined in their order, and one that is not finite leaves a gap. A long series is
/// thinned to what the picture can show, and keeps its peaks.
struct Series {
  std::string name;  // In the legend, unless it is empty.
  std::vector<ChartPoint> points;
  SeriesStyle style = SeriesStyle::line;
};

/// A labelled dashed line across a panel.
struct Limit {
  std::string name;
  double y = 0;
};

struct Panel {
  std::string y_label;  // With its unit: "speed (m/s)".
  std::vector<Series> series;
  std::vector<Limit> limits;
  bool log_y = false;
};

struct Chart {
  std::string title;
  std::string x_label;
  std::vector<Panel> panels;
  bool log_x = false;
};

/// A whole SVG file. Series of one name have one colour in every panel.
std::string draw_chart(const Chart& chart);

}  // namespace chicane
