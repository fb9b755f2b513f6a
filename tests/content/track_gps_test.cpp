// Tracks from KML, GPX and loggers' CSV.
#include "shared/base/files.hpp"
#include "shared/base/random.hpp"
#include "shared/text/xml_document.hpp"
#include "tests/content/stadium.hpp"
#include "tests/content/track_checks.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/real_data.hpp"

namespace chicane::test {
namespace {

const Path whole_stadium = stadium_path(0, stadium_lap_m);

TEST_CASE("one lap is the same track in KML, GPX and GeoJSON") {
  const Imported geojson = import_text(geojson_way(whole_stadium), "t.geojson");
  CHECK(geojson->length_m() == about(stadium_lap_m));
  CHECK(import_text(kml_of(kml_line(whole_stadium)), "t.kml").id() == geojson.id());
  const std::string route = on_globe(whole_stadium, R"(<rtept lon="{lon}" lat="{lat}"/>)", "");
  CHECK(import_text("<gpx><rte>" + route + "</rte></gpx>", "t.gpx").id() == geojson.id());
  const Imported logged = import_text(gpx_of(whole_stadium), "t.gpx");
  CHECK(logged->length_m() == about(stadium_lap_m));
  CHECK(length(logged.place_m(0)) < 0.1);
  CHECK(runs_anticlockwise(*logged));
}

TEST_CASE("KML's coordinates may be parted in any of the ways that programs write them") {
  const auto id_with = [](std::string_view point, std::string_view between) {
    return import_text("<k:kml><k:Placemark><k:LineString><k:coordinates>" +
                           on_globe(whole_stadium, point, between) +
                           "</k:coordinates></k:LineString></k:Placemark></k:kml>",
                       "t.kml")
        .id();
  };
  const std::string id = id_with("{lon},{lat},0", " ");
  CHECK(id_with("{lon},{lat}", "\n") == id);
  CHECK(id_with("{lon}, {lat}, 0", ", ") == id);
  CHECK(id_with("{lon}  {lat}\t0", "  ") == id);
  CHECK(id_with("{lon} {lat}", " ") == id);
}

TEST_CASE("a drawn line that runs on past its start is cut there") {
  const Imported lap = import_text(kml_of(kml_line(stadium_path(0, stadium_lap_m + 70))), "t.kml");
  CHECK(lap->length_m() == about(stadium_lap_m));
  CHECK(length(lap.place_m(0)) < 0.1);
}

TEST_CASE("two edges give the road between them, with its width and its banking") {
  const ScratchFolder folder;
  Path left = stadium_path(0, stadium_lap_m, 9, -4);
  Path right = backwards(stadium_path(40, stadium_lap_m + 40, 14, 6));
  for (Position& place_m : left) {
    place_m.z = 100 + place_m.x / 100;
  }
  for (Position& place_m : right) {
    place_m.z = 101 + place_m.x / 100;
  }
  REQUIRE(write_file(folder / "right.kml", kml_of(kml_line(right))));
  const Imported road = import_text(kml_of(kml_line(left, "Ring_left")), "t.kml",
                                    {.right_edge = folder / "right.kml"});
  CHECK(road->spec().name == "Ring");
  CHECK(road->length_m() == about(stadium_lap_m + 2 * std::numbers::pi));
  CHECK(runs_anticlockwise(*road));
  for (const float station_m : {150.0F, 640.0F}) {
    CHECK(std::abs(road.at(station_m).left.road_m - 5) < 0.05);
    CHECK(std::abs(road.at(station_m).bank + 0.1) < 0.005);
  }
  const auto in_one_file = [](const Path& first, const Path& second) {
    return import_text(kml_of(kml_line(first, "Left") + kml_line(second, "Right")), "t.kml");
  };
  CHECK(in_one_file(left, right).id() == road.id());
  CHECK(in_one_file(backwards(right), left).error == Contains("swap the two"));
  CHECK(in_one_file(left, left).error == Contains("the edges are 0.0 m apart"));
}

struct Logger {
  double step_m;
  float noise_m;
};

/// A wait in the paddock, a drive to the track, six laps and a bit, and another wait. One lap has
/// an excursion, one a lost signal, and one a wild fix. Heights drift by 5 m.
Path outing(const Logger& logger, double hill_m) {
  Path path(200, Position{100, -90, 0});
  for (int fix = 0; fix * logger.step_m < 90; ++fix) {
    const double y_m = fix * logger.step_m - 90;
    path.push_back({190 + y_m, y_m, 0});
  }
  for (int fix = 0; fix * logger.step_m < 6.1 * stadium_lap_m; ++fix) {
    const double at_m = 190 + fix * logger.step_m;
    const double into_excursion_m = at_m - 2 * stadium_lap_m - 400;
    const double wide_m = 25 * std::exp(-into_excursion_m * into_excursion_m / 1600);
    if (std::abs(at_m - 3 * stadium_lap_m - 400) > 70) {
      path.push_back(stadium_at(at_m, wide_m));
    }
  }
  path[path.size() * 4 / 5].y += 300;
  path.insert(path.end(), 200, path.back());
  Random random(7);
  const auto noise = [&] {
    return random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1);
  };
  for (std::size_t i = 0; i < path.size(); ++i) {
    const double drift_m = 5.0 * static_cast<double>(i) / static_cast<double>(path.size());
    path[i] = path[i] + Position{noise(), noise(), 2 * noise()} * logger.noise_m;
    path[i].z += 200 + drift_m + hill_m * path[i].x / 420;
  }
  return path;
}

TEST_CASE("a noisy outing gives one good lap") {
  for (const Logger& logger : {Logger{25, 1.5F}, Logger{2.5, 0.8F}, Logger{0.8, 0.05F}}) {
    CAPTURE(logger.step_m);
    const Imported flat = import_text(gpx_of(outing(logger, 0)), "t.gpx");
    CHECK(flat->length_m() == doctest::Approx(stadium_lap_m).epsilon(0.01));
    CHECK(runs_anticlockwise(*flat));
    CHECK(farthest_from_stadium_m(*flat) < 1 + 2.5 * logger.noise_m);
    CHECK(flat.warnings.empty());
    CHECK(flat.notes == Contains("the most typical was taken"));
    check_drivable(*flat);

    const auto relief_m = [](const Imported& track) {
      const auto [low, high] = std::ranges::minmax(track->spec().nodes, {}, &TrackNode::z);
      return (high.z - low.z) * double{height_step_m};
    };
    CHECK(relief_m(flat) < 0.5);
    CHECK(std::abs(relief_m(import_text(gpx_of(outing(logger, 20)), "t.gpx")) - 20) < 3);
  }
}

TEST_CASE(
    "an outing's start line is its waypoint, and a logger's other formats give the same lap") {
  const Path path = outing({10, 0.3F}, 0);
  const std::string waypoint = on_globe(
      {{360, 60, 0}}, R"(<wpt lat="{lat}" lon="{lon}"><name>Start/Finish</name></wpt>)", "");
  CHECK(import_text(gpx_of(path, waypoint), "t.gpx").at(0).centre_m.x > 208);

  const std::string id = import_text(gpx_of(path), "t.gpx").id();
  CHECK(import_text("Lat,Lon,Altitude (m)\n" + on_globe(path, "{lat},{lon},{z}", "\n"), "t.csv")
            .id() == id);
  CHECK(import_text(kml_of("<Placemark><gx:Track>" +
                           on_globe(path, "<gx:coord>{lon} {lat} {z}</gx:coord>", "") +
                           "</gx:Track></Placemark>"),
                    "t.kml")
            .id() == id);
}

TEST_CASE("a log that never comes round is refused as open") {
  CHECK(import_text(gpx_of(stadium_path(0, 600)), "t.gpx").error == Contains("it is open"));
}

TEST_CASE("wrong XML is refused with its line and the cause") {
  const auto error_of = [](const std::string& text) { return import_text(text, "t.xml").error; };
  const std::string gpx = gpx_of(whole_stadium);
  CHECK(error_of(gpx.substr(0, 2000)) == Contains("not valid XML: the file ends too soon"));
  CHECK(error_of(edited(gpx, "60.0000000", "60,0")) ==
        Contains("line 3: lat is \"60,0\"; expected a number with a decimal point"));
  CHECK(error_of(edited(gpx, "60.0000000", "95")) == Contains("line 3: [10, 95] is not on the"));
  CHECK(error_of(gpx + "<gpx/>") == Contains("a second document starts here"));
  CHECK(error_of(kml_of(kml_line(whole_stadium, "\xe9"))) ==
        Contains("line 3: a value is not UTF-8"));
  CHECK(error_of(kml_of("<NetworkLink/>")) == Contains("never followed"));
  CHECK(error_of("<gpx><wpt lat='1' lon='2'/></gpx>") == Contains("there is no line"));
  CHECK(error_of("<gpx" + std::string(max_xml_marks, '=')) == Contains("more than 4000000 tags"));
}

TEST_CASE("XML may declare ISO-8859-1, and may be nested to any depth") {
  const std::string kml = kml_of(kml_line(whole_stadium, "N\xfcrburg"));
  CHECK(import_text(edited(kml, "?>", " encoding=\"ISO-8859-1\"?>"), "t.kml")->spec().name ==
        "Nürburg");
  std::string opening;
  std::string closing;
  for (int depth = 0; depth < 100'000; ++depth) {
    opening += "<Folder>";
    closing += "</Folder>";
  }
  CHECK(import_text(kml_of(opening + kml_line(whole_stadium) + closing), "t.kml").track);
}

TEST_CASE("a map past a limit is refused") {
  const auto repeated = [](std::string_view part, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
      text += part;
    }
    return text;
  };
  CHECK(import_text("<gpx><trk>" + repeated("<trkpt/>", 500'001) + "</trk></gpx>", "t.gpx").error ==
        Contains("more than 500000 points"));
  CHECK(import_text("<osm>" + repeated("<way/>", 20'001) + "</osm>", "t.osm").error ==
        Contains("more than 20000 lines"));
}

TEST_CASE("real edges give their known laps" * needs_real_data()) {
  struct Known {
    std::string name;
    double length_m;
    bool anticlockwise;
  };
  // The published lengths. Catalunya's is that of its layout with the last chicane.
  for (const Known& known : {Known{"catalunya", 4655, false}, Known{"imola", 4909, true},
                             Known{"laguna_seca", 3602, true}}) {
    CAPTURE(known.name);
    const auto left = real_data("sources/" + known.name + "_left.kml");
    const auto right = real_data("sources/" + known.name + "_right.kml");
    if (left && right) {
      const Imported track = load(left->string(), {.right_edge = *right});
      CHECK(track->length_m() == doctest::Approx(known.length_m).epsilon(0.003));
      CHECK(runs_anticlockwise(*track) == known.anticlockwise);
      check_drivable(*track);
      for (const auto& edge : {left, right}) {
        CHECK(load(edge->string())->length_m() == doctest::Approx(known.length_m).epsilon(0.015));
      }
    }
  }
}

}  // namespace
}  // namespace chicane::test
