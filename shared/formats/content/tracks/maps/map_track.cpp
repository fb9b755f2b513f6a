#include "shared/formats/content/tracks/maps/map_track.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "shared/base/utf8.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/content/tracks/adjustments.hpp"
#include "shared/formats/content/tracks/maps/circuits.hpp"
#include "shared/formats/content/tracks/maps/edges.hpp"
#include "shared/formats/content/tracks/maps/projection.hpp"
#include "shared/formats/content/tracks/maps/start_line.hpp"
#include "shared/formats/content/tracks/survey.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

void describe_lap(const MapData& map, const MapLap& lap, ImportLog& log) {
  if (lap.cut) {
    log.notes.insert(log.notes.end(), lap.cut->notes.begin(), lap.cut->notes.end());
    log.warnings.insert(log.warnings.end(), lap.cut->warnings.begin(), lap.cut->warnings.end());
  } else if (lap.joined) {
    log.notes.push_back(fmt::format("the lap was joined from {} pieces", lap.pieces.size()));
  }
  if (!lap.one_way) {
    log.notes.emplace_back(
        "no piece is one-way, so the race runs as most of the lap was drawn; --track-reverse "
        "turns it round");
  }
  if (map.lines[lap.pieces.front().line].has_holes) {
    log.warnings.emplace_back("the polygon has holes; its outer ring is taken for the centre line");
  }
}

std::string numbered_name(std::string_view name, const MapLap& lap) {
  const std::string number = fmt::format(" (circuit {})", lap.number);
  return std::string(clipped(name, max_track_name_bytes - number.size())) + number;
}

void warn_of_unread_widths(const std::set<std::string_view>& tags, ImportLog& log) {
  constexpr std::size_t most_listed = 4;
  std::vector<std::string> values;
  std::ranges::transform(tags, std::back_inserter(values), excerpt);
  if (!values.empty()) {
    log.warnings.push_back(fmt::format(
        "widths that are not understood: {}; expected {} to {} m, such as 12, 12.5 m or 40'6\"",
        first_few(values, most_listed), min_road_width_m, max_road_width_m));
  }
}

Result<Outline> outline_of_lap(const MapData& map, const MapLap& lap, const TrackOptions& options,
                               ImportLog& log) {
  const std::vector<LapPoint> along = points_of(map, lap);
  const GeoPoint origin = along.front().point;
  const double usual_m = options.width_m.value_or(default_road_width_m);
  std::vector<SurveyPoint> points;
  std::size_t without_width = 0;
  std::set<std::string_view> unread_widths;
  for (const auto& [point, line] : along) {
    const bool heeds_width = !options.replace_widths && (lap.joined || !line->taken_as_drawn);
    const bool has_width = heeds_width && line->width_m;
    if (heeds_width && !has_width && !line->width_tag.empty()) {
      unread_widths.insert(line->width_tag);
    }
    const double width_m = has_width ? *line->width_m * options.scale : usual_m;
    without_width += has_width ? 0 : 1;
    points.push_back({project(point, origin) * options.scale, width_m / 2, width_m / 2});
  }
  warn_of_unread_widths(unread_widths, log);
  if (without_width == 0) {
    warn_of_unused_width(options, log);
  } else if (!options.replace_widths) {
    const bool has_tag =
        !unread_widths.empty() || (!lap.joined && !along.front().line->width_tag.empty());
    log.notes.push_back(fmt::format(
        "{} no width{}, so the road is {} m wide{}; --track-width-m sets that",
        without_width == points.size() ? "the line gives" : "some pieces give",
        has_tag ? " that is used" : "", usual_m, without_width == points.size() ? "" : " there"));
  }
  const auto name_of = [&](std::size_t i) {
    return lap.joined || lap.cut ? "at " + describe_point(along[i].point) : point_name(i);
  };
  Result<Outline> outline = outline_of_survey(points, name_of, log);
  if (outline) {
    outline->name =
        lap.needs_number ? numbered_name(lap.name.empty() ? map.name : lap.name, lap) : lap.name;
    place_start_line(*outline, map, lap, origin, options.scale, log);
  }
  return outline;
}

struct MapEdge {
  const MapData& map;
  const MapLap& lap;
};

Result<Outline> outline_of_edges(const MapEdge& left, const MapEdge& right,
                                 const TrackOptions& options, ImportLog& log) {
  const std::vector<LapPoint> lefts = points_of(left.map, left.lap);
  const std::vector<LapPoint> rights = points_of(right.map, right.lap);
  const GeoPoint origin = lefts.front().point;
  const bool has_heights = lefts.front().line->has_heights && rights.front().line->has_heights;
  if (lefts.front().line->has_heights != rights.front().line->has_heights) {
    log.warnings.emplace_back("only one edge has heights, so they are left out");
  }
  const auto in_metres = [&](const std::vector<LapPoint>& edge) {
    std::vector<Position> places_m;
    places_m.reserve(edge.size());
    for (const auto& [point, line] : edge) {
      places_m.push_back(project({point.x, point.y, has_heights ? point.z : 0}, origin) *
                         options.scale);
    }
    return places_m;
  };
  warn_of_unused_width(options, log);
  Result<Outline> outline = outline_between_edges(in_metres(lefts), in_metres(rights), log);
  if (outline) {
    outline->name = name_before(left.lap.name, "left");
    if (left.lap.needs_number) {
      outline->name = numbered_name(
          outline->name.empty() ? name_before(left.map.name, "left") : outline->name, left.lap);
    }
    place_start_line(*outline, left.map, left.lap, origin, options.scale, log);
  }
  return outline;
}

}  // namespace

Result<Outline> outline_of_map(const MapData& map, const TrackOptions& options, ImportLog& log) {
  if (const auto edges = options.circuit.empty() ? find_named_edges(map) : std::nullopt) {
    log.notes.emplace_back("the two lines were taken for the edges, as their names say");
    return outline_of_edges({map, edges->left}, {map, edges->right}, options, log);
  }
  const Result<MapLap> lap = choose_lap(map, options.circuit, log);
  CHICANE_TRY(lap);
  describe_lap(map, *lap, log);
  if (name_before(lap->name, "left") != lap->name) {
    log.notes.emplace_back(
        "the line was taken for the centre; if it is an edge, add --track-right");
  }
  return outline_of_lap(map, *lap, options, log);
}

Result<Outline> outline_between_maps(const MapData& left, const MapData& right,
                                     const TrackOptions& options, ImportLog& log) {
  const Result<MapLap> left_lap = choose_lap(left, options.circuit, log);
  CHICANE_TRY(left_lap);
  const Result<MapLap> right_lap = within(
      "the right edge", choose_lap(right, right.lines.size() > 1 ? options.circuit : "", log));
  CHICANE_TRY(right_lap);
  describe_lap(left, *left_lap, log);
  return outline_of_edges({left, *left_lap}, {right, *right_lap}, options, log);
}

}  // namespace chicane
