#include "shared/text/csv.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "shared/text/csv_rows.hpp"
#include "shared/text/decimal_reader.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::string_view delimiters = ",;\t| ";
constexpr auto nowhere = std::string_view::npos;

/// A line, read as if it were the header.
struct Header {
  CsvRows body;
  std::size_t line = 0;
  bool commented = false;
  Status syntax;
  CsvCells names;
  /// The names in lower case, and without stray bytes at their ends, which must not hide a column.
  std::vector<std::string> keys;
  std::vector<std::size_t> places;  // Of each column asked for, or `nowhere`.
  std::size_t found = 0;
  std::size_t required_found = 0;
  bool complete = true;

  /// A comment that lists the names loses to a header that is no comment.
  auto rank() const { return std::tuple(complete, complete && !commented, found); }
};

std::string_view without_comment_sign(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of("# "), text.size()));
}

Header try_header(std::string_view text, char delimiter, std::size_t line,
                  std::span<const CsvColumn> columns) {
  const std::string_view row = take_line(text);
  Header header{.body = CsvRows(text, delimiter, line + 1),
                .line = line,
                .commented = trimmed(row).starts_with('#')};
  header.syntax = CsvRows(without_comment_sign(row), delimiter, line).read_cells(header.names);
  for (std::string_view& name : header.names) {
    name = trimmed(without_comment_sign(name));
    header.keys.push_back(lower_case(trimmed(without_comment_sign(with_strays_blanked(name)))));
  }
  for (const CsvColumn& column : columns) {
    const auto cell = std::ranges::find(header.keys, lower_case(column.name));
    const bool found = cell != header.keys.end();
    header.places.push_back(found ? cell - header.keys.begin() : nowhere);
    header.found += found ? 1 : 0;
    header.required_found += found && column.required ? 1 : 0;
    header.complete = header.complete && (found || !column.required);
  }
  return header;
}

/// How many of the header's columns hold a number in this line.
std::size_t count_numbers(std::string_view line, const Header& header) {
  CsvCells cells;
  if (!CsvRows(line, header.body.delimiter(), 0).read(cells)) {
    return 0;
  }
  return std::ranges::count_if(header.places, [&](std::size_t place) {
    return place < cells.size() && static_cast<bool>(DecimalReader().read(cells[place], "", 0));
  });
}

/// The line and the delimiter that rank highest, and of equal lines the last before the numbers.
std::optional<Header> find_header(std::string_view text, std::span<const CsvColumn> columns) {
  std::optional<Header> best;
  for (std::size_t line = 1; line <= max_csv_rows_above_header + 1 && !text.empty(); ++line) {
    const std::string_view from_here = text;
    const std::string_view row = take_line(text);
    if (best && best->complete && count_numbers(row, *best) > 0) {
      break;
    }
    for (const char delimiter : delimiters) {
      Header header = try_header(from_here, delimiter, line, columns);
      if (header.found > 0 && (!best || header.rank() > best->rank() ||
                               (header.rank() == best->rank() && line > best->line))) {
        best = std::move(header);
      }
    }
  }
  return best;
}

Status check_header(const TextFile& file, const Header& header,
                    std::span<const CsvColumn> columns) {
  if (!header.syntax) {
    return header.syntax;
  }
  for (const CsvColumn& column : columns) {
    const auto count = std::ranges::count(header.keys, lower_case(column.name));
    if (count > 1) {
      return fail("line {}: the header has the column {} twice", header.line, column.name);
    }
    if (count == 0 && column.required) {
      return fail("line {}: the header has no column {}; expected {}", header.line, column.name,
                  required_csv_names(columns));
    }
  }
  for (const std::size_t place : header.places) {
    if (place != nowhere && find_stray_byte(header.names[place]) != nowhere) {
      return file.check_utf8(header.names[place], header.line);
    }
  }
  return {};
}

/// Sorting a sheet can leave its header among the rows.
Status check_titles(std::string_view text, const Header& header) {
  for (std::size_t line = 1; line < header.line; ++line) {
    if (count_numbers(take_line(text), header) == header.found) {
      return fail("line {}: a row of numbers; expected it below the header, which is on line {}",
                  line, header.line);
    }
  }
  return {};
}

