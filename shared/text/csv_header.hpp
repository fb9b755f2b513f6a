// Finds a CSV file's header, and with it the delimiter.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "shared/text/csv.hpp"
#include "shared/text/csv_rows.hpp"

namespace chicane {

inline constexpr auto no_csv_place = std::string_view::npos;

/// A line, read as if it were the header.
struct CsvHeader {
  CsvRows body;
  std::size_t line = 0;
  bool commented = false;
  Status syntax;
  CsvCells names;
  /// The names in lower case, and without stray bytes at their ends, which must not hide a column.
  std::vector<std::string> keys;
  std::vector<std::size_t> places;  // Of each column asked for, or `no_csv_place`.
  std::size_t found = 0;
  std::size_t required_found = 0;
  bool complete = true;

  /// A comment that lists the names loses to a header that is no comment.
  auto rank() const { return std::tuple(complete, complete && !commented, found); }
};

/// The line and the delimiter that rank highest, and of equal lines the last before the numbers.
std::optional<CsvHeader> find_csv_header(std::string_view text, std::span<const CsvColumn> columns);

Status check_csv_header(const TextFile& file, const CsvHeader& header,
                        std::span<const CsvColumn> columns);

/// How many of the header's columns hold a number in this line.
std::size_t count_numbers(std::string_view line, const CsvHeader& header);

/// Without the empty cells at the end.
std::size_t filled_count(const CsvCells& cells);

bool is_csv_number(std::string_view cell);

/// For a message.
std::string list_csv_names(const CsvCells& cells);

}  // namespace chicane
