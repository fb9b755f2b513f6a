#include <array>

#include "shared/formats/content/tracks/maps/map_readers.hpp"
#include "shared/text/csv.hpp"

namespace chicane {
namespace {

constexpr std::array<CsvColumn, 3> logger_columns{
    {{"longitude", true, "deg", "longitude lon lng long gps_longitude"},
     {"latitude", true, "deg", "latitude lat gps_latitude"},
     {"altitude", false, "m", "altitude alt elevation ele height gps_altitude"}}};

}  // namespace

bool is_csv_map(const TextFile& file) {
  return count_csv_columns(file.text, logger_columns) == 2;
}

Result<MapData> read_csv_map(const TextFile& file, ImportLog& log) {
  const Result<CsvTable> table = read_csv(file, logger_columns);
  CHICANE_TRY(table);
  CHICANE_TRY(check_map_size(1, table->lines.size()));
  log.warnings.insert(log.warnings.end(), table->warnings.begin(), table->warnings.end());
  const std::vector<double>& heights_m = table->columns[2];
  MapLine line{.has_heights = !heights_m.empty(), .origin = LineOrigin::recorded};
  for (std::size_t row = 0; row < table->lines.size(); ++row) {
    line.points.push_back(
        {table->columns[0][row], table->columns[1][row], line.has_heights ? heights_m[row] : 0});
    if (const Status valid = check_on_globe(line.points.back()); !valid) {
      return within(fmt::format("line {}", table->lines[row]), valid.error());
    }
  }
  return MapData{.lines = {std::move(line)}};
}

}  // namespace chicane
