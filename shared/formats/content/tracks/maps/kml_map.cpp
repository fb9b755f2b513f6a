#include <algorithm>

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/map_readers.hpp"
#include "shared/formats/content/tracks/maps/osm_tags.hpp"
#include "shared/formats/content/tracks/maps/xml_points.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// The numbers of a text, in groups that are parted by white space with no comma beside it.
struct NumberGroups {
  std::vector<double> numbers;
  std::vector<std::size_t> sizes;
};

Result<NumberGroups> read_number_groups(std::string_view text) {
  NumberGroups groups;
  for (bool after_comma = false; !text.empty();) {
    const std::string_view word = text.substr(0, text.find_first_of(", \t\n"));
    const std::optional<double> number = parse_number(word);
    if (!number) {
      return fail("the coordinates hold {}; expected longitude,latitude,height",
                  excerpt(word.empty() ? text : word));
    }
    CHICANE_TRY(check_map_size(0, groups.numbers.size() / 3));
    groups.numbers.push_back(*number);
    if (!after_comma) {
      groups.sizes.push_back(0);
    }
    ++groups.sizes.back();
    text = trimmed(text.substr(word.size()));
    after_comma = text.starts_with(',');
    text = trimmed(text.substr(after_comma ? 1 : 0));
  }
  return groups;
}

/// Some programs write commas throughout, or spaces throughout. Then the second point starts where
/// a number comes back near to the first.
std::vector<std::size_t> point_sizes(const NumberGroups& groups) {
  const auto is_point = [](std::size_t size) { return size == 2 || size == 3; };
  const std::vector<double>& numbers = groups.numbers;
  if (std::ranges::all_of(groups.sizes, is_point)) {
    return groups.sizes;
  }
  const auto repeats_after = [&](std::size_t size) {
    for (std::size_t i = size; i < numbers.size(); ++i) {
      if (i % size < 2 && abs(numbers[i] - numbers[i - size]) > 1) {
        return false;
      }
    }
    return numbers.size() % size == 0;
  };
  const std::size_t size = repeats_after(3) ? 3 : repeats_after(2) ? 2 : 0;
  return size == 0 ? std::vector<std::size_t>() : std::vector(numbers.size() / size, size);
}

Status add_kml_points(std::string_view text, MapLine& line) {
  const Result<NumberGroups> groups = read_number_groups(text);
  CHICANE_TRY(groups);
  const std::vector<std::size_t> sizes = point_sizes(*groups);
  if (sizes.empty() && !text.empty()) {
    return fail(
        "the coordinates do not fall into points; expected longitude,latitude,height with decimal "
        "points, and a space before the next");
  }
  auto next = groups->numbers.begin();
  for (const std::size_t size : sizes) {
    line.points.push_back({next[0], next[1], size == 3 ? next[2] : 0});
    if (const Status valid = check_on_globe(line.points.back()); !valid) {
      return within(point_name(line.points.size() - 1), valid.error());
    }
    next += static_cast<std::ptrdiff_t>(size);
  }
  return {};
}

/// A shape has one `coordinates`, and a logger's `gx:Track` has a `gx:coord` for each point.
Result<MapLine> read_kml_shape(const XmlDocument& xml, XmlElement shape) {
  const bool is_log = xml_name(shape).ends_with("track");
  MapLine line{.origin = is_log ? LineOrigin::recorded : LineOrigin::drawn};
  for (const XmlElement list : xml_descendants(shape, is_log ? "coord" : "coordinates")) {
    std::string text;
    for (const XmlElement part : list.children()) {
      text += fmt::format(" {}", part.value());
    }
    if (const Status read = add_kml_points(trimmed(text), line); !read) {
      return xml.error_at(list, read.error());
    }
  }
  return line;
}

/// Google Earth writes 0 for a point whose height it was not given.
void settle_kml_heights(MapLine& line, ImportLog& log) {
  constexpr double clear_of_sea_m = 10;
  bool jumps_to_zero = false;
  for (std::size_t i = 1; i < line.points.size(); ++i) {
    const double from_m = abs(line.points[i - 1].z);
    const double to_m = abs(line.points[i].z);
    line.has_heights = line.has_heights || from_m != to_m;
    jumps_to_zero = jumps_to_zero || (min(from_m, to_m) == 0 && max(from_m, to_m) > clear_of_sea_m);
  }
  if (jumps_to_zero) {
    line.has_heights = false;
    const std::string warning = "only some points have a height, so the heights are left out";
    if (std::ranges::count(log.warnings, warning) == 0) {
      log.warnings.push_back(warning);
    }
  }
}

Status read_placemark(const XmlDocument& xml, XmlElement placemark, MapData& map, ImportLog& log) {
  const Result<std::string> name = read_map_name(xml, placemark);
  CHICANE_TRY(name);
  const bool in_parts = !xml_descendants(placemark, "multitrack").empty();
  const bool is_polygon = !xml_descendants(placemark, "polygon").empty();
  const bool has_holes = !xml_descendants(placemark, "innerboundaryis").empty();
  for (const std::string_view kind : {"linestring", is_polygon ? "outerboundaryis" : "linearring",
                                      in_parts ? "multitrack" : "track", "point"}) {
    for (const XmlElement shape : xml_descendants(placemark, kind)) {
      Result<MapLine> line = read_kml_shape(xml, shape);
      CHICANE_TRY(line);
      if (!line->points.empty() && kind != "point") {
        line->name = *name;
        line->use = names_pit_lane(*name) ? LineUse::pit_lane : LineUse::unknown;
        line->has_holes = has_holes;
        settle_kml_heights(*line, log);
        map.lines.push_back(*std::move(line));
        CHICANE_TRY(check_map_size(map.lines.size(), 0));
      } else if (!line->points.empty() && marks_start(*name)) {
        map.start_marks.push_back(line->points.front());
      }
    }
  }
  return {};
}

}  // namespace

Result<MapData> read_kml_map(const XmlDocument& xml, ImportLog& log) {
  MapData map;
  for (const XmlElement placemark : xml_descendants(xml.root(), "placemark")) {
    CHICANE_TRY(read_placemark(xml, placemark, map, log));
  }
  std::size_t points = 0;
  for (const MapLine& line : map.lines) {
    points += line.points.size();
  }
  CHICANE_TRY(check_map_size(0, points));
  if (map.lines.empty()) {
    return fail("there is no line in the file; expected {}",
                xml_descendants(xml.root(), "networklink").empty()
                    ? "KML with a LineString, a Polygon or a gx:Track"
                    : "the map itself, and not a NetworkLink, which is never followed");
  }
  return map;
}

}  // namespace chicane
