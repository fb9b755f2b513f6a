#include "shared/formats/content/tracks/lay_track.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "shared/formats/content/tracks/centre_line.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/roadside.hpp"

namespace chicane {
namespace {

/// One for each point of the centre line, so about a metre apart.
using Samples = std::vector<double>;

Samples sample(const Profile& profile, const CentreLine& line) {
  Samples samples;
  samples.reserve(line.outline_m.size());
  for (std::size_t i = 0; i < line.outline_m.size(); ++i) {
    samples.push_back(value_at(profile, line.outline_lap_m, line.profile_m(i)));
  }
  return samples;
}

/// Straight from each of the file's values to the next.
Profile unrounded(Profile profile) {
  for (Knot& knot : profile) {
    knot.rounding_m = 0;
  }
  return profile;
}

double mean_square_third_difference(const Samples& samples) {
  const std::size_t count = samples.size();
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t next = after(i, count);
    sum += square(samples[after(next, count)] - samples[before(i, count)] -
                  3 * (samples[next] - samples[i]));
  }
  return sum / static_cast<double>(count);
}

/// Blurs a measured height until it no longer shakes a fast car, and no further. A change of 1 in
/// the samples lifts a wheel by `lift_m`.
Samples calmed(const Profile& profile, const CentreLine& line, double lift_m, std::string_view name,
               ImportLog& log) {
  constexpr double speed_mps = 80;
  constexpr double calm_jerk_mps3 = 25;  // As of 0.1 g at 4 Hz.
  constexpr int passes_per_round = 8;
  constexpr int max_rounds = 100;  // A blur of 20 m.
  const double calm = square(calm_jerk_mps3 / (lift_m * speed_mps * speed_mps * speed_mps));
  Samples samples = sample(profile, line);
  int rounds = 0;
  for (; rounds < max_rounds && mean_square_third_difference(samples) > calm; ++rounds) {
    samples = blurred(std::move(samples), passes_per_round);
  }
  const Samples measured = sample(unrounded(profile), line);
  double most_m = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    most_m = max(most_m, abs(samples[i] - measured[i]) * lift_m);
  }
  if (most_m >= noticed_movement_m) {
    log.notes.push_back(fmt::format(
        "smoothing the {}{} moved the road up or down by up to {:.2f} m", name,
        rounds == 0 ? "" : fmt::format(" over {:.0f} m", sqrt(rounds * passes_per_round / 2.0)),
        most_m));
  }
  return samples;
}

const Stretch* stretch_at(const Outline& outline, double at_m) {
  return &*std::prev(std::ranges::upper_bound(outline.stretches, at_m, {}, &Stretch::from_m));
}

/// Makes left and right those of the direction of racing.
Outline with_sides_as_raced(Outline outline) {
  if (outline.reversed) {
    std::swap(outline.left_m, outline.right_m);
    for (Knot& knot : outline.bank) {
      knot.value = -knot.value;
    }
    for (Stretch& stretch : outline.stretches) {
      std::swap(stretch.left, stretch.right);
    }
  }
  return outline;
}

std::vector<RoadNode> shape_road(const Outline& outline, const CentreLine& line, ImportLog& log) {
  constexpr int width_passes = 16;
  constexpr double outer_wheel_m = 6;
  Samples heights_m = sample(outline.height_m, line);
  Samples banks = sample(outline.bank, line);
  Samples lefts_m = sample(outline.left_m, line);
  Samples rights_m = sample(outline.right_m, line);
  const Samples roughnesses_m = sample(outline.roughness_m, line);
  if (outline.measured) {
    heights_m = calmed(outline.height_m, line, 1, "heights", log);
    banks = calmed(outline.bank, line, outer_wheel_m, "banking", log);
    lefts_m = blurred(std::move(lefts_m), width_passes);
    rights_m = blurred(std::move(rights_m), width_passes);
  }
  std::vector<RoadNode> road;
  double station_m = 0;
  for (std::size_t i = 0; i < line.places.size(); ++i) {
    road.push_back({line.places[i], station_m, heights_m[i], banks[i], lefts_m[i], rights_m[i],
                    roughnesses_m[i], stretch_at(outline, line.profile_m(i))});
    station_m += length(line.places[after(i, line.places.size())] - line.places[i]);
  }
  return road;
}

