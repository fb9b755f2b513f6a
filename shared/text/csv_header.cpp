#include "shared/text/csv_header.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/csv_names.hpp"
#include "shared/text/decimal_reader.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::string_view delimiters = ",;\t| ";

std::string_view without_comment_sign(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of("# "), text.size()));
}

CsvHeader try_header(std::string_view text, char delimiter, std::size_t line,
                     std::span<const CsvColumn> columns) {
  const std::string_view row = take_line(text);
  CsvHeader header{.body = CsvRows(text, delimiter, line + 1),
                   .line = line,
                   .commented = trimmed(row).starts_with('#')};
  header.syntax = CsvRows(without_comment_sign(row), delimiter, line).read_cells(header.names);
  for (std::string_view& name : header.names) {
    constexpr std::size_t longest_name_bytes = 200;
    name = trimmed(without_comment_sign(name)).substr(0, longest_name_bytes);
    header.keys.push_back(lower_case(trimmed(without_comment_sign(with_strays_blanked(name)))));
  }
  for (const CsvColumn& column : columns) {
    header.places.push_back(find_csv_column(header.keys, column).value_or(no_csv_place));
    const bool found = header.places.back() != no_csv_place;
    header.found += found ? 1 : 0;
    header.required_found += found && column.required ? 1 : 0;
    header.complete = header.complete && (found || !column.required);
  }
  return header;
}

}  // namespace

std::size_t count_numbers(std::string_view line, const CsvHeader& header) {
  CsvCells cells;
  if (!CsvRows(line, header.body.delimiter(), 0).read(cells)) {
    return 0;
  }
  return std::ranges::count_if(header.places, [&](std::size_t place) {
    return place < cells.size() && is_csv_number(cells[place]);
  });
}

std::optional<CsvHeader> find_csv_header(std::string_view text,
                                         std::span<const CsvColumn> columns) {
  std::optional<CsvHeader> best;
  for (std::size_t line = 1; line <= max_csv_rows_above_header + 1 && !text.empty(); ++line) {
    const std::string_view from_here = text;
    const std::string_view row = take_line(text);
    if (best && best->complete && count_numbers(row, *best) > 0) {
      break;
    }
    for (const char delimiter : delimiters) {
      CsvHeader header = try_header(from_here, delimiter, line, columns);
      if (header.found > 0 && (!best || header.rank() > best->rank() ||
                               (header.rank() == best->rank() && line > best->line))) {
        best = std::move(header);
      }
    }
  }
  return best;
}

std::string list_csv_names(const CsvCells& cells) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> names;
  for (const std::string_view cell : cells) {
    if (!cell.empty()) {
      names.push_back(excerpt(cell));
    }
  }
  return first_few(names, most_listed);
}

Status check_csv_header(const TextFile& file, const CsvHeader& header,
                        std::span<const CsvColumn> columns) {
  if (!header.syntax) {
    return header.syntax;
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::size_t place = header.places[i];
    if (place != no_csv_place && std::ranges::count(header.keys, header.keys[place]) > 1) {
      return fail("line {}: the header has the column {} twice", header.line, columns[i].name);
    }
    if (place == no_csv_place && columns[i].required) {
      return fail("line {}: the header has no column {}; expected {}, but it has {}", header.line,
                  columns[i].name, required_csv_names(columns), list_csv_names(header.names));
    }
  }
  for (const std::size_t place : header.places) {
    if (place != no_csv_place && find_stray_byte(header.names[place]) != no_csv_place) {
      return file.check_utf8(header.names[place], header.line);
    }
  }
  return {};
}

std::size_t filled_count(const CsvCells& cells) {
  const auto last = std::find_if(cells.rbegin(), cells.rend(),
                                 [](std::string_view cell) { return !cell.empty(); });
  return cells.rend() - last;
}

bool is_csv_number(std::string_view cell) {
  return static_cast<bool>(DecimalReader().read(cell, "", 0));
}

std::string describe_csv_header(std::string_view text) {
  if (trimmed(text).empty()) {
    return "the file is empty";
  }
  // The header is the row above the first numbers that has as many cells as they have.
  std::vector<std::string_view> above;
  while (above.size() <= max_csv_rows_above_header + 1 && !text.empty()) {
    const std::string_view row = take_line(text);
    for (const char delimiter : delimiters) {
      CsvCells cells;
      if (!CsvRows(row, delimiter, 0).read(cells) ||
          std::ranges::count_if(cells, is_csv_number) < 2) {
        continue;
      }
      for (std::size_t line = 1; line <= above.size(); ++line) {
        CsvCells names;
        if (CsvRows(without_comment_sign(above[line - 1]), delimiter, 0).read_cells(names) &&
            filled_count(names) == filled_count(cells)) {
          return fmt::format("line {}: the header has the columns {}", line, list_csv_names(names));
        }
      }
      return "there is no header";
    }
    above.push_back(row);
  }
  return "there is no header";
}

}  // namespace chicane
