// What the maps in XML have in common.
#pragma once

#include <string>

#include "shared/formats/content/tracks/maps/map_data.hpp"
#include "shared/text/xml_document.hpp"

namespace chicane {

/// From the attributes `lat` and `lon`, as GPX and OpenStreetMap have them.
Result<GeoPoint> read_lat_lon(const XmlDocument& xml, XmlElement element);

/// The text of the element's child `name`, or nothing.
Result<std::string> read_map_name(const XmlDocument& xml, XmlElement element);

}  // namespace chicane
