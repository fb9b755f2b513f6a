#include "shared/formats/content/tracks/maps/circuits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shared/base/format.hpp"
#include "shared/formats/content/tracks/adjustments.hpp"
#include "shared/formats/content/tracks/maps/projection.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

std::size_t step_count(const LinePiece& piece) {
  return std::max(piece.from, piece.to) - std::min(piece.from, piece.to);
}

const GeoPoint& point_along(const MapData& map, const LinePiece& piece, std::size_t step) {
  return map.lines[piece.line]
      .points[piece.to > piece.from ? piece.from + step : piece.from - step];
}

std::vector<Plan> sketch_of(const MapData& map, const MapLap& lap) {
  constexpr std::size_t most_points = 400;
  if (lap.cut) {
    return project_line(lap.cut->points, lap.cut->points.front());
  }
  std::size_t steps = 0;
  for (const LinePiece& piece : lap.pieces) {
    steps += step_count(piece);
  }
  const std::size_t stride = steps / most_points + 1;
  std::vector<GeoPoint> points;
  std::size_t step = 0;
  for (const LinePiece& piece : lap.pieces) {
    for (; step < step_count(piece); step += stride) {
      points.push_back(point_along(map, piece, step));
    }
    step -= step_count(piece);
  }
  points.push_back(point_along(map, lap.pieces.back(), step_count(lap.pieces.back())));
  return project_line(points, points.front());
}

std::set<std::string_view> names_along(const MapData& map, const MapLap& lap) {
  std::set<std::string_view> names;
  for (const LinePiece& piece : lap.pieces) {
    names.insert(map.lines[piece.line].name);
  }
  names.erase("");
  return names;
}

/// Of the lines that make up more than half of a lap, as where each bears the circuit's name.
std::string prevailing_name(const MapData& map, const MapLap& lap) {
  std::map<std::string_view, double> lengths_m;
  for (const auto& [line, from, to] : lap.pieces) {
    const std::string& name = map.lines[line].name;
    lengths_m[name] += piece_length_m(map, {line, std::min(from, to), std::max(from, to)});
    if (!name.empty() && lengths_m[name] > lap.length_m / 2) {
      return name;
    }
  }
  return lap.name;
}

std::string_view id_of(const MapData& map, const MapLap& lap) {
  return lap.joined ? std::string_view() : map.lines[lap.pieces.front().line].id;
}

std::string list_laps(const MapData& map, const std::vector<MapLap>& laps) {
  constexpr std::size_t most_listed = 40;
  std::vector<std::string> entries;
  for (const MapLap& lap : laps) {
    const std::string_view name = lap.name.empty() ? id_of(map, lap) : lap.name;
    if (lap.offered) {
      // A name is given whole, since it may have to be typed.
      const std::string quoted = name.empty() ? "" : fmt::format("\"{}\" ", printable(name));
      entries.push_back(fmt::format("{} {}({:.0f} m)", lap.number, quoted, lap.length_m));
    }
  }
  return first_few(entries, most_listed);
}

/// `key` is in lower case. Without one, they are all that are offered.
std::vector<const MapLap*> matching_laps(const MapData& map, const std::vector<MapLap>& laps,
                                         const std::string& key) {
  std::vector<const MapLap*> matches;
  std::vector<const MapLap*> by_one_name;  // OpenStreetMap puts semicolons between several.
  for (const MapLap& lap : laps) {
    const std::string name = lower_case(lap.name);
    if (key.empty() ? lap.offered
                    : key == std::to_string(lap.number) || key == name ||
                          key == lower_case(id_of(map, lap))) {
      matches.push_back(&lap);
    } else if (fmt::format(";{};", name).find(fmt::format(";{};", key)) != std::string::npos) {
      by_one_name.push_back(&lap);
    }
  }
  // A line that is a whole lap wins its name from a relation.
  if (!key.empty() && std::ranges::count(matches, false, &MapLap::joined) == 1) {
    std::erase_if(matches, [](const MapLap* lap) { return lap->joined; });
  }
  return matches.empty() ? by_one_name : matches;
}

/// A whole line of GeoJSON is taken as drawn, and that goes for its name too.
bool needs_number(const MapData& map, const std::vector<MapLap>& laps, const MapLap& lap) {
  const auto is_rival = [&](const MapLap& other) {
    return other.offered && other.number != lap.number &&
           (lap.name.empty() || other.name == lap.name);
  };
  return (lap.joined || !map.lines[lap.pieces.front().line].taken_as_drawn) &&
         std::ranges::any_of(laps, is_rival);
}

