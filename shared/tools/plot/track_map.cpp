#include "shared/tools/plot/track_map.hpp"

#include <array>
#include <vector>

#include "shared/physics/track/pit_lane.hpp"
#include "shared/tools/plot/axis.hpp"
#include "shared/tools/plot/svg.hpp"
#include "shared/tools/plot/thinning.hpp"

namespace chicane {
namespace {

// The layout, in pixels.
constexpr double map_width = 1000;
constexpr double margin = 70;
constexpr double head_height = 100;
constexpr double most_map_height = 860;
constexpr double legend_height = 80;
constexpr double heights_height = 130;

// By surface. Run-off is paler, so that the road stands out from run-off of its own kind.
constexpr std::array<std::string_view, surface_count> road_colours{"#3e4550", "#d93030", "#96703c",
                                                                   "#4f9a48", "#6fb7dc"};
constexpr std::array<std::string_view, surface_count> run_off_colours{
    "#d3d8de", "#f3c4c4", "#ecdcae", "#cfe8c4", "#dff1fa"};
constexpr Stroke barrier_line{"#7b8794", 0.8};
constexpr std::string_view accent = "#0b6fb8";
constexpr std::string_view pit_colour = "#e8830c";

enum class Edge { road, kerb, barrier };
constexpr std::array<double, 2> sides{1, -1};  // Left and right.

Pixel edge_m(const CrossSection& section, Edge edge, double side) {
  const SectionSide& half = side > 0 ? section.left : section.right;
  const std::array<float, 3> offsets_m{half.road_m, half.kerb_m, half.barrier_m};
  return plan(place_on(section, static_cast<float>(side) * offsets_m[static_cast<int>(edge)]));
}

/// The track as it lies on the page.
class Map {
 public:
  explicit Map(const Track& track) : track_(&track) {
    for (std::uint32_t i = 0; i <= track.segment_count(); ++i) {
      sections_.push_back(section_at(track, track.segment(i % track.segment_count()).station_m));
      for (const double side : sides) {
        const Pixel place_m = edge_m(sections_.back(), Edge::barrier, side);
        east_m_.include(place_m.x);
        north_m_.include(place_m.y);
      }
    }
    px_per_m_ = min((map_width - 2 * margin) / (east_m_.high - east_m_.low),
                    most_map_height / (north_m_.high - north_m_.low));
  }

  const Track& track() const { return *track_; }
  double px_per_m() const { return px_per_m_; }
  double bottom() const { return head_height + (north_m_.high - north_m_.low) * px_per_m_; }

  Pixel at(const CrossSection& section, Edge edge, double side) const {
    return at(edge_m(section, edge, side));
  }
  Pixel at(const Pixel& place_m) const {
    return {map_width / 2 + (place_m.x - (east_m_.low + east_m_.high) / 2) * px_per_m_,
            head_height + (north_m_.high - place_m.y) * px_per_m_};
  }

  /// From one node to another, both included.
  std::vector<Pixel> line(std::size_t from, std::size_t to, Edge edge, double side) const {
    std::vector<Pixel> points;
    for (std::size_t i = from; i <= to; ++i) {
      points.push_back(at(sections_[i], edge, side));
    }
    return thinned(points);
  }

