// Laps that are joined from pieces, as OpenStreetMap has them in GeoJSON and in its own XML.
#include "tests/content/stadium.hpp"
#include "tests/content/track_checks.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/real_data.hpp"

namespace chicane::test {
namespace {

const std::string raceway = R"("highway": "raceway")";
const std::string raceway_tag = R"(<tag k="highway" v="raceway"/>)";

std::vector<std::string> stadium_ways(const std::string& properties = raceway) {
  std::vector<std::string> ways;
  for (const Path& piece : stadium_pieces()) {
    ways.push_back(geojson_way(piece, properties));
  }
  return ways;
}

Imported import_ways(const std::vector<std::string>& ways, const TrackOptions& options = {}) {
  return import_text(geojson_of(ways), "t.geojson", options);
}

std::vector<std::string> stadium_ways_and(const std::string& feature) {
  std::vector<std::string> ways = stadium_ways();
  ways.push_back(feature);
  return ways;
}

/// In the stadium's own coordinates. A joined lap's origin is its westernmost point.
Plan start_of(const Imported& track) {
  return plan(track.place_m(0)) + Plan{-60, 60};
}

TEST_CASE("pieces join into one lap, in whatever order and direction they come") {
  const Imported lap = import_ways(stadium_ways());
  CHECK(lap->length_m() == about(stadium_lap_m));
  CHECK(runs_anticlockwise(*lap));
  CHECK(lap.warnings.empty());
  CHECK(lap.notes == Contains("joined from 4 pieces"));
  CHECK(std::abs(start_of(lap).x - 150) < 10);

  const std::vector<Path> pieces = stadium_pieces();
  CHECK(import_ways({geojson_way(pieces[2]), geojson_way(backwards(pieces[1])),
                     geojson_way(pieces[0]), geojson_way(pieces[3]), geojson_way(pieces[0])})
            .id() == lap.id());
  CHECK(import_text(osm_stadium(raceway_tag), "map.osm").id() == lap.id());
}

TEST_CASE("one-way tags decide the direction") {
  std::vector<std::string> ways = stadium_ways();
  ways[1] = geojson_way(stadium_pieces()[1], raceway + R"(, "oneway": "-1")");
  CHECK_FALSE(runs_anticlockwise(*import_ways(ways)));
  ways[3] = geojson_way(stadium_pieces()[3], raceway + R"(, "oneway": "yes")");
  CHECK(import_ways(ways).error == Contains("check their oneway tags"));
  const Path whole = stadium_path(0, stadium_lap_m);
  CHECK_FALSE(runs_anticlockwise(*import_ways({geojson_way(whole, R"("oneway": -1)")})));
}

TEST_CASE("a pit lane is left out, and the start line goes beside it") {
  const Path lane{{300, 120, 0}, {280, 135, 0}, {120, 135, 0}, {100, 120, 0}};
  for (const char* tag :
       {R"("name": "Pit Lane")", R"("name": "Boxengasse")", R"("raceway": "pit_lane")",
        R"("@relations": [{"role": "pit_lane", "reltags": {"type": "circuit"}}])"}) {
    CAPTURE(std::string(tag));
    const Imported lap = import_ways(stadium_ways_and(geojson_way(lane, raceway + ", " + tag)));
    CHECK(lap->length_m() == about(stadium_lap_m));
    CHECK(length(start_of(lap) - Plan{200, 120}) < 2);
  }
  CHECK(import_ways(stadium_ways_and(geojson_way(lane, raceway + R"(, "name": "Pit Straight")")))
            .error == Contains("there are 2 circuits"));
}

TEST_CASE("streets, buildings and areas beside a raceway are no laps") {
  const Path around = stadium_path(0, stadium_lap_m, 12, 40);
  for (const char* tags : {R"("highway": "service")", R"("building": "yes")", R"("name": "Park")",
                           R"("highway": "raceway", "area": "yes")"}) {
    CAPTURE(std::string(tags));
    const std::vector<std::string> ways = stadium_ways_and(geojson_way(around, tags));
    CHECK(import_ways(ways)->length_m() == about(stadium_lap_m));
    CHECK(import_ways(ways, {.circuit = "5"})->length_m() ==
          about(stadium_lap_m + 80 * std::numbers::pi));
  }
}

TEST_CASE("a link that leaves in the middle of a way makes a second lap, and not a third") {
  const std::vector<std::string> ways =
      stadium_ways_and(geojson_way(stadium_link(), raceway + R"(, "name": "Club link")"));
  CHECK(import_ways(ways).error == Contains("there are 2 circuits"));
  CHECK(import_ways(ways).error == Contains("1 (976 m), 2 (776 m)"));
  CHECK(import_ways(ways, {.circuit = "2"})->length_m() == about(stadium_lap_m - 200));
}

TEST_CASE("a whole line keeps its number and its first point among joined laps") {
  Path whole;
  for (const Path& piece : stadium_pieces()) {
    whole.insert(whole.end(), piece.begin(), piece.end());
  }
  const std::vector<std::string> ways{geojson_way(stadium_link()), geojson_way(whole)};
  CHECK(import_ways(ways, {.circuit = "2"}).id() == import_ways({geojson_way(whole)}).id());
  CHECK(import_ways(ways, {.circuit = "1"})->length_m() == about(stadium_lap_m - 200));
}

TEST_CASE("two layouts that share their ends, and stop short of their start, are two laps") {
  const Path usual = stadium_path(0, stadium_lap_m - 30, 20);
  Path other = usual;
  other[8].y -= 3;
  CHECK(import_ways({geojson_way(usual), geojson_way(other)}, {.circuit = "1"}).id() ==
        import_ways({geojson_way(usual, raceway)}).id());
}

TEST_CASE("the start line and the width come from the data") {
  const Path mark{{70, 124, 0}};
  const std::string point =
      on_globe(mark,
               R"({{"type": "Feature", "properties": {{"raceway": "start-finish"}}, )"
               R"("geometry": {{"type": "Point", "coordinates": [{lon}, {lat}]}}}})",
               "");
  CHECK(length(start_of(import_ways(stadium_ways_and(point))) - Plan{70, 120}) < 2);

  const std::string node = on_globe(
      mark, R"(<node id="1" lat="{lat}" lon="{lon}"><tag k="raceway" v="start"/></node>)", "");
  const Imported lap =
      import_text(osm_stadium(raceway_tag + R"(<tag k="width" v="9 m"/>)", node), "map.osm");
  CHECK(length(start_of(lap) - Plan{70, 120}) < 2);
  CHECK(lap.at(0).left.road_m == 4.5F);
}

Imported import_with_width(std::string_view width) {
  return import_text(osm_stadium(fmt::format(R"({}<tag k="width" v="{}"/>)", raceway_tag, width)),
                     "map.osm");
}

TEST_CASE("a width is read in any of OpenStreetMap's units") {
  for (const auto& [tag, width_m] : {std::pair{"30 ft", 9.144},
                                     {"30'", 9.144},
                                     {"30'6&quot;", 9.296},
                                     {"30' 6&quot;", 9.296},
                                     {"9,5", 9.5},
                                     {"9m", 9.0},
                                     {"9 Metres", 9.0},
                                     {"0.01 km", 10.0},
                                     {"0.01 mi", 16.093},
                                     {"0.01 nmi", 18.52}}) {
    CAPTURE(std::string(tag));
    const Imported lap = import_with_width(tag);
    CHECK(std::abs(2 * lap.at(0).left.road_m - width_m) < 0.01);
    CHECK(lap.warnings.empty());
  }
}

TEST_CASE("a width that is not understood is named") {
  for (const std::string tag : {"wide", "8-10", "9 yd", "2", "1,200"}) {
    const Imported lap = import_with_width(tag);
    CHECK(lap.at(0).left.road_m == 6);
    CHECK(lap.warnings == Contains("not understood: \"" + tag + "\""));
  }
}

TEST_CASE("a lap that is chosen among several has a name of its own") {
  const std::string map = osm_stadium(raceway_tag, osm_way(5, stadium_link(), raceway_tag));
  CHECK(import_text(map, "park.osm", {.circuit = "1"})->spec().name == "park (circuit 1)");
  CHECK(import_text(map, "park.osm", {.circuit = "2"})->spec().name == "park (circuit 2)");
  CHECK(import_text(osm_stadium(raceway_tag), "park.osm", {.circuit = "1"})->spec().name == "park");

  const Path inner = stadium_path(0, stadium_lap_m);
  const Path outer = stadium_path(0, stadium_lap_m, 12, 30);
  const std::string namesakes = kml_of(kml_line(inner, "Path") + kml_line(outer, "Path"));
  CHECK(import_text(namesakes, "t.kml", {.circuit = "2"})->spec().name == "Path (circuit 2)");
  CHECK(import_ways({geojson_way(inner), geojson_way(outer)}, {.circuit = "2"})->spec().name ==
        "t");
}

TEST_CASE("a long name is listed whole, and one of several names picks its lap") {
  const std::string name = "Grand Prix circuit;Grand Prix circuit with the motorcycle chicane";
  const std::vector<std::string> ways{
      geojson_way(stadium_path(0, stadium_lap_m), fmt::format(R"("name": "{}")", name)),
      geojson_way(stadium_path(0, stadium_lap_m, 12, 30))};
  CHECK(import_ways(ways, {.circuit = "Grand"}).error == Contains(name));
  CHECK(import_ways(ways, {.circuit = "Grand Prix circuit"})->spec().name == name);
}

TEST_CASE("Overpass's own JSON is named, with the way on") {
  CHECK(import_text(R"({"version": 0.6, "elements": [{"type": "way"}]})", "t.json").error ==
        Contains("Overpass JSON; export it as GeoJSON"));
}

TEST_CASE("a relation makes a circuit of streets, and names it") {
  std::string relation = R"(<relation id="9"><tag k="type" v="circuit"/><tag k="name" v="Rue"/>)";
  for (int id = 1; id <= 4; ++id) {
    relation += fmt::format(R"(<member type="way" ref="{}" role=""/>)", id);
  }
  const std::string street = R"(<tag k="highway" v="primary"/>)";
  const Imported lap = import_text(
      osm_stadium(street, relation + "</relation>" + osm_way(5, stadium_link(), street)), "t.osm");
  CHECK(lap->spec().name == "Rue");
  CHECK(lap->length_m() == about(stadium_lap_m));
}

TEST_CASE("what does not close is refused as open") {
  const Path corner{{0, 0, 0}, {40, -10, 0}, {38, -60, 0}, {35, -85, 0}};
  for (const std::string& tags : {raceway, std::string()}) {
    CHECK(import_ways({geojson_way(corner, tags)}).error ==
          Contains("it is open, and after 116 m it ends 92 m from its start"));
  }
  std::vector<std::string> ways = stadium_ways();
  ways.pop_back();
  CHECK(import_ways(ways).error ==
        Contains("they are open at (60.000000, 10.000000), (60.001077, 10.000000)"));
  CHECK(import_text("<osm><way id='1'><nd ref='7'/></way></osm>", "t.osm").error ==
        Contains("its node \"7\" is not in the file"));
}

TEST_CASE("a grid of roads has too many laps to search, and is refused") {
  std::vector<std::string> ways;
  for (int i = 0; i < 30; ++i) {
    Path across;
    Path up;
    for (int j = 0; j < 30; ++j) {
      across.push_back({100.0 * j, 100.0 * i, 0});
      up.push_back({100.0 * i, 100.0 * j, 0});
    }
    ways.push_back(geojson_way(across, raceway));
    ways.push_back(geojson_way(up, raceway));
  }
  CHECK(import_ways(ways).error == Contains("too many ways to search"));
}

TEST_CASE("a lap of thousands of pieces is within the search's bound") {
  const Path whole = stadium_path(0, stadium_lap_m, 0.2);
  std::vector<std::string> ways;
  for (std::size_t i = 1; i < whole.size(); ++i) {
    ways.push_back(geojson_way({whole[i - 1], whole[i]}, raceway));
  }
  CHECK(import_ways(ways)->length_m() == about(stadium_lap_m));
}

TEST_CASE("a mistyped GeoJSON type is named") {
  const std::string way = geojson_way(stadium_path(0, stadium_lap_m));
  const std::string mistyped = edited(way, "LineString", "LineStrng");
  CHECK(import_ways({mistyped}).error ==
        "t.geojson: the type \"LineStrng\" is not one of GeoJSON's; did you mean LineString?");
  CHECK(import_ways({mistyped, geojson_way(stadium_pieces()[1], raceway)}).error ==
        Contains("LineStrng"));
  CHECK(import_ways({mistyped, way}).warnings == Contains("did you mean LineString?"));
}

TEST_CASE("real exports give their known laps, clockwise" * needs_real_data()) {
  struct Known {
    std::string name;
    double length_m;
    std::string circuit;
  };
  for (const Known& known : {Known{"Monza", 5791}, Known{"MexicoCity", 4316},
                             Known{"Silverstone", 5879}, Known{"Nuerburgring", 5123, "4"}}) {
    CAPTURE(known.name);
    if (const auto file = real_data("sources/osm_" + known.name + ".geojson")) {
      const Imported track = load(file->string(), {.circuit = known.circuit});
      CHECK(track->length_m() == doctest::Approx(known.length_m).epsilon(0.002));
      CHECK_FALSE(runs_anticlockwise(*track));
      check_drivable(*track);
    }
  }
}

}  // namespace
}  // namespace chicane::test
