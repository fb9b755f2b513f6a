#include "shared/formats/content/tracks/maps/xml_points.hpp"

#include "shared/base/utf8.hpp"

namespace chicane {

Result<GeoPoint> read_lat_lon(const XmlDocument& xml, XmlElement element) {
  const Result<double> lat_deg = xml.number(element, "lat", xml_attribute(element, "lat"));
  CHICANE_TRY(lat_deg);
  const Result<double> lon_deg = xml.number(element, "lon", xml_attribute(element, "lon"));
  CHICANE_TRY(lon_deg);
  const GeoPoint point{*lon_deg, *lat_deg, 0};
  const Status valid = check_on_globe(point);
  return valid ? Result<GeoPoint>(point) : xml.error_at(element, valid.error());
}

Result<std::string> read_map_name(const XmlDocument& xml, XmlElement element) {
  const XmlElement name = xml_child(element, "name");
  CHICANE_TRY(xml.check_utf8(name, xml_text(name)));
  return std::string(clipped(xml_text(name), max_map_name_bytes));
}

}  // namespace chicane