bool may_be_edges(const MapData& map, const std::vector<MapLap>& laps) {
  constexpr double least_difference_m = 6 * min_road_width_m;  // It is 2 pi times the width.
  constexpr double most_difference_share = 0.25;
  if (map.lines.size() != 2 || laps.size() != 2 || laps[0].joined || laps[1].joined) {
    return false;
  }
  const double difference_m = abs(laps[0].length_m - laps[1].length_m);
  return difference_m > least_difference_m &&
         difference_m < most_difference_share * laps[0].length_m;
}

/// The lap of the first line whose name has that word.
std::optional<MapLap> find_edge(const MapData& map, std::string_view side) {
  const auto edge = std::ranges::find_if(
      map.lines, [&](const MapLine& line) { return name_before(line.name, side) != line.name; });
  if (edge == map.lines.end()) {
    return std::nullopt;
  }
  ImportLog unused;
  const Result<MapLap> lap = choose_lap(map, std::to_string(edge - map.lines.begin() + 1), unused);
  return lap ? std::optional(*lap) : std::nullopt;
}

}  // namespace

std::optional<NamedEdges> find_named_edges(const MapData& map) {
  if (map.lines.size() != 2) {
    return std::nullopt;
  }
  const std::optional<MapLap> left = find_edge(map, "left");
  const std::optional<MapLap> right = find_edge(map, "right");
  if (!left || !right || left->number == right->number) {
    return std::nullopt;
  }
  return NamedEdges{*left, *right};
}

Result<std::vector<Circuit>> describe_circuits(const MapData& map, double scale, ImportLog& log) {
  if (const std::optional<NamedEdges> edges = find_named_edges(map)) {
    const auto& [left, right] = *edges;
    return std::vector<Circuit>{
        {.number = 0,
         .name = printable(fmt::format("the road between {} and {}", left.name, right.name)),
         .length_m = (left.length_m + right.length_m) / 2 * scale,
         .sketch = sketch_of(map, left)}};
  }
  Result<std::vector<MapLap>> laps = find_map_laps(map, log);
  CHICANE_TRY(laps);
  std::erase_if(*laps, [](const MapLap& lap) { return !lap.offered; });
  std::map<std::string_view, std::size_t> uses;
  for (const MapLap& lap : *laps) {
    for (const std::string_view name : names_along(map, lap)) {
      ++uses[name];
    }
  }
  std::vector<Circuit> circuits;
  for (const MapLap& lap : *laps) {
    circuits.push_back({.number = lap.number,
                        .name = printable(lap.name),
                        .length_m = lap.length_m * scale,
                        .sketch = sketch_of(map, lap)});
    for (const std::string_view name : names_along(map, lap)) {
      if (lap.joined && uses[name] < laps->size() && circuits.back().via.size() < max_via_names) {
        circuits.back().via.push_back(printable(name));
      }
    }
  }
  return circuits;
}

Result<MapLap> choose_lap(const MapData& map, const std::string& wanted, ImportLog& log) {
  const Result<std::vector<MapLap>> laps = find_map_laps(map, log);
  CHICANE_TRY(laps);
  const std::string key = lower_case(wanted);
  const std::vector<const MapLap*> matches = matching_laps(map, *laps, key);
  if (matches.size() == 1) {
    MapLap lap = *matches.front();
    lap.name = lap.joined && key.empty() ? prevailing_name(map, lap) : lap.name;
    lap.needs_number = needs_number(map, *laps, lap);
    return lap;
  }
  const std::string cause = matches.empty() ? "no circuit is called " + excerpt(wanted)
                                            : fmt::format("there are {} circuits", matches.size());
  return fail(
      "{}; pick one by number or name, with --circuit or the key `circuit`: {}. To see them, run "
      "chicane track on the file with --list --svg laps.svg{}",
      cause, list_laps(map, *laps),
      key.empty() && may_be_edges(map, *laps)
          ? R"(. If they are the edges of one road, put "left" and "right" in their names)"
          : "");
}

std::vector<LapPoint> points_of(const MapData& map, const MapLap& lap) {
  std::vector<LapPoint> points;
  if (!lap.joined) {
    const MapLine& line = map.lines[lap.pieces.front().line];
    for (const GeoPoint& point : lap.cut ? lap.cut->points : line.points) {
      points.push_back({point, &line});
    }
  } else {
    for (const LinePiece& piece : lap.pieces) {
      for (std::size_t step = 0; step < step_count(piece); ++step) {
        points.push_back({point_along(map, piece, step), &map.lines[piece.line]});
      }
    }
    const auto order = [](const LapPoint& at) { return std::pair(at.point.x, at.point.y); };
    std::ranges::rotate(points, std::ranges::min_element(points, {}, order));
    points.push_back(points.front());
  }
  if (!std::ranges::all_of(points, [](const LapPoint& at) { return at.line->has_heights; })) {
    for (LapPoint& at : points) {
      at.point.z = 0;
    }
  }
  return points;
}

}  // namespace chicane
