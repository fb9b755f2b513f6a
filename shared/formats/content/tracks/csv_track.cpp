#include <algorithm>
#include <array>

#include "shared/formats/content/tracks/readers.hpp"
#include "shared/formats/content/tracks/survey.hpp"
#include "shared/text/csv.hpp"

namespace chicane {
namespace {

constexpr std::array<CsvColumn, 6> centre_line_columns{
    {{"x_m"}, {"y_m"}, {"z_m", false}, {"w_tr_right_m"}, {"w_tr_left_m"}, {"banking_rad", false}}};

constexpr std::array<CsvColumn, 6> bounds_columns{{{"right_bound_x"},
                                                   {"right_bound_y"},
                                                   {"right_bound_z", false},
                                                   {"left_bound_x"},
                                                   {"left_bound_y"},
                                                   {"left_bound_z", false}}};

/// 0 where the column is absent.
double cell(const CsvTable& table, std::size_t column, std::size_t row) {
  return table.columns[column].empty() ? 0 : table.columns[column][row];
}

/// From three columns in a row.
Position place_in(const CsvTable& table, std::size_t column, std::size_t row) {
  return {cell(table, column, row), cell(table, column + 1, row), cell(table, column + 2, row)};
}

std::string line_of(const CsvTable& table, std::size_t row) {
  return fmt::format("line {}", table.lines[row]);
}

Result<Outline> read_centre_line(const CsvTable& table, std::vector<std::string>& warnings) {
  constexpr double max_banking_rad = 0.785;
  std::vector<SurveyPoint> points;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const double banking_rad = cell(table, 5, row);
    if (abs(banking_rad) > max_banking_rad) {
      return fail("{}: banking_rad is {}; expected radians, from -{} to {}", line_of(table, row),
                  banking_rad, max_banking_rad, max_banking_rad);
    }
    points.push_back({.place_m = place_in(table, 0, row),
                      .left_m = cell(table, 4, row),
                      .right_m = cell(table, 3, row),
                      .bank = bank_of(banking_rad)});
  }
  return outline_of_survey(points, [&](std::size_t row) { return line_of(table, row); }, warnings);
}

/// A pair of bounds need not lie straight across the road, so the part along it is taken out.
SurveyPoint between_bounds(const Position& middle_m, const Position& across_m,
                           const Position& along_m) {
  const double run_m = max(length(plan(along_m)), min_point_spacing_m);
  const Position forward = along_m * (1 / run_m);
  const double width_m = cross(plan(forward), plan(across_m));
  const double rise_m = across_m.z - forward.z * dot(plan(forward), plan(across_m));
  return {middle_m, width_m / 2, width_m / 2, rise_m / max(width_m, min_road_width_m)};
}

Result<Outline> read_bounds(const CsvTable& table, std::vector<std::string>& warnings) {
  if (table.columns[2].empty() != table.columns[5].empty()) {
    return fail("only one bound has heights; expected right_bound_z and left_bound_z, or neither");
  }
  const Position origin_m = place_in(table, 0, 0);
  std::vector<Position> middles_m;
  std::vector<Position> acrosses_m;
  std::vector<Plan> places;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const Position right_m = local_place(place_in(table, 0, row), origin_m);
    const Position left_m = local_place(place_in(table, 3, row), origin_m);
    if (!(max(max(length(right_m), length(left_m)), length(origin_m)) <= max_coordinate_m)) {
      return within(line_of(table, row), coordinate_out_of_range());
    }
    middles_m.push_back(lerp(right_m, left_m, 0.5));
    acrosses_m.push_back(left_m - right_m);
    places.push_back(plan(middles_m.back()));
  }
  CHICANE_TRY(within(line_of(table, 0), check_in_metres(places, origin_m)));

  std::vector<std::size_t> rows = spaced_out(places);
  const std::size_t count = rows.size();
  if (count < 3) {
    return fail("the bounds have under 3 places that are {} m apart; expected a lap, in metres",
                min_point_spacing_m);
  }
  std::vector<SurveyPoint> points;
  for (std::size_t i = 0; i < count; ++i) {
    // The ends look one way only, so that a line that does not close is reported as such.
    const Position along_m =
        middles_m[rows[std::min(i + 1, count - 1)]] - middles_m[rows[i == 0 ? 0 : i - 1]];
    points.push_back(between_bounds(middles_m[rows[i]], acrosses_m[rows[i]], along_m));
    if (points.back().left_m < 0) {
      return fail("{}: the left bound lies to the right; expected rows in the direction of racing",
                  line_of(table, rows[i]));
    }
  }
  // A file that comes back to its first point says that it closes, however long its last step.
  if (length(places.back() - places.front()) < min_point_spacing_m) {
    points.push_back(points.front());
    rows.push_back(places.size() - 1);
  }
  Result<Outline> outline =
      outline_of_survey(points, [&](std::size_t i) { return line_of(table, rows[i]); }, warnings);
  if (outline) {
    outline->origin_m = outline->origin_m + origin_m;
  }
  return outline;
}

}  // namespace

Result<Outline> read_csv_track(const TextFile& file, std::vector<std::string>& warnings) {
  const std::size_t of_centre_line = count_csv_columns(file.text, centre_line_columns);
  const std::size_t of_bounds = count_csv_columns(file.text, bounds_columns);
  if (of_centre_line + of_bounds == 0) {
    return fail(
        "there is no header; expected a row that names the columns {} or {}, or else GeoJSON, or "
        "TOML in a file whose name ends in .toml",
        required_csv_names(centre_line_columns), required_csv_names(bounds_columns));
  }
  const bool bounds = of_bounds > of_centre_line;
  const Result<CsvTable> table = read_csv(file, bounds ? bounds_columns : centre_line_columns);
  CHICANE_TRY(table);
  warnings.insert(warnings.end(), table->warnings.begin(), table->warnings.end());
  return bounds ? read_bounds(*table, warnings) : read_centre_line(*table, warnings);
}

}  // namespace chicane
