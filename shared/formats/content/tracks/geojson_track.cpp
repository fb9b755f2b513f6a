#include <algorithm>

#include <nlohmann/json.hpp>

#include "shared/base/utf8.hpp"
#include "shared/formats/content/tracks/readers.hpp"
#include "shared/formats/content/tracks/survey.hpp"
#include "shared/text/structured_text.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

using Json = nlohmann::json;

/// A line in the file, and what its feature is called. It points into the document.
struct Circuit {
  const Json* positions = nullptr;
  std::string_view name;
  std::string_view id;
  bool has_holes = false;
};

Result<Json> parse_json(std::string_view text) {
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    const std::size_t at = std::min(error.byte - 1, text.size());
    return fail("line {}: this is not valid JSON at {}", line_at(text, at),
                at == text.size() ? "the end of the file" : excerpt(text.substr(at)));
  } catch (const Json::out_of_range& error) {
    // The library gives no place, but its message ends with the number, in quotes.
    std::string_view number = error.what();
    number = number.substr(number.find('\'') + 1);
    number = number.substr(0, number.find('\''));
    return fail("line {}: the number {} is too large", line_at(text, text.find(number)),
                excerpt(number));
  }
}

/// Null if there is none. The key is in lower case, and the file's may be in any.
const Json& member(const Json& object, std::string_view key) {
  static const Json none;
  if (object.is_object()) {
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
      if (entry.key().size() == key.size() && lower_case(entry.key()) == key) {
        return *entry;
      }
    }
  }
  return none;
}

std::string_view text_member(const Json& object, std::string_view key) {
  constexpr std::size_t most_bytes = 200;
  const Json& value = member(object, key);
  return value.is_string() ? clipped(value.get_ref<const std::string&>(), most_bytes) : "";
}

void find_circuits(const Json& object, Circuit owner, std::vector<Circuit>& circuits) {
  const auto add = [&](const Json& positions) {
    circuits.push_back({&positions, owner.name, owner.id});
  };
  const auto add_outer_ring = [&](const Json& rings) {
    add(rings.is_array() && !rings.empty() ? rings.front() : rings);
    circuits.back().has_holes = rings.size() > 1;
  };
  const std::string type = lower_case(text_member(object, "type"));
  const Json& coordinates = member(object, "coordinates");
  if (type == "linestring") {
    add(coordinates);
  } else if (type == "polygon") {
    add_outer_ring(coordinates);
  } else if (type == "multilinestring") {
    std::for_each(coordinates.begin(), coordinates.end(), add);
  } else if (type == "multipolygon") {
    std::for_each(coordinates.begin(), coordinates.end(), add_outer_ring);
  } else if (type == "feature") {
    owner.name = text_member(member(object, "properties"), "name");
    owner.id = text_member(member(object, "properties"), "id");
    owner.id = owner.id.empty() ? text_member(object, "id") : owner.id;
    find_circuits(member(object, "geometry"), owner, circuits);
  } else if (type == "featurecollection" || type == "geometrycollection") {
    for (const Json& part : member(object, type.starts_with('f') ? "features" : "geometries")) {
      find_circuits(part, owner, circuits);
    }
  }
}

std::string list_circuits(const std::vector<Circuit>& circuits) {
  constexpr std::size_t most_listed = 50;
  std::vector<std::string> names;
  for (const Circuit& circuit : circuits) {
    const std::string_view name = circuit.name.empty() ? circuit.id : circuit.name;
    names.push_back(
        fmt::format("{} {}", names.size() + 1, name.empty() ? "(no name)" : excerpt(name)));
  }
  return first_few(names, most_listed);
}

