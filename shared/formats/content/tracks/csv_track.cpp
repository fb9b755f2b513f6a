#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "shared/formats/content/tracks/adjustments.hpp"
#include "shared/formats/content/tracks/bounds.hpp"
#include "shared/formats/content/tracks/foreign_files.hpp"
#include "shared/formats/content/tracks/readers.hpp"
#include "shared/formats/content/tracks/survey.hpp"
#include "shared/text/csv.hpp"

namespace chicane {
namespace {

enum CentreColumn {
  x_column,
  y_column,
  z_column,
  right_column,
  left_column,
  banking_column,
  width_column
};

constexpr std::array<CsvColumn, 6> centre_line_columns{{{"x_m", true, "m"},
                                                        {"y_m", true, "m"},
                                                        {"z_m", false, "m"},
                                                        {"w_tr_right_m", true, "m"},
                                                        {"w_tr_left_m", true, "m"},
                                                        {"banking_rad", false, "rad"}}};

/// For a file that does not have all of those. One that has them may use these names for its own
/// ends, as in a second line `x`, `y`, `z`.
constexpr std::array<CsvColumn, 7> other_centre_line_columns{
    {{"x_m", true, "m", "x x_ref x_center x_centre center_x centre_x pos_x cx easting east"},
     {"y_m", true, "m", "y y_ref y_center y_centre center_y centre_y pos_y cy northing north"},
     {"z_m", false, "m",
      "z z_ref z_center z_centre center_z centre_z pos_z cz elevation altitude height"},
     {"w_tr_right_m", false, "m", "w_tr_right right_width width_right w_right track_width_right"},
     {"w_tr_left_m", false, "m", "w_tr_left left_width width_left w_left track_width_left"},
     {"banking_rad", false, "rad"},
     {"width_m", false, "m", "width track_width road_width"}}};

constexpr std::array<CsvColumn, 6> bounds_columns{{{"right_bound_x", true, "m"},
                                                   {"right_bound_y", true, "m"},
                                                   {"right_bound_z", false, "m"},
                                                   {"left_bound_x", true, "m"},
                                                   {"left_bound_y", true, "m"},
                                                   {"left_bound_z", false, "m"}}};

constexpr std::array<CsvColumn, 6> other_bounds_columns{
    {{"right_bound_x", true, "m", "right_bound_x right_x x_right"},
     {"right_bound_y", true, "m", "right_bound_y right_y y_right"},
     {"right_bound_z", false, "m", "right_bound_z right_z z_right"},
     {"left_bound_x", true, "m", "left_bound_x left_x x_left"},
     {"left_bound_y", true, "m", "left_bound_y left_y y_left"},
     {"left_bound_z", false, "m", "left_bound_z left_z z_left"}}};

struct CsvLayout {
  std::span<const CsvColumn> columns;
  bool is_bounds;
};

/// Of two that fit a file equally well, the first is taken.
constexpr std::array<CsvLayout, 4> csv_layouts{{{centre_line_columns, false},
                                                {bounds_columns, true},
                                                {other_bounds_columns, true},
                                                {other_centre_line_columns, false}}};

/// The first that the header has all of, or else the one that it has most of, if any.
const CsvLayout* find_layout(const TextFile& file) {
  const CsvLayout* nearest = nullptr;
  std::size_t most = 1;  // A lone x may be a word of any row.
  for (const CsvLayout& layout : csv_layouts) {
    const std::size_t count = count_csv_columns(file.text, layout.columns);
    if (std::cmp_equal(count, std::ranges::count(layout.columns, true, &CsvColumn::required))) {
      return &layout;
    }
    if (count > most) {
      most = count;
      nearest = &layout;
    }
  }
  return nearest;
}

bool has_column(const CsvTable& table, std::size_t column) {
  return column < table.columns.size() && !table.columns[column].empty();
}

/// 0 where the column is absent.
double cell(const CsvTable& table, std::size_t column, std::size_t row) {
  return has_column(table, column) ? table.columns[column][row] : 0;
}

/// From three columns in a row.
Position place_in(const CsvTable& table, std::size_t column, std::size_t row) {
  return {cell(table, column, row), cell(table, column + 1, row), cell(table, column + 2, row)};
}

std::string line_of(const CsvTable& table, std::size_t row) {
  return fmt::format("line {}", table.lines[row]);
}

/// The width that holds all round, unless the table's own widths do.
Result<std::optional<double>> given_width_m(const CsvTable& table, const TrackOptions& options,
                                            ImportLog& log) {
  if (options.replace_widths) {
    return std::optional(options.width_m.value_or(default_road_width_m));
  }
  if (has_column(table, left_column) != has_column(table, right_column)) {
    return fail("only one side has a width; expected the columns w_tr_right_m and w_tr_left_m");
  }
  if (has_column(table, left_column) || has_column(table, width_column)) {
    warn_of_unused_width(options, log);
    return std::optional<double>();
  }
  if (!options.width_m) {
    return fail(
        "there are no widths; give --track-width-m or the key track_width_m, or add the columns "
        "w_tr_right_m and w_tr_left_m{}{}",
        table.warnings.empty() ? "" : ". Also, ", fmt::join(table.warnings, "; "));
  }
  log.notes.push_back(
      fmt::format("there are no widths, so the road is {} m wide", *options.width_m));
  return options.width_m;
}

Result<Outline> read_centre_line(const CsvTable& table, const TrackOptions& options,
                                 ImportLog& log) {
  constexpr double max_banking_rad = 0.785;
  const Result<std::optional<double>> width_m = given_width_m(table, options, log);
  CHICANE_TRY(width_m);
  const auto side_m = [&](std::size_t column, std::size_t row) {
    if (*width_m) {
      return **width_m / 2;
    }
    return options.scale * (has_column(table, column) ? cell(table, column, row)
                                                      : cell(table, width_column, row) / 2);
  };
  std::vector<SurveyPoint> points;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const double banking_rad = cell(table, banking_column, row);
    if (abs(banking_rad) > max_banking_rad) {
      return fail("{}: banking_rad is {}; expected radians, from -{} to {}", line_of(table, row),
                  banking_rad, max_banking_rad, max_banking_rad);
    }
    points.push_back({.place_m = place_in(table, x_column, row) * options.scale,
                      .left_m = side_m(left_column, row),
                      .right_m = side_m(right_column, row),
                      .bank = bank_of(banking_rad)});
  }
  return outline_of_survey(points, [&](std::size_t row) { return line_of(table, row); }, log);
}

Result<Outline> read_bounds(const CsvTable& table, const TrackOptions& options, ImportLog& log) {
  if (table.columns[2].empty() != table.columns[5].empty()) {
    return fail("only one bound has heights; expected right_bound_z and left_bound_z, or neither");
  }
  warn_of_unused_width(options, log);
  std::vector<BoundsPair> pairs;
  pairs.reserve(table.lines.size());
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    pairs.push_back(
        {place_in(table, 0, row) * options.scale, place_in(table, 3, row) * options.scale});
  }
  return outline_of_bounds(pairs, [&](std::size_t row) { return line_of(table, row); }, log);
}

}  // namespace

bool has_track_columns(const TextFile& file) {
  return count_csv_columns(file.text, centre_line_columns) == 4 ||
         count_csv_columns(file.text, bounds_columns) == 4;
}

Result<Outline> read_csv_track(const TextFile& file, const TrackOptions& options, ImportLog& log) {
  const CsvLayout* layout = find_layout(file);
  if (layout == nullptr) {
    CHICANE_TRY(check_not_cones(file.text));
    return fail(
        "{}; expected a row that names the columns {} or {}, or else GeoJSON, GPX, KML or XML, or "
        "TOML in a file whose name ends in .toml",
        describe_csv_header(file.text), required_csv_names(centre_line_columns),
        required_csv_names(bounds_columns));
  }
  const Result<CsvTable> table = read_csv(file, layout->columns);
  CHICANE_TRY(table);
  if (!layout->is_bounds && !has_column(*table, left_column) && !has_column(*table, width_column)) {
    CHICANE_TRY(check_not_cones(file.text));
  }
  log.warnings.insert(log.warnings.end(), table->warnings.begin(), table->warnings.end());
  return layout->is_bounds ? read_bounds(*table, options, log)
                           : read_centre_line(*table, options, log);
}

}  // namespace chicane