 private:
  const Track* track_;
  std::vector<CrossSection> sections_;  // One for each node, and the first again.
  Extent east_m_;
  Extent north_m_;
  double px_per_m_ = 1;
};

void fill_between(Svg& svg, std::vector<Pixel> one, const std::vector<Pixel>& other,
                  std::string_view colour) {
  one.insert(one.end(), other.rbegin(), other.rend());
  svg.polygon(one, colour);
}

/// Calls `draw(from, to, kind)` for each run of nodes that are of one kind. A run is kept too short
/// to cross itself, which would leave a hole in its shape.
template <class KindOf, class Draw>
void for_each_run(const Track& track, KindOf kind_of, Draw draw) {
  constexpr std::size_t longest_run = 100;
  const std::uint32_t count = track.segment_count();
  for (std::uint32_t from = 0, to = 1; to <= count; ++to) {
    if (to == count || to - from == longest_run || kind_of(to) != kind_of(from)) {
      draw(from, to, static_cast<std::size_t>(kind_of(from)));
      from = to;
    }
  }
}

void draw_ground(Svg& svg, const Map& map) {
  const Track& track = map.track();
  const auto kerb_m = [&](std::uint32_t node, double side) {
    return side > 0 ? track.segment(node).left_kerb_m : track.segment(node).right_kerb_m;
  };
  for (const double side : sides) {
    for_each_run(
        track, [&](std::uint32_t node) { return run_off_at(track, node, side > 0); },
        [&](std::size_t from, std::size_t to, std::size_t surface) {
          fill_between(svg, map.line(from, to, Edge::road, side),
                       map.line(from, to, Edge::barrier, side), run_off_colours[surface]);
        });
    svg.polyline(map.line(0, track.segment_count(), Edge::barrier, side), barrier_line);
  }
  for_each_run(
      track, [&](std::uint32_t node) { return track.spec().nodes[node].surface; },
      [&](std::size_t from, std::size_t to, std::size_t surface) {
        fill_between(svg, map.line(from, to, Edge::road, 1), map.line(from, to, Edge::road, -1),
                     road_colours[surface]);
      });
  // A kerb drawn to scale would be under a pixel wide.
  const Stroke kerb_line{road_colours[static_cast<std::size_t>(Surface::kerb)],
                         max(map.px_per_m(), 1.3)};
  for (const double side : sides) {
    for_each_run(
        track, [&](std::uint32_t node) { return kerb_m(node, side) > 0; },
        [&](std::size_t from, std::size_t to, std::size_t has_kerb) {
          if (has_kerb != 0) {
            svg.polyline(map.line(from, to, Edge::kerb, side), kerb_line);
          }
        });
  }
}

/// The way through it, and its wall.
void draw_pit_lane(Svg& svg, const Map& map, const PitLane& lane) {
  constexpr int steps = 200;
  const Track& track = map.track();
  const auto line = [&](float from_m, float to_m, auto offset_at) {
    std::vector<Pixel> points;
    for (int i = 0; i <= steps; ++i) {
      const float station_m = lerp(from_m, to_m, static_cast<float>(i) / steps);
      points.push_back(map.at(plan(place_on(section_at(track, station_m), offset_at(station_m)))));
    }
    return thinned(points);
  };
  svg.polyline(line(lane.entry_m, lane.exit_m,
                    [&](float station_m) { return pit_path_offset_m(track, station_m); }),
               {pit_colour, max(pit_fast_lane_width_m * map.px_per_m(), 2)});
  svg.polyline(
      line(lane.wall_from_m, lane.wall_to_m, [&](float /*station_m*/) { return lane.wall_m; }),
      {ink, max(pit_wall_thickness_m * map.px_per_m(), 0.6)});
}

/// The side that faces away from the infield.
double outer_side(const Track& track) {
  double twice_area_m2 = 0;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    twice_area_m2 += cross(track.segment(i).centre_m, track.segment(i).next_centre_m);
  }
  return twice_area_m2 > 0 ? -1 : 1;
}

void draw_stations(Svg& svg, const Map& map) {
  const Track& track = map.track();
  const double side = outer_side(track);
  const double step_m = round_step(track.length_m() / 15);
  for (int mark = 0; (mark + 0.3) * step_m < track.length_m(); ++mark) {
    const CrossSection section = section_at(track, static_cast<float>(mark * step_m));
    const Pixel forward{section.forward.x, -section.forward.y};
    const Pixel outward = left_of(forward) * -side;
    const Pixel foot = map.at(section, Edge::barrier, side);
    const std::string label = mark == 0 ? "start" : fmt::format("{:.0f}", mark * step_m);
    const Font font{11, Anchor::middle, mark == 0 ? accent : faint_ink, mark == 0};
    const double clearance = 13 + abs(outward.x) * (text_width(label, font) / 2 - 4);
    svg.text(foot + outward * clearance + Pixel{0, 4}, label, font);
    if (mark > 0) {
      svg.line(foot, foot + outward * 5.0, {faint_ink});
      continue;
    }
    const Pixel far = map.at(section, Edge::barrier, -side) - outward * 9.0;
    svg.line(foot + outward * 5.0, far, {accent, 2.5});
    svg.line(far, far + forward * 20.0, {accent, 2.5});
    const Pixel head = far + forward * 18.0;
    svg.polygon(std::array{head + outward * 5.0, head + forward * 11.0, head - outward * 5.0},
                accent);
  }
}

void draw_key(Svg& svg, const Map& map) {
  const double y = map.bottom() + legend_height - 24;
  const double bar_m = round_step(60 / map.px_per_m());
  const Pixel end{margin + bar_m * map.px_per_m(), y};
  svg.polyline(std::array{Pixel{margin, y - 5}, Pixel{margin, y}, end, end - Pixel{0, 5}},
               {ink, 1.2});
  svg.text(end + Pixel{8, 1}, fmt::format("{:g} m", bar_m), {});

  constexpr double entry_width = 84;
  for (std::size_t i = 0; i < surface_count; ++i) {
    const Pixel at{map_width - margin - static_cast<double>(surface_count - i) * entry_width,
                   y - 3};
    svg.line(at, at + Pixel{11, 0}, {road_colours[i], 11});
    svg.line(at + Pixel{11, 0}, at + Pixel{22, 0}, {run_off_colours[i], 11});
    svg.text(at + Pixel{28, 4}, surface_names[i], {11, Anchor::start, faint_ink});
  }
}

void draw_heights(Svg& svg, const Track& track, const Extent& heights_m, double top) {
  const double floor = top + heights_height - 40;
  const auto x_at = [](double share) { return lerp(margin, map_width - margin, share); };
  std::vector<Pixel> line;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    const TrackSegment& segment = track.segment(i);
    const double share = (segment.height_m - heights_m.low) / (heights_m.high - heights_m.low);
    line.push_back({x_at(segment.station_m / track.length_m()), lerp(floor - 4, top, share)});
  }
  line = thinned(line);
  fill_between(svg, line, {{x_at(0), floor}, {line.back().x, floor}}, "#e3eef8");
  svg.polyline(line, {accent, 1.5});

