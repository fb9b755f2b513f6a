#include <algorithm>
#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "shared/tools/plot/axis.hpp"
#include "shared/tools/plot/chart.hpp"
#include "shared/tools/plot/thinning.hpp"
#include "shared/tools/plot/track_map.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane {
namespace {

using test::Contains;

std::string labels(const Extent& extent, int most_ticks) {
  const Axis axis(extent, 0, most_ticks);
  std::string text;
  for (const AxisTick& tick : axis.ticks()) {
    text += tick.label + " ";
  }
  return text;
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

std::string chart_of(const Series& series) {
  return draw_chart({"Launch", "time (s)", {{"speed (m/s)", {series}}}});
}

TEST_CASE("an axis is marked with round numbers") {
  CHECK(labels({.low = 0, .high = 97}, 5) == "0 20 40 60 80 ");
  CHECK(labels({.low = -0.31, .high = 0.3}, 4) == "-0.2 0 0.2 ");
  CHECK(labels({.low = 1000.1, .high = 1000.2}, 3) == "1000.10 1000.15 1000.20 ");
  CHECK(labels({.low = 0, .high = 3e-7}, 4) == "0 1e-07 2e-07 3e-07 ");
  CHECK(labels({.logarithmic = true, .low = 0.001, .high = 10}, 6) == "0.001 0.01 0.1 1 10 ");
  CHECK(labels({.logarithmic = true, .low = 10, .high = 200}, 9) == "10 20 50 100 200 ");
}

TEST_CASE("a chart shows its title, labels, legend and limits") {
  const Series with{"with ABS", {{0, 30}, {3, 0}}};
  const Series without{"without", {{0, 30}, {4, 0}}, SeriesStyle::dashed};
  const std::string svg =
      draw_chart({"Braking",
                  "time (s)",
                  {{"speed (m/s)", {with, without}, {{"walking", 2}}}, {"slip", {with}}}});
  for (const char* words : {"Braking", "time (s)", "speed (m/s)", "slip", "without", "walking"}) {
    CHECK(svg == Contains(fmt::format(">{}</text>", words)));
  }
  CHECK(occurrences(svg, ">with ABS<") == 1);
  CHECK(occurrences(svg, "stroke-dasharray") == 3);
  CHECK(svg.ends_with("</svg>\n"));
}

TEST_CASE("a name stays text") {
  const std::string svg = chart_of({"<script>&\x01\xff\xef\xbf\xbf", {{0, 0}, {1, 1}}});
  CHECK(svg == Contains(">&#60;script&#62;&#38;\\x01\\xff\xef\xbf\xbd</text>"));
}

TEST_CASE("empty, level and infinite data still give a picture") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  for (const std::vector<ChartPoint>& points :
       std::vector<std::vector<ChartPoint>>{{},
                                            {{1, 0}},
                                            {{0, 5}, {1, 5}},
                                            {{0, 1e308}, {1, -1e308}},
                                            {{0, 1e-320}, {1, 0}},
                                            {{0, std::nan("")}, {infinity, 1}}}) {
    for (const bool logarithmic : {false, true}) {
      const std::string svg =
          draw_chart({"", "", {{"", {{"", points}}, {}, logarithmic}}, logarithmic});
      CHECK(occurrences(svg, "nan") + occurrences(svg, "inf") == 0);
      CHECK(occurrences(svg, "<text") > 6);
    }
  }
}

TEST_CASE("a value that is not finite leaves a gap") {
  const std::string whole = chart_of({"", {{0, 0}, {1, 1}, {2, 1}, {3, 1}, {4, 0}}});
  const std::string broken = chart_of({"", {{0, 0}, {1, 1}, {2, std::nan("")}, {3, 1}, {4, 0}}});
  CHECK(occurrences(broken, "<polyline") == occurrences(whole, "<polyline") + 1);
}

TEST_CASE("a long noisy series makes a small file") {
  Random random(1);
  Series series;
  for (int tick = 0; tick < 200'000; ++tick) {
    series.points.push_back({tick / 240.0, random.between(0, 1)});
  }
  CHECK(chart_of(series).size() < 50'000);
}

TEST_CASE("thinning keeps the ends and a spike of one sample") {
  std::vector<Pixel> line(10'000);
  for (std::size_t i = 0; i < line.size(); ++i) {
    line[i] = {static_cast<double>(i) / 20, i == 4321 ? 90.0 : 10.0};
  }
  const std::vector<Pixel> thin = thinned(line);
  CHECK(thin.size() < 40);
  CHECK(thin.front().x == line.front().x);
  CHECK(thin.back().x == line.back().x);
  CHECK(std::ranges::max(thin, {}, &Pixel::y).y == 90);
}

TEST_CASE("a map shows the name as text, the start and the stations") {
  const auto track = test::track_from_text(
      "name = 'Tom & <b>'\nsections = [{ left_deg = 360, radius_m = 200 }]", "ring.toml");
  REQUIRE(track);
  const std::string svg = draw_track_map(**track);
  for (const char* words : {"Tom &#38; &#60;b&#62;", "start", "100", "1200"}) {
    CHECK(svg == Contains(fmt::format(">{}</text>", words)));
  }
  CHECK(svg.size() < 50'000);
}

}  // namespace
}  // namespace chicane
