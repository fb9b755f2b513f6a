#include <utility>

#include "shared/formats/content/tracks/readers.hpp"
#include "shared/formats/content/tracks/sections.hpp"
#include "shared/text/toml_table.hpp"

namespace chicane {
namespace {

constexpr int format_version = 1;
constexpr double max_banking_deg = 45;
constexpr double max_roughness_m = 0.24;
constexpr double max_blend_m = 1000;
constexpr double min_section_m = 0.5;

/// The keys of [road], which a section or a point may set anew for its own stretch.
struct Road {
  double width_m = default_road_width_m;
  double banking_deg = 0;
  double roughness_m = 0;
  double blend_m = 40;
  Stretch stretch;
};

/// What the sections or the points say, one entry for each.
struct Design {
  Curve curve;
  Position origin_m{};
  std::vector<double> heights_m;
  std::vector<Road> roads;
};

Surface read_surface(const TomlTable& table, std::string_view key, Surface fallback) {
  return static_cast<Surface>(table.choice(key, surface_names, static_cast<std::size_t>(fallback)));
}

Roadside read_roadside(const TomlTable& table, Roadside side) {
  if (table.has("kerb_m")) {
    side.kerb_m = table.number("kerb_m", 0, max_kerb_m);
  }
  if (table.has("barrier_m")) {
    side.barrier_m = table.number("barrier_m", 0, max_run_off_m);
  }
  if (table.has("run_off")) {
    side.run_off = read_surface(table, "run_off", Surface::grass);
  }
  return side;
}

Road read_road(const TomlTable& table, Road road) {
  road.width_m = table.number("width_m", min_road_width_m, max_road_width_m, road.width_m);
  road.banking_deg =
      table.number("banking_deg", -max_banking_deg, max_banking_deg, road.banking_deg);
  road.roughness_m = table.number("roughness_m", 0, max_roughness_m, road.roughness_m);
  road.blend_m = table.number("blend_m", 0, max_blend_m, road.blend_m);
  Stretch& stretch = road.stretch;
  stretch.surface = read_surface(table, "surface", stretch.surface);
  stretch.left = read_roadside(table.table("left"), read_roadside(table, stretch.left));
  stretch.right = read_roadside(table.table("right"), read_roadside(table, stretch.right));
  return road;
}

std::array<SurfaceSpec, surface_count> read_surfaces(const TomlTable& table) {
  std::array<SurfaceSpec, surface_count> surfaces = usual_surfaces;
  for (std::size_t i = 0; i < surface_count; ++i) {
    const TomlTable surface = table.table(surface_names[i]);
    const auto read = [&](std::string_view key, double most, std::uint16_t usual) {
      const double value = surface.number(key, 0, most, usual * double{surface_step});
      return static_cast<std::uint16_t>(nearest_whole(value / surface_step));
    };
    surfaces[i] = {read("grip", max_surface_grip, surfaces[i].grip),
                   read("drag", max_surface_drag, surfaces[i].drag)};
  }
  return surfaces;
}

PitLaneWish read_pit_lane(const TomlTable& table) {
  const auto whole = [&](std::string_view key, double low, double high) {
    return table.has(key)
               ? std::optional(static_cast<int>(nearest_whole(table.number(key, low, high))))
               : std::nullopt;
  };
  PitLaneWish wish{.entry_m = whole("entry_m", -max_lap_m, max_lap_m),
                   .exit_m = whole("exit_m", -max_lap_m, max_lap_m),
                   .limit_kph = whole("limit_kph", min_pit_limit_kph, max_pit_limit_kph)};
  if (table.has("side")) {
    wish.on_left = pit_side_names[table.choice("side", pit_side_names)] == "left";
  }
  if (wish.entry_m.has_value() != wish.exit_m.has_value()) {
    table.miss(wish.entry_m ? "exit_m" : "entry_m", "both ends of the lane, or neither");
  }
  return wish;
}

Section read_section(const TomlTable& table) {
  const bool left = table.has("left_deg");
  const bool right = table.has("right_deg");
  const bool straight = table.has("straight_m");
  if (int{left} + int{right} + int{straight} > 1) {
    table.refuse("", "has more than one of straight_m, left_deg and right_deg");
  }
  if (!left && !right && !table.has("radius_m")) {
    return {.length_m = table.number("straight_m", min_section_m, max_lap_m),
            .fits = table.boolean("fit", false)};
  }
  const double turn_deg = table.number(right ? "right_deg" : "left_deg", 0.1, 360);
  const double length_m = table.number("radius_m", 1, max_lap_m) * turn_deg * rad_per_deg;
  return {.length_m = max(length_m, min_section_m), .turn_deg = right ? -turn_deg : turn_deg};
}

Result<Design> read_sections(const TomlTable& file, const Road& usual) {
  constexpr double level_within_m = 0.01;
  Design design;
  std::vector<Section> sections;
  double height_m = 0;
  for (const TomlTable& table : file.tables("sections")) {
    sections.push_back(read_section(table));
    design.roads.push_back(read_road(table, usual));
    design.heights_m.push_back(height_m);
    height_m += table.number("rise_m", -max_track_height_m, max_track_height_m, 0);
  }
  CHICANE_TRY(file.finish());
  if (abs(height_m) > level_within_m) {
    return fail("the sections' rise_m add up to {:.6g} m; expected 0", height_m);
  }
  Result<Curve> curve = curve_along(std::move(sections));
  CHICANE_TRY(curve);
  design.curve = *std::move(curve);
  return design;
}

Result<Design> read_points(const TomlTable& file, const Road& usual) {
  Design design;
  std::vector<Plan> places;
  for (const TomlTable& table : file.tables("points")) {
    const Position place_m{table.number("x_m", -max_coordinate_m, max_coordinate_m),
                           table.number("y_m", -max_coordinate_m, max_coordinate_m),
                           table.number("z_m", -max_coordinate_m, max_coordinate_m, 0)};
    design.origin_m = places.empty() ? place_m : design.origin_m;
    const Position local_m = local_place(place_m, design.origin_m);
    places.push_back(plan(local_m));
    design.heights_m.push_back(local_m.z);
    design.roads.push_back(read_road(table, usual));
  }
  CHICANE_TRY(file.finish());
  CHICANE_TRY(within(point_name(0), check_in_metres(places, design.origin_m)));
  const std::vector<std::size_t> kept = spaced_out(places);
  Result<Curve> curve = curve_through(picked(places, kept), max_lap_m,
                                      [&](std::size_t i) { return point_name(kept[i]); });
  CHICANE_TRY(curve);
  return Design{*std::move(curve), design.origin_m, picked(design.heights_m, kept),
                picked(design.roads, kept)};
}

/// Each stretch keeps its own value, and blends into it where it begins.
template <class Value>
Profile stepped_profile(const Design& design, Value value_of) {
  constexpr double least_reach_m = 0.01;
  constexpr double most_of_stretch = 0.45;
  const std::vector<double>& stations_m = design.curve.stations_m;
  const std::size_t count = stations_m.size();
  const auto length_m = [&](std::size_t i) {
    return (i + 1 == count ? design.curve.lap_m : stations_m[i + 1]) - stations_m[i];
  };
  Profile profile;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t previous = before(i, count);
    const double room_m = most_of_stretch * min(length_m(previous), length_m(i));
    // Half the blend is a straight ramp between two knots, whose rounding takes the rest.
    const double reach_m = min(max(design.roads[i].blend_m / 2, least_reach_m), room_m) / 2;
    profile.push_back({stations_m[i] - reach_m, value_of(design.roads[previous]), reach_m});
    profile.push_back({stations_m[i] + reach_m, value_of(design.roads[i]), reach_m});
  }
  return profile;
}

Outline outline_of(Design design) {
  Outline outline{.origin_m = design.origin_m, .stretches = {}};
  for (std::size_t i = 0; i < design.roads.size(); ++i) {
    const double from_m = design.curve.stations_m[i];
    outline.height_m.push_back({from_m, design.heights_m[i], design.roads[i].blend_m / 2});
    outline.stretches.push_back(design.roads[i].stretch);
    outline.stretches.back().from_m = from_m;
  }
  outline.bank = stepped_profile(
      design, [](const Road& road) { return bank_of(road.banking_deg * rad_per_deg); });
  outline.roughness_m = stepped_profile(design, [](const Road& road) { return road.roughness_m; });
  outline.left_m = stepped_profile(design, [](const Road& road) { return road.width_m / 2; });
  outline.right_m = outline.left_m;
  outline.line = std::move(design.curve.line);
  return outline;
}

}  // namespace

Result<Outline> read_toml_track(const TextFile& text) {
  const Result<TomlTable> file = TomlTable::parse(text);
  CHICANE_TRY(file);
  file->expect_version(format_version);
  const std::string name = file->text("name", "");
  const auto surfaces = read_surfaces(file->table("surfaces"));
  const Road usual = read_road(file->table("road"), {});
  const PitLaneWish pit_lane = read_pit_lane(file->table("pit_lane"));
  const bool has_points = file->has("points");
  const bool has_sections = file->has("sections");
  if (has_points && has_sections) {
    return file->error_at("points", "cannot be mixed with sections; expected one or the other");
  }
  if (!has_points && !has_sections) {
    file->miss("sections", "a list of straights and arcs, or else a list of points");
  }
  Result<Design> design = has_points ? read_points(*file, usual) : read_sections(*file, usual);
  CHICANE_TRY(design);
  Outline outline = outline_of(*std::move(design));
  outline.name = name;
  outline.surfaces = surfaces;
  outline.pit_lane = pit_lane;
  return outline;
}

}  // namespace chicane
