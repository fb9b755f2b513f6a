// One reader for each kind of file that holds longitudes and latitudes.
#pragma once

#include "shared/formats/content/tracks/maps/map_data.hpp"
#include "shared/formats/content/tracks/track_options.hpp"
#include "shared/text/text_file.hpp"
#include "shared/text/xml_document.hpp"

namespace chicane {

Result<MapData> read_geojson_map(const TextFile& file);
Result<MapData> read_osm_map(const XmlDocument& xml, ImportLog& log);
Result<MapData> read_kml_map(const XmlDocument& xml, ImportLog& log);
Result<MapData> read_gpx_map(const XmlDocument& xml);

/// Whether a table has columns for latitude and longitude, as a logger's export has.
bool is_csv_map(const TextFile& file);
Result<MapData> read_csv_map(const TextFile& file, ImportLog& log);

}  // namespace chicane
