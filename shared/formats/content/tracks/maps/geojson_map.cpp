#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "shared/base/utf8.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/map_readers.hpp"
#include "shared/formats/content/tracks/maps/osm_tags.hpp"
#include "shared/text/spelling.hpp"
#include "shared/text/structured_text.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

using Json = nlohmann::json;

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
  const Json& value = member(object, key);
  return value.is_string() ? clipped(value.get_ref<const std::string&>(), max_map_name_bytes) : "";
}

/// Tags are a feature's properties, or in some exports a member of those. Other programs may have
/// made a number or a truth value of one.
void read_tags(const Json& properties, OsmTags& tags) {
  if (!properties.is_object()) {
    return;
  }
  for (const auto& [key, value] : properties.items()) {
    if (value.is_string()) {
      tags.add(key, value.get_ref<const std::string&>());
    } else if (value.is_number() || value.is_boolean()) {
      tags.add(key, value.dump());
    }
  }
  read_tags(member(properties, "tags"), tags);
}

Result<GeoPoint> read_position(const Json& position, std::size_t size_of_first) {
  const auto is_number = [](const Json& value) { return value.is_number(); };
  if (!position.is_array() || position.size() < 2 ||
      !std::all_of(position.begin(), position.end(), is_number)) {
    return fail("expected [longitude, latitude] or [longitude, latitude, height], as numbers");
  }
  if ((position.size() > 2) != (size_of_first > 2)) {
    return fail("some points have a height and some have none; expected all or none");
  }
  const GeoPoint point{position[0].get<double>(), position[1].get<double>(),
                       position.size() > 2 ? position[2].get<double>() : 0};
  CHICANE_TRY(check_on_globe(point));
  return point;
}

Status read_positions(const Json& positions, MapLine& line) {
  if (!positions.is_array() || positions.empty()) {
    return fail("the line has no points; expected a list of them in \"coordinates\"");
  }
  for (const Json& position : positions) {
    const Result<GeoPoint> point = read_position(position, positions.front().size());
    if (!point) {
      return within(point_name(line.points.size()), point.error());
    }
    line.points.push_back(*point);
  }
  line.has_heights = positions.front().size() > 2;
  return {};
}

/// What a feature says of each of its lines and points.
struct Feature {
  OsmTags tag;
  std::string_view id;
  std::vector<std::pair<std::string, std::string_view>> circuits;  // Their names, and its roles.
};

Feature read_feature(const Json& object) {
  const Json& properties = member(object, "properties");
  Feature feature{.id = text_member(properties, "id")};
  feature.id = feature.id.empty() ? text_member(object, "id") : feature.id;
  read_tags(properties, feature.tag);
  for (const Json& relation : member(properties, "@relations")) {
    OsmTags tag;
    read_tags(member(relation, "reltags"), tag);
    if (is_circuit_relation(tag) && feature.circuits.size() < max_layouts_of_line) {
      feature.circuits.emplace_back(tag("name"), text_member(relation, "role"));
    }
  }
  return feature;
}

class GeoJsonWalk {
 public:
  MapData map;
  Status size;

  void visit(const Json& object, const Feature& feature) {
    const std::string type = lower_case(trimmed(text_member(object, "type")));
    const Json& coordinates = member(object, "coordinates");
    if (type == "linestring") {
      add_line(coordinates, feature);
    } else if (type == "polygon") {
      add_outer_ring(coordinates, feature);
    } else if (type == "multilinestring") {
      std::ranges::for_each(coordinates, [&](const Json& part) { add_line(part, feature); });
    } else if (type == "multipolygon") {
      std::ranges::for_each(coordinates, [&](const Json& part) { add_outer_ring(part, feature); });
    } else if (type == "point") {
      add_point(coordinates, feature);
    } else if (type == "feature") {
      visit(member(object, "geometry"), read_feature(object));
    } else if (type == "featurecollection" || type == "geometrycollection") {
      for (const Json& part : member(object, type.starts_with('f') ? "features" : "geometries")) {
        visit(part, feature);
      }
    } else if (type != "multipoint" && !type.empty() && map.skipped) {
      map.skipped = refuse_type(text_member(object, "type"));
    }
  }

 private:
  static Error refuse_type(std::string_view type) {
    constexpr std::array known{"LineString", "Polygon", "MultiLineString",   "MultiPolygon",
                               "Point",      "Feature", "FeatureCollection", "GeometryCollection"};
    const char* nearest = std::ranges::min(known, {}, [&](const char* name) {
      return edit_distance(lower_case(type), lower_case(name));
    });
    return fail("the type {} is not one of GeoJSON's; did you mean {}?", excerpt(type), nearest);
  }

  void add_line(const Json& positions, const Feature& feature) {
    size = size ? check_map_size(map.lines.size() + 1, 0) : size;
    if (!size) {
      return;
    }
    MapLine& line = map.lines.emplace_back();
    line.id = feature.id;
    line.taken_as_drawn = true;
    line.fault = read_positions(positions, line);
    apply_way_tags(line, feature.tag);
    for (const auto& [name, role] : feature.circuits) {
      apply_membership(line, name, role);
    }
  }

  void add_outer_ring(const Json& rings, const Feature& feature) {
    add_line(rings.is_array() && !rings.empty() ? rings.front() : rings, feature);
    map.lines.back().has_holes = rings.size() > 1;
  }

  void add_point(const Json& position, const Feature& feature) {
    const auto has_start_role = [](const auto& circuit) { return marks_start(circuit.second); };
    const Result<GeoPoint> point = read_position(position, position.size());
    if (point && (marks_start(feature.tag("raceway")) || marks_start(feature.tag("name")) ||
                  std::ranges::any_of(feature.circuits, has_start_role))) {
      map.start_marks.push_back(*point);
    }
  }
};

}  // namespace

Result<MapData> read_geojson_map(const TextFile& file) {
  const Result<std::string> text = screen_structured_text(file);
  const Result<Json> document = text ? parse_json(*text) : text.error();
  CHICANE_TRY(document);
  GeoJsonWalk walk;
  walk.visit(*document, {});
  CHICANE_TRY(walk.size);
  if (walk.map.lines.empty()) {
    CHICANE_TRY(walk.map.skipped);
    return fail("there is no line in the file; expected GeoJSON with a LineString or a Polygon");
  }
  return std::move(walk.map);
}

}  // namespace chicane