bool is_sharp(const std::vector<RoadNode>& road, std::size_t i) {
  constexpr double tight_radius_m = 16;
  constexpr double sharp_kink_m = 0.02;
  const RoadNode& behind = road[before(i, road.size())];
  const RoadNode& ahead = road[after(i, road.size())];
  return abs(curvature_per_m(behind.place, road[i].place, ahead.place)) * tight_radius_m > 1 ||
         abs(behind.height_m + ahead.height_m - 2 * road[i].height_m) > sharp_kink_m;
}

/// Drops every other node, except near tight corners and the lips of ramps. A change of spacing
/// skews a cross-section by more the sharper the turn, so it is kept a little way off.
std::vector<RoadNode> thinned(const std::vector<RoadNode>& road) {
  constexpr int reach_nodes = 4;
  Samples sharpness;
  for (std::size_t i = 0; i < road.size(); ++i) {
    sharpness.push_back(is_sharp(road, i) ? 1 : 0);
  }
  sharpness = blurred(std::move(sharpness), reach_nodes);
  std::vector<RoadNode> kept;
  for (std::size_t i = 0; i < road.size(); ++i) {
    if (i % 2 == 0 || sharpness[i] > 0) {
      kept.push_back(road[i]);
    }
  }
  return kept;
}

/// The middle of the box around the road, in whole metres.
Position middle_of(const std::vector<RoadNode>& road) {
  const auto middle = [&](auto coordinate) {
    const auto [low, high] = std::ranges::minmax(road, {}, coordinate);
    return nearest_whole((coordinate(low) + coordinate(high)) / 2);
  };
  return {middle([](const RoadNode& node) { return node.place.x; }),
          middle([](const RoadNode& node) { return node.place.y; }),
          middle([](const RoadNode& node) { return node.height_m; })};
}

/// What does not fit stays out of range, for Track::build to refuse.
template <class Whole>
Whole in_steps(double value, double step) {
  return static_cast<Whole>(clamp(nearest_whole(value / step), std::numeric_limits<Whole>::min(),
                                  std::numeric_limits<Whole>::max()));
}

}  // namespace

Result<Track> lay_track(const Outline& outline, ImportLog& log) {
  const Result<CentreLine> line = draw_centre_line(outline, log);
  CHICANE_TRY(line);
  const Outline raced = with_sides_as_raced(outline);
  const std::vector<RoadNode> road = thinned(shape_road(raced, *line, log));
  const LaidSide left = lay_side(road, Side::left);
  const LaidSide right = lay_side(road, Side::right);
  for (const auto& [name, side] : {std::pair{"left", &left}, std::pair{"right", &right}}) {
    if (!side->narrowed_at_m.empty()) {
      log.warnings.push_back(
          fmt::format("the road is wider than a corner has room for: its {} side was narrowed {}",
                      name, list_places(side->narrowed_at_m)));
    }
  }

  const Position middle_m = middle_of(road);
  TrackSpec spec{
      .name = outline.name, .origin_m = outline.origin_m + middle_m, .surfaces = outline.surfaces};
  for (std::size_t i = 0; i < road.size(); ++i) {
    spec.nodes.push_back(
        {.x = in_steps<std::int32_t>(road[i].place.x - middle_m.x, plan_step_m),
         .y = in_steps<std::int32_t>(road[i].place.y - middle_m.y, plan_step_m),
         .z = in_steps<std::int32_t>(road[i].height_m - middle_m.z, height_step_m),
         .bank = in_steps<std::int16_t>(road[i].bank, bank_step),
         .roughness = in_steps<std::uint8_t>(road[i].roughness_m, roughness_step_m),
         .surface = road[i].stretch->surface,
         .left = left.nodes[i],
         .right = right.nodes[i]});
  }
  return Track::build(std::move(spec));
}

}  // namespace chicane
