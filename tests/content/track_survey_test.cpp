// Tracks from CSV and GeoJSON files.
#include <algorithm>
#include <cfenv>
#include <numbers>

#include "shared/base/random.hpp"
#include "tests/content/track_checks.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/real_data.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

constexpr double full_turn_rad = 2 * std::numbers::pi;
constexpr const char* header = "x_m,y_m,w_tr_right_m,w_tr_left_m\n";

/// Rows for a circle that runs anticlockwise from its east end.
template <class Row>
std::string ring_rows(double radius_m, int count, Row row) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    const double angle_rad = full_turn_rad * i / count;
    text += row(Plan{std::cos(angle_rad), std::sin(angle_rad)} * radius_m) + "\n";
  }
  return text;
}

std::string ring_csv(double radius_m = 100, Plan middle = {}) {
  return header + ring_rows(radius_m, 120, [&](Plan at) {
           return fmt::format("{:.4f},{:.4f},5,7", at.x + middle.x, at.y + middle.y);
         });
}

/// A polygon, with a point about every `step_m` along its sides.
std::string polygon_csv(const std::vector<Plan>& corners, double step_m, double side_m = 6) {
  std::string text = header;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Plan along = corners[(i + 1) % corners.size()] - corners[i];
    const int steps = static_cast<int>(std::ceil(length(along) / step_m));
    for (int step = 0; step < steps; ++step) {
      const Plan at = corners[i] + along * (static_cast<double>(step) / steps);
      text += fmt::format("{},{},{},{}\n", at.x, at.y, side_m, side_m);
    }
  }
  return text;
}

std::string refusal(const std::string& text, const char* file = "t.csv") {
  return import_text(text, file).error;
}

TEST_CASE("a centre line keeps its start, direction, length and widths") {
  const Imported ring = import_text(ring_csv(), "maps/My Ring.CSV");
  CHECK(ring->spec().name == "My Ring");
  CHECK(ring.warnings.empty());
  CHECK(ring->length_m() == Approx(full_turn_rad * 100).epsilon(1e-4));
  CHECK(length(ring.place_m(0) - Position{100, 0, 0}) < 0.01);
  CHECK(length(ring.place_m(157.08F) - Position{0, 100, 0}) < 0.02);
  CHECK(ring.at(50).left.road_m == 7);
  CHECK(ring.at(50).right.road_m == 5);
  CHECK(ring->segment(7).length_m == Approx(2).epsilon(0.01));
}

TEST_CASE("a line that goes round twice is refused, with the first line past the start") {
  const std::string second = ring_csv(102).substr(std::string_view(header).size());
  CHECK(import_text(ring_csv() + second, "t.csv").error ==
        Contains("line 123: the line goes round the same lap more than once"));
}

TEST_CASE("a road that passes its start on the way to another loop only gets a warning") {
  const std::string second = ring_csv(150, {-50, 0}).substr(std::string_view(header).size());
  const Imported loops = import_text(ring_csv() + second, "t.csv");
  CHECK(loops->length_m() == about(full_turn_rad * 250));
  CHECK(loops.warnings == Contains("the road passes its start again"));
}

TEST_CASE("cones are named for what they are, and never become a double lap") {
  const auto cones = [](double radius_m, std::string_view tag) {
    return ring_rows(radius_m, 90,
                     [&](Plan at) { return fmt::format("{};{:.2f};{:.2f}", tag, at.x, at.y); });
  };
  for (const std::string names : {"tag;x;y\n", "cone_type;X;Y\n", ""}) {
    const std::string text = names + cones(58, "blue") + cones(62, "Yellow");
    CHECK(import_text(text, "t.csv").error == Contains("Formula Student cones"));
    CHECK(import_text(text, "t.csv", {.width_m = 4}).error == Contains("Formula Student cones"));
  }
  CHECK(
      import_text("side;x;y\n" + cones(58, "1") + cones(62, "2"), "t.csv", {.width_m = 3}).error ==
      Contains("goes round the same lap more than once"));
}

