#include <charconv>
#include <memory>
#include <optional>

#include "shared/formats/content/tracks/maps/map_readers.hpp"
#include "shared/formats/content/tracks/maps/osm_tags.hpp"
#include "shared/formats/content/tracks/maps/xml_points.hpp"

namespace chicane {
namespace {

/// Of a time such as 2026-06-01T09:30:15.2Z.
std::optional<double> time_of_day_s(std::string_view text) {
  double total_s = 0;
  for (const char lead : {'T', ':', ':'}) {
    const std::size_t at = text.find(lead);
    if (at == std::string_view::npos) {
      return std::nullopt;
    }
    text.remove_prefix(at + 1);
    double part = -1;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), part);
    if (!(part >= 0 && part <= 60)) {
      return std::nullopt;
    }
    total_s = 60 * total_s + part;
  }
  return total_s;
}

/// From the first fix on. There are none unless each fix has a time of its own.
std::vector<double> read_times_s(XmlElement track) {
  constexpr double day_s = 86'400;
  std::vector<double> times_s;
  std::optional<double> last_s;
  for (const XmlElement fix : xml_descendants(track, "trkpt")) {
    const std::optional<double> now_s = time_of_day_s(xml_text(xml_child(fix, "time")));
    if (!now_s || now_s == last_s) {
      return {};
    }
    times_s.push_back(last_s ? times_s.back() + *now_s - *last_s + (*now_s < *last_s ? day_s : 0)
                             : 0);
    last_s = now_s;
  }
  return times_s;
}

/// A new segment follows a lost signal, so a track's segments are one line.
Result<MapLine> read_gpx_line(const XmlDocument& xml, XmlElement element, bool is_route) {
  const Result<std::string> name = read_map_name(xml, element);
  CHICANE_TRY(name);
  MapLine line{.name = *name,
               .use = names_pit_lane(*name) ? LineUse::pit_lane : LineUse::unknown,
               .origin = is_route ? LineOrigin::drawn : LineOrigin::recorded};
  double height_m = 0;
  for (const XmlElement fix : xml_descendants(element, is_route ? "rtept" : "trkpt")) {
    const Result<GeoPoint> point = read_lat_lon(xml, fix);
    CHICANE_TRY(point);
    // A poor fix has no height, and takes that of the one before, or at first of the one after.
    if (const std::string_view text = xml_text(xml_child(fix, "ele")); !text.empty()) {
      const Result<double> elevation_m = xml.number(fix, "ele", text);
      CHICANE_TRY(elevation_m);
      if (abs(*elevation_m) > max_coordinate_m) {
        return xml.error_at(fix, coordinate_out_of_range());
      }
      height_m = *elevation_m;
      for (std::size_t i = 0; !line.has_heights && i < line.points.size(); ++i) {
        line.points[i].z = height_m;
      }
      line.has_heights = true;
    }
    line.points.push_back({point->x, point->y, height_m});
  }
  if (!is_route) {
    line.times_s = read_times_s(element);
  }
  return line;
}

}  // namespace

Result<MapData> read_gpx_map(const XmlDocument& xml) {
  const auto count = [&](std::string_view name) {
    return xml_descendants(xml.root(), name).size();
  };
  CHICANE_TRY(check_map_size(count("trk") + count("rte"), count("trkpt") + count("rtept")));
  MapData map;
  for (const XmlElement element : xml.root().children()) {
    const std::string kind = xml_name(element);
    if (kind == "trk" || kind == "rte") {
      Result<MapLine> line = read_gpx_line(xml, element, kind == "rte");
      CHICANE_TRY(line);
      if (!line->points.empty()) {
        map.lines.push_back(*std::move(line));
      }
    } else if (kind == "wpt" && marks_start(xml_text(xml_child(element, "name")))) {
      const Result<GeoPoint> point = read_lat_lon(xml, element);
      CHICANE_TRY(point);
      map.start_marks.push_back(*point);
    }
  }
  if (map.lines.empty()) {
    return fail("there is no line in the file; expected GPX with a track (trk) or a route (rte)");
  }
  return map;
}

}  // namespace chicane
