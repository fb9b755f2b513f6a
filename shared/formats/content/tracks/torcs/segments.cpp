#include "shared/formats/content/tracks/torcs/segments.hpp"

#include <numbers>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr double deg_per_rad = 180 / std::numbers::pi;

struct SegmentShape {
  double length_m = 0;  // With the mean radius. Heights and steps go by this length.
  double arc_rad = 0;   // To the left.
  double radius_m = 0;
  double end_radius_m = 0;
};

/// What one segment hands on to the next.
struct Running {
  EdgeHeights end;
  EdgeHeights end_slope;  // For each metre along.
  std::optional<double> grade;
};

Result<SegmentShape> read_shape(const ParamSection& segment, std::string_view type) {
  if (type == "str") {
    const double length_m = segment.number("lg").value_or(-1);
    if (length_m < 0) {
      return fail("expected lg, which is a straight's length");
    }
    return SegmentShape{length_m};
  }
  if (type != "lft" && type != "rgt") {
    return fail("its type is {}; expected str, lft or rgt", excerpt(type));
  }
  const double radius_m = segment.number("radius").value_or(0);
  const double end_radius_m = segment.number("end radius").value_or(radius_m);
  const double arc_rad = segment.number("arc").value_or(-1);
  if (min(radius_m, end_radius_m) < 1 || arc_rad < 0 || arc_rad * deg_per_rad > 3600) {
    return fail("expected a radius of at least 1 m, and an arc of 0 to 3600 degrees");
  }
  return SegmentShape{(radius_m + end_radius_m) / 2 * arc_rad, type == "lft" ? arc_rad : -arc_rad,
                      radius_m, end_radius_m};
}

double count_steps(const ParamSection& segment, double length_m, double usual_step_m) {
  const double stated = segment.number("profil steps").value_or(1);
  if (stated >= 2) {
    return stated;
  }
  const double step_m = segment.number("profil steps length").value_or(usual_step_m);
  // TORCS divides floats, and a length is often a whole number of steps.
  return step_m > 0 ? static_cast<float>(length_m) / static_cast<float>(max(step_m, 1e-6)) + 1 : 1;
}

/// The arcs are of one length, and their radii go evenly from the first to the last.
std::vector<Section> cut_into_steps(const SegmentShape& shape, std::size_t count) {
  const auto steps = static_cast<double>(count);
  if (count == 1 || shape.radius_m == shape.end_radius_m) {
    return std::vector<Section>(count,
                                {shape.length_m / steps, shape.arc_rad * deg_per_rad / steps});
  }
  const auto radius_m = [&](std::size_t i) {
    return lerp(shape.radius_m, shape.end_radius_m, static_cast<double>(i) / (steps - 1));
  };
  double curvature_per_m = 0;
  for (std::size_t i = 0; i < count; ++i) {
    curvature_per_m += 1 / radius_m(i);
  }
  const double step_m = shape.arc_rad / curvature_per_m;
  std::vector<Section> arcs;
  arcs.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    arcs.push_back({abs(step_m), step_m / radius_m(i) * deg_per_rad});
  }
  return arcs;
}

/// At the start or the end. A height for the centre levels the road, unless a banking is given too.
EdgeHeights read_heights(const ParamSection& segment, const std::string& end, EdgeHeights edges,
                         std::optional<double> graded_m, double width_m) {
  edges = {segment.number("z " + end + " left").value_or(edges.left_m),
           segment.number("z " + end + " right").value_or(edges.right_m)};
  const std::optional<double> stated_m = segment.number("z " + end);
  const double centre_m = stated_m.value_or(graded_m.value_or((edges.left_m + edges.right_m) / 2));
  double lift_m = stated_m ? 0 : (edges.left_m - edges.right_m) / 2;
  if (const std::optional<double> banking_rad = segment.number("banking " + end)) {
    lift_m = bank_of(clamp_magnitude(*banking_rad, 1.5)) * width_m / 2;
  }
  return {centre_m + lift_m, centre_m - lift_m};
}

EdgeHeights read_slopes(const ParamSection& segment, const std::string& key, EdgeHeights usual) {
  const std::optional<double> both = segment.number(key);
  return {both.value_or(segment.number(key + " left").value_or(usual.left_m)),
          both.value_or(segment.number(key + " right").value_or(usual.right_m))};
}

/// The cubic with these values and slopes at 0 and 1.
double hermite(double from, double from_slope, double to, double to_slope, double share) {
  const double rest = 1 - share;
  return lerp(from, to, share * share * (3 - 2 * share)) +
         share * rest * (from_slope * rest - to_slope * share);
}

std::vector<EdgeHeights> read_profile(const ParamSection& segment, double length_m,
                                      std::size_t count, double width_m, Running& running) {
  const EdgeHeights start = read_heights(segment, "start", running.end, {}, width_m);
  const std::optional<double> grade = segment.number("grade");
  running.grade = grade ? grade : running.grade;
  std::optional<double> graded_m;
  if (running.grade) {
    graded_m = (start.left_m + start.right_m) / 2 + *running.grade * length_m;
  }
  const EdgeHeights end = read_heights(segment, "end", running.end, graded_m, width_m);
  const EdgeHeights from = read_slopes(segment, "profil start tangent", running.end_slope);
  const EdgeHeights to = read_slopes(segment, "profil end tangent", running.end_slope);
  running.end = end;
  running.end_slope = to;
  if (segment.text("profil").value_or("spline") != "spline") {
    const double run_m = max(length_m, 1e-3);
    running.end_slope = {(end.left_m - start.left_m) / run_m,
                         (end.right_m - start.right_m) / run_m};
  }
  std::vector<EdgeHeights> heights;
  for (std::size_t i = 0; i <= count; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(count);
    const auto height_m = [&](double EdgeHeights::* edge) {
      return hermite(start.*edge, from.*edge * length_m, end.*edge, to.*edge * length_m, share);
    };
    heights.push_back({height_m(&EdgeHeights::left_m), height_m(&EdgeHeights::right_m)});
  }
  return heights;
}

}  // namespace

Result<std::vector<TorcsSegment>> read_torcs_segments(const ParamSection& main,
                                                      const ParamSection& list, double width_m) {
  const std::vector<ParamSection> sources = list.sections();
  if (sources.size() > max_torcs_segments) {
    return fail("more than {} segments", max_torcs_segments);
  }
  const double usual_step_m = main.number("profil steps length").value_or(0);
  std::vector<TorcsSegment> segments;
  Running running;
  double steps_left = max_torcs_steps;
  for (const ParamSection& source : sources) {
    const std::optional<std::string_view> type = source.text("type");
    if (!type) {
      continue;
    }
    const Result<SegmentShape> shape = read_shape(source, *type);
    if (!shape) {
      return source.error(shape.error());
    }
    const bool is_spline = source.text("profil").value_or("spline") == "spline";
    const double steps = is_spline ? count_steps(source, shape->length_m, usual_step_m) : 1;
    if (steps > steps_left) {
      return source.error(fail("the track has more than {} steps", max_torcs_steps));
    }
    const auto count = static_cast<std::size_t>(steps);
    steps_left -= static_cast<double>(count);
    std::vector<EdgeHeights> heights =
        read_profile(source, shape->length_m, count, width_m, running);
    if (shape->length_m > 0) {
      segments.push_back({source, cut_into_steps(*shape, count), std::move(heights)});
    }
  }
  return segments;
}

}  // namespace chicane
