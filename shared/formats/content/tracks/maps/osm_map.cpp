#include <map>

#include "shared/formats/content/tracks/maps/map_readers.hpp"
#include "shared/formats/content/tracks/maps/osm_tags.hpp"
#include "shared/formats/content/tracks/maps/xml_points.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Both lead from an id in the file.
struct OsmIndex {
  std::map<std::string_view, GeoPoint> nodes;
  std::map<std::string_view, std::size_t> ways;
};

/// An editor keeps what was deleted until it is uploaded.
std::vector<XmlElement> live_elements(const XmlDocument& xml, std::string_view name) {
  std::vector<XmlElement> elements = xml_descendants(xml.root(), name);
  std::erase_if(elements, [](XmlElement element) {
    return xml_attribute(element, "action") == "delete" ||
           xml_attribute(element, "visible") == "false";
  });
  return elements;
}

Result<OsmTags> read_osm_tags(const XmlDocument& xml, XmlElement element) {
  OsmTags tags;
  for (const XmlElement tag : xml_descendants(element, "tag")) {
    if (xml_attribute(tag, "k") == "name") {
      CHICANE_TRY(xml.check_utf8(tag, xml_attribute(tag, "v")));
    }
    tags.add(xml_attribute(tag, "k"), xml_attribute(tag, "v"));
  }
  return tags;
}

Status read_osm_nodes(const XmlDocument& xml, OsmIndex& index, MapData& map) {
  const std::vector<XmlElement> nodes = live_elements(xml, "node");
  CHICANE_TRY(check_map_size(0, nodes.size()));
  for (const XmlElement node : nodes) {
    const Result<GeoPoint> point = read_lat_lon(xml, node);
    CHICANE_TRY(point);
    index.nodes.emplace(xml_attribute(node, "id"), *point);
    const Result<OsmTags> tag = read_osm_tags(xml, node);
    CHICANE_TRY(tag);
    if (marks_start((*tag)("raceway"))) {
      map.start_marks.push_back(*point);
    }
  }
  return {};
}

/// Overpass's `out geom` gives each point in place. Otherwise it is a node's.
Result<MapLine> read_osm_way(const XmlDocument& xml, XmlElement way, const OsmIndex& index) {
  MapLine line;
  line.id = "way/" + std::string(xml_attribute(way, "id").substr(0, max_map_name_bytes));
  for (const XmlElement step : xml_descendants(way, "nd")) {
    const auto node = index.nodes.find(xml_attribute(step, "ref"));
    if (node != index.nodes.end()) {
      line.points.push_back(node->second);
    } else if (!xml_attribute(step, "lat").empty()) {
      const Result<GeoPoint> point = read_lat_lon(xml, step);
      CHICANE_TRY(point);
      line.points.push_back(*point);
    } else if (line.fault) {
      line.fault = fail("its node {} is not in the file; export the ways with their nodes",
                        excerpt(xml_attribute(step, "ref")));
    }
  }
  if (line.points.empty() && line.fault) {
    line.fault = fail("it has no nodes");
  }
  const Result<OsmTags> tags = read_osm_tags(xml, way);
  CHICANE_TRY(tags);
  apply_way_tags(line, *tags);
  return line;
}

/// Gives the number of its ways that the file lacks.
Result<std::size_t> read_osm_members(const XmlDocument& xml, XmlElement relation,
                                     std::string_view name, OsmIndex& index, MapData& map) {
  std::size_t absent = 0;
  for (const XmlElement part : xml_descendants(relation, "member")) {
    const std::string_view id = xml_attribute(part, "ref");
    const std::string_view role = xml_attribute(part, "role");
    if (xml_attribute(part, "type") == "way") {
      if (!index.ways.contains(id) && xml_child(part, "nd")) {
        Result<MapLine> line = read_osm_way(xml, part, index);
        CHICANE_TRY(line);
        index.ways.emplace(id, map.lines.size());
        map.lines.push_back(*std::move(line));
        CHICANE_TRY(check_map_size(map.lines.size(), 0));
      }
      if (const auto way = index.ways.find(id); way != index.ways.end()) {
        apply_membership(map.lines[way->second], name, role);
      } else {
        ++absent;
      }
    } else if (marks_start(role) && index.nodes.contains(id)) {
      map.start_marks.push_back(index.nodes.at(id));
    } else if (marks_start(role) && !xml_attribute(part, "lat").empty()) {
      const Result<GeoPoint> point = read_lat_lon(xml, part);
      CHICANE_TRY(point);
      map.start_marks.push_back(*point);
    }
  }
  return absent;
}

}  // namespace

Result<MapData> read_osm_map(const XmlDocument& xml, ImportLog& log) {
  const std::vector<XmlElement> ways = live_elements(xml, "way");
  CHICANE_TRY(check_map_size(ways.size(), xml_descendants(xml.root(), "nd").size()));
  MapData map;
  OsmIndex index;
  CHICANE_TRY(read_osm_nodes(xml, index, map));
  for (const XmlElement way : ways) {
    Result<MapLine> line = read_osm_way(xml, way, index);
    CHICANE_TRY(line);
    index.ways.emplace(xml_attribute(way, "id"), map.lines.size());
    map.lines.push_back(*std::move(line));
  }
  std::size_t absent = 0;
  for (const XmlElement relation : live_elements(xml, "relation")) {
    const Result<OsmTags> tag = read_osm_tags(xml, relation);
    CHICANE_TRY(tag);
    if (is_circuit_relation(*tag)) {
      const Result<std::size_t> lacks = read_osm_members(xml, relation, (*tag)("name"), index, map);
      CHICANE_TRY(lacks);
      absent += *lacks;
    }
  }
  if (map.lines.empty()) {
    return fail("there is no way in the file; expected those tagged highway=raceway");
  }
  if (absent > 0) {
    log.warnings.push_back(fmt::format("{} of the circuit's ways are not in the file", absent));
  }
  return map;
}

}  // namespace chicane