std::size_t filled_count(const CsvCells& cells) {
  const auto last = std::find_if(cells.rbegin(), cells.rend(),
                                 [](std::string_view cell) { return !cell.empty(); });
  return cells.rend() - last;
}

Status add_row(CsvTable& table, const TextFile& file, const CsvCells& cells, const Header& header,
               std::span<const CsvColumn> columns, DecimalReader& decimals) {
  const std::size_t line = header.body.line();
  if (filled_count(cells) > header.names.size()) {
    return fail("line {}: {} cells, but the header has {}{}", line, filled_count(cells),
                header.names.size(),
                header.body.delimiter() == ',' ? "; decimal commas need semicolons or quotes" : "");
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::size_t place = header.places[i];
    if (place == nowhere) {
      continue;
    }
    const std::string_view cell = place < cells.size() ? cells[place] : "";
    const Status utf8 = file.check_utf8(cell, line);
    const Result<double> value = utf8 ? decimals.read(cell, columns[i].name, line) : utf8.error();
    CHICANE_TRY(value);
    table.columns[i].push_back(*value);
  }
  table.lines.push_back(line);
  return {};
}

/// Whether the comment that was just read may be a row whose first cell is a label such as #3.
bool may_be_labelled_row(const Header& header) {
  return !header.body.comment().empty() && std::ranges::count(header.places, 0) == 0 &&
         count_numbers(header.body.comment(), header) == header.found;
}

void warn_of_unread_columns(const Header& header, std::vector<std::string>& warnings) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> names;
  for (std::size_t place = 0; place < header.names.size(); ++place) {
    if (!header.names[place].empty() && std::ranges::count(header.places, place) == 0) {
      names.push_back(excerpt(header.names[place]));
    }
  }
  if (!names.empty()) {
    warnings.push_back("columns that are not used: " + first_few(names, most_listed));
  }
}

Result<CsvTable> read_body(const TextFile& file, Header& header,
                           std::span<const CsvColumn> columns) {
  CsvTable table;
  table.columns.resize(columns.size());
  // Spreadsheets write semicolons where commas are decimal.
  DecimalReader decimals(header.body.delimiter() == ';');
  for (CsvCells cells; !header.body.done();) {
    CHICANE_TRY(header.body.read(cells));
    if (filled_count(cells) > 0) {
      CHICANE_TRY(add_row(table, file, cells, header, columns, decimals));
    } else if (table.warnings.empty() && may_be_labelled_row(header)) {
      table.warnings.push_back(fmt::format(
          "line {}: rows that start with # are comments, and are skipped", header.body.line()));
    }
  }
  CHICANE_TRY(decimals.finish());
  if (table.lines.empty()) {
    return fail("line {}: there are no rows below the header", header.line);
  }
  warn_of_unread_columns(header, table.warnings);
  return table;
}

}  // namespace

Result<CsvTable> read_csv(const TextFile& file, std::span<const CsvColumn> columns) {
  const std::string_view text = file.text;
  std::optional<Header> header = find_header(text, columns);
  if (!header) {
    return fail("{}; expected a row that names the columns {}",
                trimmed(text).empty() ? "the file is empty" : "there is no header",
                required_csv_names(columns));
  }
  CHICANE_TRY(check_header(file, *header, columns));
  if (line_at(text, text.size() - 1) - header->line > max_csv_rows) {
    return fail("more than {} rows below the header", max_csv_rows);
  }
  CHICANE_TRY(check_titles(text, *header));
  return read_body(file, *header, columns);
}

std::size_t count_csv_columns(std::string_view text, std::span<const CsvColumn> columns) {
  const std::optional<Header> header = find_header(text, columns);
  return header ? header->required_found : 0;
}

std::string required_csv_names(std::span<const CsvColumn> columns) {
  std::string names;
  for (const CsvColumn& column : columns) {
    if (column.required) {
      names += fmt::format("{}{}", names.empty() ? "" : ",", column.name);
    }
  }
  return names;
}

}  // namespace chicane
