#include "shared/formats/content/tracks/foreign_files.hpp"

#include <algorithm>
#include <array>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

using namespace std::string_view_literals;

struct ForeignKind {
  std::string_view signature;
  bool at_start;  // Or else anywhere near it.
  std::string_view kind;
  std::string_view advice = expected_track_kinds;
};

constexpr std::string_view save_as_gpx = "convert it to GPX";
constexpr std::string_view save_as_geojson = "export it as GeoJSON, in longitude and latitude";
constexpr std::string_view give_centre_line = "give the track's centre line, as CSV";
constexpr std::string_view leave_overpass = "export it as GeoJSON, or ask for [out:xml]";
constexpr std::string_view cone_list = "a list of Formula Student cones";
constexpr std::string_view pair_cones =
    "give the centre line, or a pair of cones on each row, as left_x, left_y, right_x and right_y";

constexpr auto foreign_kinds = std::to_array<ForeignKind>({
    {"[Content_Types].xml", false, "an Excel or Office file", "save the sheet as CSV"},
    {"opendocument.spreadsheet", false, "an OpenDocument spreadsheet", "save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", true, "an Excel or Office file", "save the sheet as CSV"},
    {"PK\x03\x04", true, "a zip archive, such as a KMZ or a spreadsheet",
     "unzip it, and give the file inside"},
    {"\x1f\x8b", true, "a gzip archive", "unpack it first"},
    {"BZh9", true, "a bzip2 archive", "unpack it first"},
    {"\xfd"
     "7zXZ",
     true, "an xz archive", "unpack it first"},
    {"\x89PNG", true, "a PNG picture", give_centre_line},
    {"\xff\xd8\xff", true, "a JPEG picture", give_centre_line},
    {"P5\n", true, "a PGM picture", give_centre_line},
    {"%PDF", true, "a PDF document"},
    {"<svg", false, "an SVG drawing", give_centre_line},
    {"<html", false, "a web page", "download the raw file, and not the page that shows it"},
    {"version https://git-lfs", true, "a Git LFS pointer", "download the file that it stands for"},
    {"occupied_thresh", false, "a ROS or F1TENTH occupancy map", "give its _centerline.csv"},
    {"OSMHeader", false, "OpenStreetMap's PBF", "export the circuit as XML or GeoJSON"},
    {"\"osm3s\"", false, "Overpass JSON", leave_overpass},
    {"\"elements\": [", false, "Overpass JSON", leave_overpass},
    {"\"elements\":[", false, "Overpass JSON", leave_overpass},
    {"\"Topology\"", false, "TopoJSON", save_as_geojson},
    {"\0\0\x27\x0a"sv, true, "a shapefile", save_as_geojson},
    {"SQLite format 3", true, "an SQLite database or a GeoPackage", save_as_geojson},
    {"[column names]", false, "a Racelogic VBO log", save_as_gpx},
    {"$GPRMC,", false, "an NMEA log", save_as_gpx},
    {"$GNRMC,", false, "an NMEA log", save_as_gpx},
    {"$GPGGA,", false, "an NMEA log", save_as_gpx},
    {"$GNGGA,", false, "an NMEA log", save_as_gpx},
    {"<TrainingCenterDatabase", false, "a Garmin TCX log", save_as_gpx},
    {".FIT", false, "a Garmin FIT log", save_as_gpx},
    {"<OpenDRIVE", false, "an OpenDRIVE road network", give_centre_line},
    {"sc6969", true, "an Assetto Corsa model", give_centre_line},
    {"AC3D", true, "a TORCS scenery model", "give the XML file beside it"},
    {"cone_type", false, cone_list, pair_cones},
    {"cones_left", false, cone_list, pair_cones},
    {"[MDI_HEADER]", false, "a tyre", "name it in a car file, and give that to --car"},
    {"[chassis]", false, "a car", "give it to --car"},
});

Error refuse_kind(std::string_view kind, std::string_view advice, bool is_text) {
  return fail("this is not a {}, but {}; {}", is_text ? "track that Chicane reads" : "text file",
              kind, advice);
}

}  // namespace

Status check_not_foreign(ByteView bytes, bool is_text) {
  constexpr std::size_t near_start_bytes = 2048;
  const ByteView start = bytes.first(std::min(bytes.size(), near_start_bytes));
  const std::string head(start.begin(), start.end());
  // A map's descriptions may hold anything, even a web page.
  for (const std::string_view own : {"<kml", "<gpx", "<osm", "<params"}) {
    if (is_text && head.find(own) != std::string::npos) {
      return {};
    }
  }
  for (const ForeignKind& foreign : foreign_kinds) {
    const std::size_t at = head.find(foreign.signature);
    if (foreign.at_start ? at == 0 : at != std::string::npos) {
      return refuse_kind(foreign.kind, foreign.advice, is_text);
    }
  }
  return {};
}

Status check_not_cones(std::string_view text) {
  constexpr std::size_t least_cones = 3;  // A title may name the colours too.
  std::size_t blue = 0;
  std::size_t yellow = 0;
  while (!text.empty()) {
    const std::string row = lower_case(trimmed(take_line(text)));
    if (!row.starts_with('#')) {
      blue += row.find("blue") == std::string::npos ? 0 : 1;
      yellow += row.find("yellow") == std::string::npos ? 0 : 1;
    }
  }
  return std::min(blue, yellow) < least_cones ? Status() : refuse_kind(cone_list, pair_cones, true);
}

}  // namespace chicane
