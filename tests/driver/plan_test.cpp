#include "shared/bots/driver/plan.hpp"

#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/bots/driver/smooth_line.hpp"
#include "shared/formats/content/cars/car_file.hpp"
#include "shared/text/csv.hpp"
#include "tests/cars/sample_car.hpp"
#include "tests/driver/session.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/real_data.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane {
namespace {

using test::must;
using Point = Vector2<double>;

/// Its tyres give 1.1 times their load sideways and 1.2 times forwards, whatever the load.
CarModel sample_car(const std::string& text = test::sample_car) {
  return must(CarModel::build(must(parse_car(text))));
}

/// The integral of the squared curvature round a closed line.
double bending_per_m(const std::vector<Point>& line) {
  double sum = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Point behind = line[i] - line[(i + line.size() - 1) % line.size()];
    const Point ahead = line[(i + 1) % line.size()] - line[i];
    const double turn_rad = std::atan2(cross(behind, ahead), dot(behind, ahead));
    sum += turn_rad * turn_rad / ((length(behind) + length(ahead)) / 2);
  }
  return sum;
}

/// A smooth line that comes no nearer to the edges than another does, in the track file's axes.
std::vector<Point> line_as_wide_as(const std::vector<Point>& other, const Track& track) {
  std::vector<float> margins_m;
  TrackPoint place;
  for (const Point& point : other) {
    place = locate(track, place.segment, Position{point.x, point.y, 0} - track.spec().origin_m);
    const CrossSection section = section_at(track, place.station_m);
    margins_m.push_back(
        min(section.left.road_m - place.offset_m, section.right.road_m + place.offset_m));
  }
  // The nearest twentieth, because the importer smooths the edges a little.
  std::sort(margins_m.begin(), margins_m.end());
  const float margin_m = margins_m[margins_m.size() / 20];

  std::vector<LineGate> gates(gate_count(track.length_m()));
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(gates.size());
    const CrossSection at = section_at(track, share * track.length_m());
    gates[i] = {plan(at.centre_m),
                {-at.forward.y, at.forward.x},
                margin_m - at.right.road_m,
                at.left.road_m - margin_m};
  }
  const std::vector<double> offsets_m = smooth_line(gates);
  std::vector<Point> line(gates.size());
  for (std::size_t i = 0; i < gates.size(); ++i) {
    line[i] = gates[i].centre_m + gates[i].left * offsets_m[i];
  }
  return line;
}

TEST_CASE("a corner's speed is the textbook's, flat, banked, slippery or over a crest") {
  const Handling handling(sample_car(test::replaced(test::sample_car, "m2 = 0.7", "m2 = 0")), 1);
  const auto near = [](double squared) {
    return doctest::Approx(std::sqrt(squared)).epsilon(0.01);
  };
  constexpr double mu = 1.1;
  constexpr double g = 9.81;
  constexpr float radius_m = 60;
  CHECK(handling.corner_speed_mps({.turn_per_m = 1 / radius_m}) == near(mu * g * radius_m));
  CHECK(handling.corner_speed_mps({.turn_per_m = -1 / radius_m, .grip = 0.5F}) ==
        near(mu / 2 * g * radius_m));

  const float sine = std::sin(0.2F);
  const float cosine = std::cos(0.2F);
  CHECK(handling.corner_speed_mps({cosine / radius_m, sine / radius_m, {0, -sine, cosine}}) ==
        near(g * radius_m * (sine + mu * cosine) / (cosine - mu * sine)));
  CHECK(handling.corner_speed_mps({.dip_per_m = -1 / radius_m}) < std::sqrt(g * radius_m));
}

TEST_CASE("downforce raises a corner's speed, and load sensitivity lowers it") {
  const Road corner{.turn_per_m = 0.01F};
  const float plain_mps = Handling(sample_car(), 1).corner_speed_mps(corner);
  const CarModel winged = sample_car(
      test::replaced(test::replaced(test::sample_car, "[rear]", "lift_area_m2 = 1\n[rear]"),
                     "[steering]", "lift_area_m2 = 1\n[steering]"));
  CHECK(Handling(winged, 1).corner_speed_mps(corner) > 1.04 * plain_mps);
  CHECK(Handling(winged, 0).corner_speed_mps(corner) == plain_mps);
  const CarModel sensitive = sample_car(test::sample_car + "load_sensitivity = 0.3");
  CHECK(Handling(sensitive, 1).corner_speed_mps(corner) < 0.98 * plain_mps);
}

TEST_CASE("a few centimetres of wobble in a banked road's survey cost next to no speed") {
  const auto slowest_mps = [](double wobble_m) {
    std::string text = "x_m,y_m,w_tr_right_m,w_tr_left_m,banking_rad\n";
    for (int i = 0; i < 1000; ++i) {
      const double angle_rad = 2 * M_PI * i / 1000;
      // The centre line wanders between edges that do not.
      const double out_m = wobble_m * std::sin(30 * angle_rad);
      text += fmt::format("{},{},{},{},-0.3\n", (160 + out_m) * std::cos(angle_rad),
                          (160 + out_m) * std::sin(angle_rad), 7 - out_m, 7 + out_m);
    }
    const test::Venue venue(must(test::track_from_text(text, "bowl.csv")), "gt");
    return std::ranges::min(venue.plan->racing, {}, &Waypoint::limit_mps).limit_mps;
  };
  CHECK(slowest_mps(0.1) > 0.96 * slowest_mps(0));
}

TEST_CASE("every line keeps the car on the road, and the two halves leave room for each other") {
  const test::Venue venue("circuit", "gt");
  const DrivingPlan& plan = *venue.plan;
  const float width_m = venue.car->spec().chassis.width_m;
  for (std::size_t i = 0; i < plan.racing.size(); ++i) {
    const CrossSection section = section_at(*venue.track, static_cast<float>(i) * plan.spacing_m);
    for (const auto* line : {&plan.left, &plan.racing, &plan.right}) {
      CHECK((*line)[i].offset_m + width_m / 2 < section.left.road_m);
      CHECK(width_m / 2 - (*line)[i].offset_m < section.right.road_m);
    }
    CHECK(plan.left[i].offset_m - plan.right[i].offset_m > width_m + 1);
  }
}

TEST_CASE("the racing line bends about as little as a published minimum-curvature line" *
          test::needs_real_data()) {
  for (const std::string name : {"Monza.csv", "Norisring.csv", "Spa.csv", "Suzuka.csv"}) {
    const auto track = test::real_data("tracks/" + name);
    const auto published = test::real_data("racelines/" + name);
    if (!track || !published) {
      continue;
    }
    const Bytes bytes = must(read_file(*published, 1U << 20U));
    const CsvTable table = must(read_csv({std::string(bytes.begin(), bytes.end())},
                                         std::array<CsvColumn, 2>{{{"x_m"}, {"y_m"}}}));
    std::vector<Point> theirs(table.lines.size());
    for (std::size_t i = 0; i < theirs.size(); ++i) {
      theirs[i] = {table.columns[0][i], table.columns[1][i]};
    }
    const std::vector<Point> ours = line_as_wide_as(theirs, *test::track_named(track->string()));
    CAPTURE(name);
    CHECK(bending_per_m(ours) < 1.05 * bending_per_m(theirs));
  }
}

}  // namespace
}  // namespace chicane
