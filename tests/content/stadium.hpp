// One lap, written in each of the formats of a map: two straights of 300 m, and two half circles
// of radius 60 m. It starts at the origin, heads east, and runs anticlockwise.
#pragma once

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane::test {

inline constexpr double stadium_bend_m = 60 * std::numbers::pi;
inline constexpr double stadium_lap_m = 600 + 2 * stadium_bend_m;

using Path = std::vector<Position>;

/// `outward_m` is to the right of the centre line.
inline Position stadium_at(double station_m, double outward_m = 0) {
  const double at_m = std::fmod(station_m, stadium_lap_m / 2);
  const double angle_rad = std::max(at_m - 300, 0.0) / 60;
  const Position from_middle_m{std::min(at_m, 300.0) - 150 + (60 + outward_m) * std::sin(angle_rad),
                               -(60 + outward_m) * std::cos(angle_rad), 0};
  const bool is_far_half = std::fmod(station_m, stadium_lap_m) >= stadium_lap_m / 2;
  return Position{150, 60, 0} + from_middle_m * (is_far_half ? -1 : 1);
}

/// With both ends.
inline Path stadium_path(double from_m, double to_m, double step_m = 12, double outward_m = 0) {
  const int steps = static_cast<int>(std::ceil((to_m - from_m) / step_m));
  Path path;
  for (int step = 0; step <= steps; ++step) {
    path.push_back(stadium_at(from_m + (to_m - from_m) * step / steps, outward_m));
  }
  return path;
}

/// The track's origin is wherever its lap was cut, so this goes by the middle of each.
inline double farthest_from_stadium_m(const Track& track) {
  double farthest_m = 0;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    const Vec2 place_m = track.segment(i).centre_m;
    const double radius_m = std::hypot(std::max(std::abs(place_m.x) - 150.0, 0.0), place_m.y);
    farthest_m = std::max(farthest_m, std::abs(radius_m - 60));
  }
  return farthest_m;
}

inline Path backwards(const Path& path) {
  return {path.rbegin(), path.rend()};
}

/// Each point in `format`, which may use {lon}, {lat} and {z}. The origin is at 60 degrees north,
/// where a degree is 55,800 m east and 111,412 m north.
inline std::string on_globe(const Path& path, std::string_view format, std::string_view between) {
  std::vector<std::string> points;
  for (const Position& place_m : path) {
    points.push_back(fmt::format(fmt::runtime(format),
                                 fmt::arg("lon", fmt::format("{:.7f}", 10 + place_m.x / 55'800)),
                                 fmt::arg("lat", fmt::format("{:.7f}", 60 + place_m.y / 111'412)),
                                 fmt::arg("z", place_m.z)));
  }
  return fmt::format("{}", fmt::join(points, between));
}

/// `properties` is JSON without its braces.
inline std::string geojson_way(const Path& path, std::string_view properties = "") {
  return fmt::format(R"({{"type": "Feature", "properties": {{{}}}, )"
                     R"("geometry": {{"type": "LineString", "coordinates": [{}]}}}})",
                     properties, on_globe(path, "[{lon}, {lat}]", ", "));
}

inline std::string geojson_of(const std::vector<std::string>& features) {
  return fmt::format(R"({{"type": "FeatureCollection", "features": [{}]}})",
                     fmt::join(features, ",\n"));
}

/// The straights and the bends, in the order of driving.
inline std::vector<Path> stadium_pieces() {
  constexpr double half_m = stadium_lap_m / 2;
  return {stadium_path(0, 300, 101), stadium_path(300, half_m),
          stadium_path(half_m, half_m + 300, 101), stadium_path(half_m + 300, stadium_lap_m)};
}

/// A half circle from 200 m along the first straight to the other, which makes a lap of 777 m.
inline Path stadium_link() {
  Path link = stadium_path(300, stadium_lap_m / 2);
  for (Position& place_m : link) {
    place_m.x -= 100;
  }
  return link;
}

inline std::string kml_line(const Path& path, std::string_view name = "") {
  return fmt::format(
      "<Placemark><name>{}</name><LineString><coordinates>\n{}\n</coordinates></LineString>"
      "</Placemark>\n",
      name, on_globe(path, "{lon},{lat},{z}", " "));
}

inline std::string kml_of(const std::string& placemarks) {
  return "<?xml version=\"1.0\"?>\n<kml><Document>\n" + placemarks + "</Document></kml>\n";
}

inline std::string gpx_of(const Path& path, const std::string& waypoints = "") {
  return "<?xml version=\"1.0\"?>\n<gpx>" + waypoints + "<trk><trkseg>\n" +
         on_globe(path, R"(<trkpt lat="{lat}" lon="{lon}"><ele>{z}</ele></trkpt>)", "\n") +
         "\n</trkseg></trk></gpx>\n";
}

/// A way and its nodes, whose ids are their coordinates. `tags` is XML.
inline std::string osm_way(int id, const Path& path, std::string_view tags) {
  return fmt::format("{}\n<way id=\"{}\">{}{}</way>\n",
                     on_globe(path, R"(<node id="{lon}{lat}" lat="{lat}" lon="{lon}"/>)", "\n"), id,
                     on_globe(path, R"(<nd ref="{lon}{lat}"/>)", ""), tags);
}

inline std::string osm_stadium(std::string_view tags, const std::string& more = "") {
  std::string text = "<?xml version=\"1.0\"?>\n<osm version=\"0.6\">\n" + more;
  int id = 0;
  for (const Path& piece : stadium_pieces()) {
    text += osm_way(++id, piece, tags);
  }
  return text + "</osm>\n";
}

inline const std::string torcs_stadium = R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE params SYSTEM "params.dtd" [<!ENTITY default-surfaces SYSTEM "surfaces.xml">]>
<params name="stadium">
<section name="Surfaces">&default-surfaces;
  <section name="clay"><attnum name="friction" val="0.72"/></section>
</section>
<section name="Header"><attstr name="name" val="Stadium"/><attnum name="version" val="4"/></section>
<section name="Main Track">
  <attnum name="width" unit="m" val="10"/>
  <attstr name="surface" val="asphalt-lines"/>
  <attnum name="profil steps length" unit="m" val="4"/>
  <section name="Left Side">
    <attnum name="width" val="6"/><attstr name="surface" val="grass"/></section>
  <section name="Right Side">
    <attnum name="width" val="3"/><attstr name="surface" val="sand"/></section>
  <section name="Track Segments">
    <section name="front">
      <attstr name="type" val="str"/><attnum name="lg" unit="m" val="300"/>
      <attnum name="z end" unit="m" val="6"/><attnum name="banking end" unit="deg" val="-8"/>
    </section>
    <section name="east">
      <attstr name="type" val="lft"/><attnum name="radius" val="60"/>
      <attnum name="arc" unit="deg" val="180"/><attnum name="profile steps" val="7"/>
      <section name="Left Border">
        <attnum name="width" val="1.5"/><attstr name="style" val="curb"/></section>
    </section>
    <section name="remark"/>
    <section name="back">
      <attstr name="type" val="str"/><attnum name="lg" unit="ft" val="984.252"/>
      <attnum name="z end" val="0"/><attstr name="surface" val="clay"/>
      <section name="Left Border"><attstr name="style" val="wall"/></section>
    </section>
    <section name="west">
      <attstr name="type" val="lft"/><attnum name="radius" val="60"/>
      <attnum name="arc" val="3.14159265"/>
    </section>
  </section>
</section>
</params>
)";

}  // namespace chicane::test
