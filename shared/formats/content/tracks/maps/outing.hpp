// Good laps, out of a GPS log of a whole outing or a line that runs on past its start.
#pragma once

#include <string>
#include <vector>

#include "shared/formats/content/tracks/maps/map_data.hpp"

namespace chicane {

struct OutingLap {
  std::vector<GeoPoint> points;  // The first comes again at the end, if the lap was cut out.
  bool starts_anywhere = false;  // The first point says nothing of the start line.
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

/// One for each layout, the longest first. None, if the line is best taken as it is.
std::vector<OutingLap> take_laps(const MapLine& line);

}  // namespace chicane