TEST_CASE("the id is the same far from the origin") {
  const std::string id = import_text(ring_csv(), "t.csv").id();
  const Imported far = import_text(ring_csv(100, {512'345.678, 5'412'345.123}), "other.csv");
  CHECK(far.id() == id);
  CHECK(length(far.place_m(0) - Position{512'445.678, 5'412'345.123, 0}) < 0.01);
  CHECK(length(far.at(0).centre_m) < 101);

  CHECK(import_text(ring_csv(100.01), "t.csv").id() != id);
}

TEST_CASE("the id does not depend on the caller's rounding mode") {
  const std::string text = ring_csv();
  std::fesetround(FE_UPWARD);
  const Imported upward = import_text(text, "t.csv");
  std::fesetround(FE_TONEAREST);
  CHECK(upward.id() == import_text(text, "t.csv").id());
}

TEST_CASE("heights and banking are kept, and their noise is not") {
  Random random(1);
  const Imported ring = import_text(
      "x_m,y_m,z_m,banking_rad,w_tr_right_m,w_tr_left_m\n" +
          ring_rows(300, 900,
                    [&](Plan at) {
                      return fmt::format("{},{},{},{},6,6", at.x, at.y,
                                         700 + at.y / 30 + random.between(-0.03F, 0.03F),
                                         -0.2 + random.between(-0.005F, 0.005F));
                    }),
      "t.csv");
  CHECK(std::abs(ring.place_m(471).z - 710) < 0.03);
  CHECK(std::abs(ring.at(471).bank - std::tan(-0.2)) < 0.003);

  // Unsmoothed, this noise would be some 60 m/s^2 at 80 m/s.
  double worst_mps2 = 0;
  const auto wheel_m = [&](int metre) { return place_on(ring.at(static_cast<float>(metre)), 4).z; };
  for (int metre = 0; metre < 1880; metre += 2) {
    const double bend_per_m = (wheel_m(metre - 4) - 2 * wheel_m(metre) + wheel_m(metre + 4)) / 16;
    worst_mps2 = std::max(worst_mps2, std::abs(bend_per_m) * 80 * 80);
  }
  CHECK(worst_mps2 < 6);
}

TEST_CASE("bounds give the road between them, even when their pairs are askew") {
  const auto bounds = [](double right_m, double left_m) {
    return "right_bound_x,right_bound_y,right_bound_z,left_bound_x,left_bound_y,left_bound_z\n" +
           ring_rows(1, 400, [&](Plan at) {
             const Plan right = at * right_m + left_of(at) * 2.0;
             const Plan left = at * left_m - left_of(at) * 2.0;
             return fmt::format("{},{},51,{},{},50", right.x, right.y, left.x, left.y);
           });
  };
  const Imported ring = import_text(bounds(105, 95), "t.csv");
  CHECK(length(ring.place_m(0) - Position{100, 0, 50.5}) < 0.01);
  CHECK(ring.at(99).left.road_m == Approx(5).epsilon(0.002));
  CHECK(ring.at(99).bank == Approx(-0.1).epsilon(0.001));
  CHECK(refusal(bounds(95, 105)) == Contains("line 2: the left bound lies to the right"));
}

TEST_CASE("corners get kerbs and gravel traps, and straights get neither") {
  const Imported square = import_text(
      polygon_csv({{0, 0}, {300, 0}, {300, 300}, {-300, 300}, {-300, 0}}, 300), "t.csv");
  const CrossSection corner = square.at(300);
  CHECK(corner.left.kerb_m - corner.left.road_m == 1);
  CHECK(square->spec().nodes[corner.segment].right.run_off == Surface::gravel);
  const CrossSection straight = square.at(100);
  CHECK(straight.left.kerb_m == straight.left.road_m);
  CHECK(square->spec().nodes[straight.segment].right.run_off == Surface::grass);
  CHECK(corner.right.barrier_m > straight.right.barrier_m);
}

TEST_CASE("sparse points give straight straights and round corners") {
  const Imported track = import_text(
      std::string(header) +
          "0,0,6,6\n400,0,6,6\n414.14,5.86,6,6\n420,20,6,6\n420,200,6,6\n414,214,6,6\n400,220,6,6\n"
          "0,220,6,6\n-14,214,6,6\n-20,200,6,6\n-20,20,6,6\n-14,6,6,6\n",
      "t.csv");
  for (const float station_m : {15.0F, 100.0F, 200.0F, 385.0F}) {
    CHECK(std::abs(track.place_m(station_m).y) < 1);
    CHECK(std::abs(track.at(station_m).forward.y) < 0.002F);
  }
  for (const float station_m : {404.0F, 410.0F, 416.0F, 422.0F, 428.0F}) {
    // The points lie on a circle of 20 m, and their polygon comes 1.5 m inside it.
    CHECK(std::abs(length(track.place_m(station_m) - Position{400, 20, 0}) - 20) < 0.5);
  }
}

TEST_CASE("a hairpin tighter than the road is wide is opened up, with a warning") {
  const Imported track = import_text(
      polygon_csv({{0, 0}, {200, 0}, {200, 6}, {100, 6}, {0, 100}, {-100, 0}}, 3, 12), "t.csv");
  check_drivable(*track);
  CHECK(track.warnings == Contains("t.csv: corners tighter than a radius of 9 m were eased at "));
  CHECK(track.warnings == Contains("its left side was narrowed at "));
  CHECK(length(track.place_m(0)) < 0.01);
  CHECK(std::abs(track.place_m(100).y) < 0.01);
}

TEST_CASE("a barrier stops halfway to the road beside it") {
  const Imported track =
      import_text(polygon_csv({{0, 0}, {300, 0}, {300, 22}, {-300, 22}, {-300, 0}}, 5), "t.csv");
  CHECK(track.at(50).left.barrier_m == Approx(11).epsilon(0.01));
  CHECK(track.at(50).right.barrier_m == 16);
}

TEST_CASE("any scribble is either refused or can be driven") {
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<Plan> corners(3 + random.below(4));
    for (Plan& corner : corners) {
      corner = {random.between(0, 200), random.between(0, 200)};
    }
    const Imported track =
        import_text(polygon_csv(corners, random.between(1, 60), random.between(2, 12)), "t.csv");
    if (track.track) {
      check_drivable(*track);
      ++accepted;
    } else {
      CHECK(track.error == Contains("doubles back"));
    }
  }
  CHECK(accepted > 10);
}

TEST_CASE("a wrong centre line is refused with the place and the cause") {
  const std::string ring = ring_csv();
  CHECK(refusal(ring.substr(0, ring.find("\n-100."))) ==
        Contains("t.csv: line 61: the line does not close"));
  CHECK(refusal(ring + "100,0,5,7\n99.8,5.2,5,7\n99.4,10.4,5,7") == Contains("doubles back"));
  CHECK(refusal(ring + "100,0,0,0") ==
        Contains("t.csv: line 122: the road is 0 m wide; expected 3 to 400 m"));
  CHECK(refusal(ring + "100,0,-1,9") == Contains("line 122: the road reaches -1 m"));
  CHECK(refusal(ring + "1e300,0,5,5") == Contains("line 122: a coordinate is out of range"));
  CHECK(refusal(ring_csv(0.01, {9.28, 45.62})) == Contains("look like degrees"));
  CHECK(refusal(ring_csv(10)) == Contains("expected 100 to 100000 m"));
  CHECK(refusal(ring_csv(20'000)) == Contains("expected 100 to 100000 m"));
  CHECK(refusal(std::string(header) + "0,0,5,5") == Contains("at least 3 points"));
  CHECK(refusal(ring.substr(ring.find('\n'))) == Contains("there is no header"));
  CHECK(refusal("x_m,y_m,w_tr_right_m,w_tr_left_m,banking_rad\n0,0,5,5,12") ==
        Contains("line 2: banking_rad is 12; expected radians"));
}

TEST_CASE("a long last step is warned of, unless the first point is repeated") {
  std::string line = polygon_csv({{0, 0}, {300, 0}, {300, 100}, {0, 100}}, 10);
  line = header + std::string("-150,0,6,6\n") + line.substr(line.find('\n') + 1);
  line.resize(line.find("\n0,100,") + 1);
  const Imported open = import_text(line, "t.csv");
  CHECK(open.warnings == Contains("line 72: the line ends 189 m from its start, and is closed by"));
  const Imported closed = import_text(line + "-150,0,6,6\n", "t.csv");
  CHECK(closed.warnings != Contains("is closed by"));
  CHECK(closed.id() == open.id());
}

TEST_CASE("bounds that repeat their first point close, however long their last step") {
  std::string half = "right_bound_x,right_bound_y,left_bound_x,left_bound_y\n";
  for (int step = 0; step <= 30; ++step) {
    const Plan at{std::cos(full_turn_rad * step / 60), std::sin(full_turn_rad * step / 60)};
    half += fmt::format("{},{},{},{}\n", 105 * at.x, 105 * at.y, 95 * at.x, 95 * at.y);
  }
  CHECK(refusal(half) == Contains("line 32: the line does not close"));
  CHECK(refusal(half + "105,0,95,0\n") == "accepted");
}

TEST_CASE("what is not used is warned of") {
  const Imported ring = import_text(
      "x_m,y_m,w_tr_right_m,w_tr_left_m,banking\n" +
          ring_rows(100, 60, [](Plan at) { return fmt::format("{},{},5,5,0.1", at.x, at.y); }),
      "t.csv", {.width_m = 9});
  CHECK(ring.warnings == Contains("columns that are not used: \"banking\""));
  CHECK(ring.warnings == Contains("--track-width-m changes nothing"));
}

/// A circle of 500 m at 60 degrees north, where a degree is 55,800 m east and 111,412 m north.
std::string positions(double longitude_deg = 10, const char* height = "") {
  const auto position = [&](Plan at) {
    return fmt::format("[{:.8f}, {:.8f}{}]", std::remainder(longitude_deg + at.x / 55'800, 360),
                       60 + at.y / 111'412, height);
  };
  return "[" + ring_rows(500, 40, [&](Plan at) { return position(at) + ","; }) +
         position({500, 0}) + "]";
}

std::string line_string(const std::string& coordinates = positions()) {
  return R"({"type": "LineString", "coordinates": )" + coordinates + "}";
}

std::string feature(const std::string& name, const std::string& geometry = line_string()) {
  return R"({"type": "Feature", "properties": {"Name": ")" + name + R"("}, "geometry": )" +
         geometry + "}";
}

std::string collection(const std::string& features) {
  return R"({"type": "FeatureCollection", "features": [)" + features + "]}";
}

TEST_CASE("GeoJSON becomes metres east and north of its first point") {
  const Imported ring =
      import_text(line_string(positions(10, ", 250")), "t.geojson", {.width_m = 9});
  CHECK(ring->length_m() == Approx(full_turn_rad * 500).epsilon(1e-4));
  CHECK(length(ring.place_m(785.4F) - Position{-500, 500, 250}) < 0.2);
  CHECK(ring.at(0).left.road_m == 4.5F);
  CHECK(import_text(line_string(positions(180)), "t.json")->length_m() == Approx(ring->length_m()));
}

TEST_CASE("several circuits are listed, and one is picked by its name or number") {
  const std::string both = collection(feature("Short") + "," + feature("Grand Prix"));
  CHECK(refusal(both, "t.geojson") ==
        "t.geojson: there are 2 circuits; pick one by number or name, with --circuit or the key "
        "`circuit`: 1 \"Short\" (3138 m), 2 \"Grand Prix\" (3138 m). To see them, run chicane "
        "track on the file with --list --svg laps.svg");
  CHECK(import_text(both, "t.geojson", {.circuit = "grand prix"})->spec().name == "Grand Prix");
  CHECK(import_text(both, "t.geojson", {.circuit = "1"})->spec().name == "Short");
  CHECK(import_text(both.substr(0, both.size() - 3) + R"(, "id": "gp"}]})", "t.geojson",
                    {.circuit = "GP"})
            ->spec()
            .name == "Grand Prix");
  CHECK(import_text(both, "t.geojson", {.circuit = "3"}).error ==
        Contains("no circuit is called \"3\""));
}

TEST_CASE("wrong GeoJSON is refused with the place and the cause") {
  CHECK(refusal("{\n\"type\": oops}") == Contains("line 2: this is not valid JSON"));
  CHECK(refusal("[", "t.geojson") == Contains("not valid JSON at the end of the file"));
  CHECK(refusal(line_string("[\n[NaN, 2]]")) ==
        Contains("line 2: this is not valid JSON at \"NaN"));
  CHECK(refusal("{}") == Contains("there is no line in the file"));
  CHECK(refusal(line_string("null")) == Contains("the line has no points"));
  CHECK(refusal(line_string("[[1, 2], [1, \"2\"]]")) == Contains("point 2: expected [longitude"));
  CHECK(refusal(line_string("[[1, 2], [1, 2, 3]]")) ==
        Contains("point 2: some points have a height"));
  CHECK(refusal(line_string("[[512000, 5412000]]")) == Contains("is not on the globe"));
  CHECK(refusal(line_string("[\n[1e999, 2]]")) == Contains("line 2: the number \"1e999\" is too"));
}

TEST_CASE("a track file past a limit is refused before it is parsed") {
  // Neither is valid, so a parser would have said something else.
  CHECK(refusal("{" + std::string(100'000, '[')) == Contains("nested more than 32 deep"));
  CHECK(refusal("{" + std::string(2'000'000, ',')) == Contains("line 1: more than 2000000 values"));
  CHECK(refusal(std::string(max_track_file_bytes + 1, '\0')) ==
        Contains("expected at most 33554432"));
}

TEST_CASE("a polygon's holes are warned of") {
  const Imported ring = import_text(
      R"({"type": "Polygon", "coordinates": [)" + positions() + "," + positions() + "]}", "t.json");
  CHECK(ring.warnings == Contains("the polygon has holes"));
}

TEST_CASE("real tracks have their known lengths, and can be driven" * needs_real_data()) {
  // Baku is 6,003 m long, but the file's 86 points cut its corners: their polygon is 5,947 m.
  const std::vector<std::pair<std::string, double>> tracks{{"Monza.csv", 5790},
                                                           {"Spa.csv", 7000},
                                                           {"IMS.csv", 4022},
                                                           {"Norisring.csv", 2296},
                                                           {"Shanghai.csv", 5445},
                                                           {"Suzuka.csv", 5803},
                                                           {"LVMS_2d_centerline_banking.csv", 2472},
                                                           {"mount_panorama_bounds_3d.csv", 6250},
                                                           {"mc-1929.geojson", 3337},
                                                           {"az-2016.geojson", 5947},
                                                           {"de-1927.geojson", 5148},
                                                           {"it-1922.geojson", 5793}};
  for (const auto& known : tracks) {
    CAPTURE(known.first);
    if (const auto file = real_data("tracks/" + known.first)) {
      const Imported track = load(file->string());
      CHECK(track->length_m() == Approx(known.second).epsilon(0.002));
      check_drivable(*track);
    }
  }
}

}  // namespace
}  // namespace chicane::test
