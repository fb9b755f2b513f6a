#include "shared/formats/content/tracks/readers.hpp"
#include "shared/formats/content/tracks/torcs/segments.hpp"
#include "shared/formats/content/tracks/torcs/sides.hpp"
#include "shared/formats/content/tracks/torcs/surfaces.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr double usual_torcs_width_m = 15;

/// TORCS itself does not check that a lap closes, and hand-made ones miss by a little.
constexpr double most_torcs_gap_m = 5;
constexpr double most_torcs_kink_deg = 3;

/// The road is flat along each step there. Here the kinks between steps are rounded this far.
constexpr double step_rounding_m = 10;

Result<ParamSection> find_segment_list(const ParamSection& file) {
  const ParamSection main = file.section("Main Track");
  if (!main) {
    return fail("this is a TORCS file with no \"Main Track\", such as a car; expected a track");
  }
  const ParamSection current = main.section("Track Segments");
  const ParamSection list = current ? current : main.section("segments");
  for (const ParamSection& section : {main, list}) {
    if (!section.entity().empty()) {
      return section.error(fail("the entity {} is never opened; expected its text in its place",
                                excerpt(section.entity())));
    }
  }
  const double version = file.section("Header").number("version").value_or(4);
  if (version < 3 || version > 5) {
    return fail("this track is of version {}; expected 3, 4 or 5", version);
  }
  if (!list) {
    return main.error(fail("expected a section \"Track Segments\""));
  }
  return list;
}

Result<Curve> draw_segments(const std::vector<TorcsSegment>& segments, ImportLog& log) {
  std::vector<Section> steps;
  for (const TorcsSegment& segment : segments) {
    steps.insert(steps.end(), segment.steps.begin(), segment.steps.end());
  }
  Result<ForcedCurve> forced = force_curve_along(steps);
  CHICANE_TRY(forced);
  const EdgeHeights start = segments.front().heights.front();
  const EdgeHeights end = segments.back().heights.back();
  const double rise_m = (end.left_m + end.right_m - start.left_m - start.right_m) / 2;
  if (max(forced->gap_m, abs(rise_m)) > most_torcs_gap_m ||
      forced->kink_deg > most_torcs_kink_deg) {
    return fail(
        "the lap does not close: it ends {:.1f} m from its start, {:.1f} m higher, and {:.1f} "
        "degrees askew; expected at most {} m and {} degrees",
        forced->gap_m, rise_m, forced->kink_deg, most_torcs_gap_m, most_torcs_kink_deg);
  }
  if (forced->gap_m >= 0.01) {
    log.notes.push_back(
        fmt::format("the segments end {:.2f} m from their start, which was spread over the lap",
                    forced->gap_m));
  }
  return std::move(forced->curve);
}

void add_heights(Outline& outline, const std::vector<TorcsSegment>& segments, const Curve& curve,
                 double width_m) {
  constexpr double least_spacing_m = 0.1;
  const auto centre_m = [](const EdgeHeights& edges) { return (edges.left_m + edges.right_m) / 2; };
  const double rise_m =
      centre_m(segments.back().heights.back()) - centre_m(segments.front().heights.front());
  auto station_m = curve.stations_m.begin();
  for (const TorcsSegment& segment : segments) {
    for (std::size_t i = 0; i < segment.steps.size(); ++i, ++station_m) {
      const EdgeHeights& edges = segment.heights[i];
      if (outline.bank.empty() ||
          min(*station_m - outline.bank.back().at_m, curve.lap_m - *station_m) >= least_spacing_m) {
        const double height_m = centre_m(edges) - rise_m * *station_m / curve.lap_m;
        outline.height_m.push_back({*station_m, height_m, step_rounding_m});
        outline.bank.push_back(
            {*station_m, (edges.left_m - edges.right_m) / width_m, step_rounding_m});
      }
    }
  }
}

void add_stretches(Outline& outline, const ParamSection& file,
                   const std::vector<TorcsSegment>& segments, const Curve& curve) {
  constexpr double stretch_m = 5;  // Short enough to follow a side that widens.
  const ParamSection main = file.section("Main Track");
  TorcsSurfaces surfaces(file.section("Surfaces"));
  std::array<TorcsSide, 2> sides{TorcsSide(main, true), TorcsSide(main, false)};
  std::string_view road = main.text("surface").value_or("asphalt");
  std::size_t step = 0;
  for (const TorcsSegment& segment : segments) {
    const double from_m = curve.stations_m[step];
    step += segment.steps.size();
    const double length_m =
        (step < curve.stations_m.size() ? curve.stations_m[step] : curve.lap_m) - from_m;
    road = segment.source.text("surface").value_or(road);
    const Surface surface = surfaces.use_on_road(road, length_m);
    std::array<Surface, 2> run_offs{};
    for (std::size_t i = 0; i < sides.size(); ++i) {
      sides[i].enter(segment.source);
      run_offs[i] = surfaces.use_beside_road(sides[i].surface(), length_m);
    }
    const int parts = static_cast<int>(length_m / stretch_m) + 1;
    for (int part = 0; part < parts; ++part) {
      const auto roadside = [&](std::size_t i) {
        Roadside side = sides[i].roadside((part + 0.5) / parts);
        side.run_off = run_offs[i];
        return side;
      };
      outline.stretches.push_back(
          {from_m + length_m * part / parts, surface, roadside(0), roadside(1)});
    }
  }
  outline.surfaces = surfaces.specs();
}

Result<Outline> read_torcs_outline(const ParamSection& file, ImportLog& log) {
  const Result<ParamSection> list = find_segment_list(file);
  CHICANE_TRY(list);
  const ParamSection main = file.section("Main Track");
  const double width_m = main.number("width").value_or(usual_torcs_width_m);
  CHICANE_TRY(check_road_width(width_m));
  const Result<std::vector<TorcsSegment>> segments = read_torcs_segments(main, *list, width_m);
  CHICANE_TRY(segments);
  Result<Curve> curve = draw_segments(*segments, log);
  CHICANE_TRY(curve);

  Outline outline{.name = std::string(file.section("Header").text("name").value_or("")),
                  .left_m = {{.value = width_m / 2}},
                  .right_m = {{.value = width_m / 2}},
                  .stretches = {}};
  add_heights(outline, *segments, *curve, width_m);
  add_stretches(outline, file, *segments, *curve);
  outline.line = std::move(curve->line);
  log.notes.push_back(fmt::format(
      "each surface became the nearest of ours, by its name and its friction; the grip at the "
      "start is {:.2f}",
      outline.surfaces[static_cast<std::size_t>(outline.stretches.front().surface)].grip *
          double{surface_step}));
  log.notes.push_back(fmt::format(
      "barriers are at most {} m from the road, and pits, bumps and scenery were left out",
      max_run_off_m));
  return outline;
}

}  // namespace

Result<Outline> read_torcs_track(const XmlDocument& xml, ImportLog& log) {
  Status values;
  Result<Outline> outline = read_torcs_outline(ParamSection(xml, values), log);
  CHICANE_TRY(values);
  return outline;
}

}  // namespace chicane
