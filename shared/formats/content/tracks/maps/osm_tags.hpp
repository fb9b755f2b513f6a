// What OpenStreetMap's tags say about a way or a node, in its XML or in a GeoJSON export.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "shared/formats/content/tracks/maps/map_data.hpp"

namespace chicane {

class OsmTags {
 public:
  /// The first value of a key holds. A long one is cut short.
  void add(std::string_view key, std::string_view value);

  /// The key is in lower case, and the file's may be in any. Empty if it is absent.
  std::string_view operator()(std::string_view key) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

/// The line has its points. They are turned round if it is driven against them.
void apply_way_tags(MapLine& line, const OsmTags& tag);

/// Whether a relation gathers the ways of a circuit.
bool is_circuit_relation(const OsmTags& tag);

/// After the way's own tags. `relation` is that circuit's name.
void apply_membership(MapLine& line, std::string_view relation, std::string_view role);

/// Of the tag `raceway` on a node, of its role in a circuit, or of a placemark's name.
bool marks_start(std::string_view text);

/// By the words for one in the languages of most circuits.
bool names_pit_lane(std::string_view name);

}  // namespace chicane
