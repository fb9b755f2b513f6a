#include "shared/formats/content/tracks/maps/circuits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shared/base/format.hpp"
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
      entries.push_back(fmt::format("{} {}({:.0f} m)", lap.number,
                                    name.empty() ? "" : excerpt(name) + " ", lap.length_m));
    }
  }
  return first_few(entries, most_listed);
}

}  // namespace

Result<std::vector<Circuit>> describe_circuits(const MapData& map, double scale, ImportLog& log) {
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
  std::vector<const MapLap*> matches;
  for (const MapLap& lap : *laps) {
    if (key.empty() ? lap.offered
                    : key == std::to_string(lap.number) || key == lower_case(lap.name) ||
                          key == lower_case(id_of(map, lap))) {
      matches.push_back(&lap);
    }
  }
  // A line that is a whole lap wins its name from a relation.
  if (!key.empty() && std::ranges::count(matches, false, &MapLap::joined) == 1) {
    std::erase_if(matches, [](const MapLap* lap) { return lap->joined; });
  }
  if (matches.size() == 1) {
    MapLap lap = *matches.front();
    lap.name = lap.joined && key.empty() ? prevailing_name(map, lap) : lap.name;
    return lap;
  }
  const std::string cause = matches.empty() ? "no circuit is called " + excerpt(wanted)
                                            : fmt::format("there are {} circuits", matches.size());
  return fail(
      "{}; pick one by number or name, with --circuit or the key `circuit`: {}. To see them, run "
      "chicane track on the file with --list --svg laps.svg",
      cause, list_laps(map, *laps));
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
