// The one CSV reader: named columns of numbers, from files as people and spreadsheets save them.
//
// The header is found by its names, in any order and letter case, and may start with `#`. Rows
// above it, empty rows and `#` comments are skipped. Cells are separated by commas, semicolons,
// tabs, bars or spaces, and may be quoted. Numbers may have decimal commas. A row of units may
// follow the header.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

inline constexpr std::size_t max_csv_rows = 1'000'000;  // With empty ones and comments.
inline constexpr std::size_t max_csv_rows_above_header = 1'000;

struct CsvColumn {
  std::string_view name;
  bool required = true;
  /// A row of units may give only this one. Empty for a pure number.
  std::string_view unit;
  /// Other names, with a space between them. With these, a name may also end in the unit, as in
  /// `x_m`, `x (m)` or `x [m]`.
  std::string_view aliases;
};

struct CsvTable {
  /// One for each column asked for, in that order. An optional one may be absent or blank,
  /// and is then empty.
  std::vector<std::vector<double>> columns;
  /// Each row's line in the file, from 1. There is at least one row.
  std::vector<std::size_t> lines;
  /// Of what was skipped and may have been meant, such as a misspelt column.
  std::vector<std::string> warnings;
};

/// Every value is finite. Only the columns asked for need be UTF-8. An error names the line.
Result<CsvTable> read_csv(const TextFile& file, std::span<const CsvColumn> columns);

/// For a file in which no column was recognised: names the columns that it does have, if any.
std::string describe_csv_header(std::string_view text);

/// How many of the required columns the header has, which tells one kind of table from another.
std::size_t count_csv_columns(std::string_view text, std::span<const CsvColumn> columns);

/// The least header, such as "x_m,y_m".
std::string required_csv_names(std::span<const CsvColumn> columns);

}  // namespace chicane
