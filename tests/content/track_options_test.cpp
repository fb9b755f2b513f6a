// What the options change, other people's CSV files, and files that are not tracks.
#include "shared/formats/content/canonical/track_codec.hpp"
#include "tests/content/stadium.hpp"
#include "tests/content/track_checks.hpp"

namespace chicane::test {
namespace {

/// Each row is in `format`, which may use {x} and {y}.
std::string stadium_csv(std::string text, std::string_view format, double scale = 1,
                        double from_m = 0) {
  for (const Position& place_m : stadium_path(from_m, stadium_lap_m)) {
    text += fmt::format(fmt::runtime(format), fmt::arg("x", place_m.x * scale),
                        fmt::arg("y", place_m.y * scale)) +
            "\n";
  }
  return text;
}

const std::string own_header = "x_m,y_m,w_tr_right_m,w_tr_left_m\n";
const std::string own_csv = stadium_csv(own_header, "{x},{y},4,6");

TEST_CASE("a CSV file may have other names for its columns, their units, and empty ones") {
  const std::string id = import_text(own_csv, "t.csv").id();
  for (const auto& [header, row] : std::vector<std::pair<std::string, std::string>>{
           {"x,y,right_width,left_width\n", "{x},{y},4,6"},
           {"Width Left [m];Width Right [m];X (m);Y (m)\n", "6;4;{x};{y}"},
           {own_header + "m,[m],(metres),m\n", "{x},{y},4,6"},
           {"x_m,y_m,w_tr_right_m,w_tr_left_m,z_m,banking_rad\n", "{x},{y},4,6,,"},
           {"x,y,z,x_m,y_m,w_tr_right_m,w_tr_left_m\n", "1,2,{x},{x},{y},4,6"}}) {
    CAPTURE(header);
    CHECK(import_text(stadium_csv(header, row), "t.csv").id() == id);
  }
  CHECK(import_text(stadium_csv("x,y,width\n", "{x},{y},9"), "t.csv").at(0).left.road_m == 4.5F);
}

TEST_CASE("columns and units that are not understood are named") {
  const auto error_of = [](const std::string& header, std::string_view row) {
    return import_text(stadium_csv(header, row), "t.csv").error;
  };
  CHECK(error_of("My lap\nost,nord\n", "{x},{y}") ==
        Contains("line 2: the header has the columns \"ost\", \"nord\""));
  CHECK(error_of("x,nord\n", "{x},{y}") == Contains("has the columns \"x\", \"nord\""));
  CHECK(error_of("x (ft),y (ft)\n", "{x},{y}") == Contains("\"x (ft)\", \"y (ft)\""));
  CHECK(error_of(own_header + "ft,ft,ft,ft\n", "{x},{y},4,6") ==
        Contains("line 2: x_m is \"ft\"; expected a number, or the unit m"));
  CHECK(error_of("x,y,z,width\n-9,0,,9\n", "{x},{y},1,9") == Contains("line 2: z_m is empty"));
}

TEST_CASE("a scale model is refused with the flag that reads it") {
  const std::string model = stadium_csv(own_header, "{x},{y},0.5,0.75", 0.125);
  CHECK(import_text(model, "t.csv").error == Contains("--track-scale"));
  CHECK(import_text(model, "t.csv", {.scale = 8}).id() == import_text(own_csv, "t.csv").id());
  CHECK(import_text(model, "t.csv", {.width_m = 9, .replace_widths = true, .scale = 8})
            .at(0)
            .left.road_m == 4.5F);
}

TEST_CASE("a file without widths is refused with the flag that gives one") {
  const std::string bare = stadium_csv("# x_m,y_m\n", "{x},{y}");
  CHECK(import_text(bare, "t.csv").error == Contains("--track-width-m"));
  const Imported track = import_text(bare, "t.csv", {.width_m = 9, .scale = 2});
  CHECK(track->length_m() == about(2 * stadium_lap_m));
  CHECK(track.at(0).right.road_m == 4.5F);
  CHECK(track.warnings.empty());
}

TEST_CASE("a last straight that is left out is read, with a warning") {
  const Imported track = import_text(stadium_csv(own_header, "{x},{y},5,5", 1, 300), "t.csv");
  CHECK(track->length_m() == about(stadium_lap_m));
  CHECK(track.warnings == Contains("ends 300 m from its start, and is closed by a straight"));
}

TEST_CASE("reversing keeps the road where it is, with its sides, heights and banking") {
  const Imported usual = import_text(torcs_stadium, "t.xml");
  const Imported reversed = import_text(torcs_stadium, "t.xml", {.reverse = true});
  CHECK(reversed->spec().name == "Stadium (reversed)");
  CHECK_FALSE(runs_anticlockwise(*reversed));
  for (const float station_m : {0.0F, 150.0F, 390.0F, 640.0F}) {
    const float back_m = usual->length_m() - station_m;
    CHECK(length(reversed.place_m(back_m) - usual.place_m(station_m)) < 0.05);
    CHECK(std::abs(reversed.at(back_m).bank + usual.at(station_m).bank) < 1e-3);
    CHECK(std::abs(reversed.at(back_m).right.barrier_m - usual.at(station_m).left.barrier_m) < 0.2);
  }
  CHECK(import_text(own_csv, "t.csv", {.reverse = true}).at(0).right.road_m == 6);
}

TEST_CASE("the start line moves along the file's own direction") {
  const Imported usual = import_text(torcs_stadium, "t.xml");
  for (const bool reverse : {false, true}) {
    for (const double start_m : {200.0, -100.0}) {
      const Imported moved =
          import_text(torcs_stadium, "t.xml", {.start_m = start_m, .reverse = reverse});
      CHECK(length(moved.place_m(0) - usual.place_m(static_cast<float>(start_m))) < 0.6);
    }
  }
  CHECK(load("oval", {.start_m = 5000}).error == Contains("at most the lap's 2410 m"));
}

TEST_CASE("a designed track scales too, and a changed built-in one is named as such") {
  const Imported half = load("oval", {.scale = 0.5});
  CHECK(half->length_m() == about(load("oval")->length_m() / 2));
  CHECK(half.at(0).left.road_m == load("oval").at(0).left.road_m / 2);
  CHECK(half->spec().name == "oval (changed)");
  CHECK(load("oval", {.scale = 0.05}).error == Contains("m wide"));
  CHECK(load("oval", {.name = "Bowl"}).id() == load("oval").id());
}

TEST_CASE("a canonical track can be named, and not changed") {
  const Bytes saved = encode_track(load("gravel")->spec());
  const std::string text(saved.begin(), saved.end());
  CHECK(import_text(text, "t.track", {.name = "Dust"})->spec().name == "Dust");
  CHECK(import_text(text, "t.track", {.reverse = true}).error == Contains("cannot be changed"));
}

TEST_CASE("the notes say what was assumed, and how far smoothing moved the road") {
  CHECK(import_text(geojson_way(stadium_path(0, stadium_lap_m)), "t.json").notes ==
        Contains("the line gives no width, so the road is 12 m wide"));
  // Heights and places that zigzag by 0.3 m are smoothed to the line down their middle.
  std::string zigzag = "x,y,z,width\n";
  for (int i = 0; i < 490; ++i) {
    const double off_m = i % 2 == 0 ? 0.3 : -0.3;
    const Position place_m = stadium_at(stadium_lap_m * i / 490, off_m);
    zigzag += fmt::format("{},{},{},9\n", place_m.x, place_m.y, off_m);
  }
  const std::string notes = import_text(zigzag, "t.csv").notes;
  const auto figure_after = [&](std::string_view words) {
    REQUIRE(notes == Contains(words));
    return std::stod(notes.substr(notes.find(words) + words.size()));
  };
  CHECK(std::abs(figure_after("moved the centre line by up to ") - 0.3) < 0.05);
  CHECK(std::abs(figure_after("moved the road up or down by up to ") - 0.3) < 0.05);
}

TEST_CASE("a file of a kind that is not read is named for what it is") {
  using namespace std::string_literals;
  for (const auto& [text, kind] : std::vector<std::pair<std::string, std::string>>{
           {"PK\x03\x04\0\0doc.kml"s, "such as a KMZ"},
           {"PK\x03\x04\0\0[Content_Types].xml"s, "Excel"},
           {"\x89PNG\r\n\x1a\n\0"s, "a PNG picture"},
           {"image: a.png\noccupied_thresh: 0.45\n", "occupancy map"},
           {"[header]\n[column names]\ntime lat long\n", "VBO"},
           {"$GPRMC,123519,A,4807.038,N\n", "NMEA"},
           {R"({"osm3s": {}, "elements": []})", "Overpass JSON"},
           {"<!DOCTYPE html><html><br></html>", "a web page"},
           {"<OpenDRIVE/>", "OpenDRIVE"},
           {"cone_type,X,Y\nblue,1,2\n", "cones"},
           {"<recipe/>", "XML that starts with the element \"recipe\""}}) {
    CHECK(import_text(text, "t").error == Contains(kind));
  }
}

}  // namespace
}  // namespace chicane::test