  const double origin_m = track.spec().origin_m.z;
  const Font font{11, Anchor::end, faint_ink};
  svg.text({margin - 8, top + 4}, fmt::format("{:.1f} m", heights_m.high + origin_m), font);
  svg.text({margin - 8, floor}, fmt::format("{:.1f} m", heights_m.low + origin_m), font);
  const Axis stations({.low = 0, .high = track.length_m()}, 0, 15);
  for (const AxisTick& tick : stations.ticks()) {
    svg.text({x_at(tick.share), floor + 16}, tick.label, {11, Anchor::middle, faint_ink});
  }
}

}  // namespace

std::string draw_track_map(const Track& track) {
  constexpr double level_within_m = 0.1;
  Extent heights_m;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    heights_m.include(track.segment(i).height_m);
  }
  const bool hilly = heights_m.high - heights_m.low > level_within_m;
  const Map map(track);
  const double foot = map.bottom() + legend_height;

  Svg svg({map_width, foot + (hilly ? heights_height : 0)}, track.spec().name);
  svg.text({margin, 36}, track.spec().name, {.size = 20, .bold = true});
  svg.text({margin, 56}, fmt::format("{:.0f} m; marks are metres from the start", track.length_m()),
           {.colour = faint_ink});
  draw_ground(svg, map);
  if (const std::optional<PitLane>& lane = track.pit_lane()) {
    draw_pit_lane(svg, map, *lane);
    svg.text({margin, 74}, "pit lane: " + describe(*lane), {.colour = pit_colour});
  }
  draw_stations(svg, map);
  draw_key(svg, map);
  if (hilly) {
    draw_heights(svg, track, heights_m, foot);
  }
  return svg.file();
}

}  // namespace chicane