Result<Circuit> pick_circuit(const std::vector<Circuit>& circuits, const std::string& wanted) {
  if (circuits.empty()) {
    return fail("there is no line in the file; expected GeoJSON with a LineString or a Polygon");
  }
  const std::string key = lower_case(wanted);
  std::vector<Circuit> matches;
  for (std::size_t i = 0; i < circuits.size(); ++i) {
    if (key.empty() || key == std::to_string(i + 1) || key == lower_case(circuits[i].name) ||
        key == lower_case(circuits[i].id)) {
      matches.push_back(circuits[i]);
    }
  }
  if (matches.size() == 1) {
    return matches.front();
  }
  const std::string cause = matches.empty() ? "no circuit is called " + excerpt(wanted)
                                            : fmt::format("there are {} circuits", matches.size());
  return fail("{}; pick one by number or name, with --circuit or the key `circuit`: {}", cause,
              list_circuits(circuits));
}

/// Longitude and latitude in degrees, and the height in metres.
Result<Position> read_position(const Json& position, std::size_t size_of_first) {
  const auto is_number = [](const Json& value) { return value.is_number(); };
  if (!position.is_array() || position.size() < 2 ||
      !std::all_of(position.begin(), position.end(), is_number)) {
    return fail("expected [longitude, latitude] or [longitude, latitude, height], as numbers");
  }
  if ((position.size() > 2) != (size_of_first > 2)) {
    return fail("some points have a height and some have none; expected all or none");
  }
  const Position place{position[0].get<double>(), position[1].get<double>(),
                       position.size() > 2 ? position[2].get<double>() : 0};
  if (abs(place.x) > 180 || abs(place.y) > 90) {
    return fail("[{}, {}] is not on the globe; expected longitude and latitude, in degrees",
                place.x, place.y);
  }
  return place;
}

/// Metres east and north on the plane that touches the WGS 84 ellipsoid at `origin`, to the second
/// order, which is within 3 cm at 10 km in middle latitudes.
Position project(const Position& place, const Position& origin) {
  constexpr double equator_radius_m = 6'378'137;
  constexpr double eccentricity_squared = 6.69437999014e-3;
  constexpr double radians = 3.14159265358979323846 / 180;

  const double sine = sin_of_turns(static_cast<float>(origin.y / 360));
  const double cosine = cos_of_turns(static_cast<float>(origin.y / 360));
  const double squash = 1 - eccentricity_squared * sine * sine;
  const double east_radius_m = equator_radius_m / sqrt(squash);
  const double north_radius_m = east_radius_m * (1 - eccentricity_squared) / squash;

  const double east_deg = place.x - origin.x;
  const double east_rad = (east_deg - 360 * nearest_whole(east_deg / 360)) * radians;
  const double north_m = (place.y - origin.y) * radians * north_radius_m;
  return {east_rad * (east_radius_m * cosine - north_m * sine),
          north_m + east_radius_m * sine * cosine * east_rad * east_rad / 2, place.z};
}

Result<Outline> read_circuit(const Circuit& circuit, double width_m,
                             std::vector<std::string>& warnings) {
  const Json& positions = *circuit.positions;
  if (!positions.is_array() || positions.empty()) {
    return fail("the line has no points; expected a list of them in \"coordinates\"");
  }
  std::vector<SurveyPoint> points;
  Position origin{};
  for (const Json& position : positions) {
    const Result<Position> place = read_position(position, positions.front().size());
    CHICANE_TRY(within(point_name(points.size()), place));
    origin = points.empty() ? *place : origin;
    points.push_back({project(*place, origin), width_m / 2, width_m / 2});
  }
  if (circuit.has_holes) {
    warnings.emplace_back("the polygon has holes; its outer ring is taken for the centre line");
  }
  Result<Outline> outline = outline_of_survey(points, point_name, warnings);
  if (outline) {
    outline->name = circuit.name;
  }
  return outline;
}

}  // namespace

Result<Outline> read_geojson_track(const TextFile& file, const TrackOptions& options,
                                   std::vector<std::string>& warnings) {
  const Result<std::string> text = screen_structured_text(file);
  const Result<Json> document = text ? parse_json(*text) : text.error();
  CHICANE_TRY(document);
  std::vector<Circuit> circuits;
  find_circuits(*document, {}, circuits);
  const Result<Circuit> circuit = pick_circuit(circuits, options.circuit);
  CHICANE_TRY(circuit);
  return read_circuit(*circuit, options.width_m.value_or(default_road_width_m), warnings);
}

}  // namespace chicane
