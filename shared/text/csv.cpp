#include "shared/text/csv.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "shared/text/csv_header.hpp"
#include "shared/text/csv_names.hpp"
#include "shared/text/csv_rows.hpp"
#include "shared/text/decimal_reader.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Sorting a sheet can leave its header among the rows.
Status check_titles(std::string_view text, const CsvHeader& header) {
  for (std::size_t line = 1; line < header.line; ++line) {
    if (count_numbers(take_line(text), header) == header.found) {
      return fail("line {}: a row of numbers; expected it below the header, which is on line {}",
                  line, header.line);
    }
  }
  return {};
}

std::string_view cell_at(const CsvCells& cells, std::size_t place) {
  return place < cells.size() ? cells[place] : "";
}

/// Whether this row, which is the first, holds words where the numbers belong.
bool is_row_of_units(const CsvCells& cells, const CsvHeader& header) {
  const auto holds_number = [&](std::size_t place) { return is_csv_number(cell_at(cells, place)); };
  const auto is_filled = [&](std::size_t place) { return !cell_at(cells, place).empty(); };
  return std::ranges::none_of(header.places, holds_number) &&
         std::ranges::any_of(header.places, is_filled);
}

Status check_units(const CsvCells& cells, const CsvHeader& header,
                   std::span<const CsvColumn> columns) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string_view cell = cell_at(cells, header.places[i]);
    if (!is_csv_unit(cell, columns[i].unit)) {
      return fail("line {}: {} is {}; expected a number{}{}", header.body.line(), columns[i].name,
                  excerpt(cell), columns[i].unit.empty() ? "" : ", or the unit ", columns[i].unit);
    }
  }
  return {};
}

Status add_row(CsvTable& table, const TextFile& file, const CsvCells& cells,
               const CsvHeader& header, std::span<const CsvColumn> columns,
               DecimalReader& decimals) {
  const std::size_t line = header.body.line();
  if (filled_count(cells) > header.names.size()) {
    return fail("line {}: {} cells, but the header has {}{}", line, filled_count(cells),
                header.names.size(),
                header.body.delimiter() == ',' ? "; decimal commas need semicolons or quotes" : "");
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::size_t place = header.places[i];
    if (place == no_csv_place) {
      continue;
    }
    const std::string_view cell = cell_at(cells, place);
    if (!columns[i].required && table.columns[i].empty()) {
      if (cell.empty()) {
        continue;
      }
      if (!table.lines.empty()) {
        return fail("line {}: {} is empty; expected a number, as on line {}", table.lines.front(),
                    columns[i].name, line);
      }
    }
    const Status utf8 = file.check_utf8(cell, line);
    const Result<double> value = utf8 ? decimals.read(cell, columns[i].name, line) : utf8.error();
    CHICANE_TRY(value);
    table.columns[i].push_back(*value);
  }
  table.lines.push_back(line);
  return {};
}

/// Whether the comment that was just read may be a row whose first cell is a label such as #3.
bool may_be_labelled_row(const CsvHeader& header) {
  return !header.body.comment().empty() && std::ranges::count(header.places, 0) == 0 &&
         count_numbers(header.body.comment(), header) == header.found;
}

void warn_of_unread_columns(const CsvHeader& header, std::vector<std::string>& warnings) {
  CsvCells names;
  for (std::size_t place = 0; place < header.names.size(); ++place) {
    if (!header.names[place].empty() && std::ranges::count(header.places, place) == 0) {
      names.push_back(header.names[place]);
    }
  }
  if (!names.empty()) {
    warnings.push_back("columns that are not used: " + list_csv_names(names));
  }
}

Result<CsvTable> read_body(const TextFile& file, CsvHeader& header,
                           std::span<const CsvColumn> columns) {
  CsvTable table;
  table.columns.resize(columns.size());
  // Spreadsheets write semicolons where commas are decimal.
  DecimalReader decimals(header.body.delimiter() == ';');
  bool may_have_units = true;
  for (CsvCells cells; !header.body.done();) {
    CHICANE_TRY(header.body.read(cells));
    if (filled_count(cells) > 0 && std::exchange(may_have_units, false) &&
        is_row_of_units(cells, header)) {
      CHICANE_TRY(check_units(cells, header, columns));
    } else if (filled_count(cells) > 0) {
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
  std::optional<CsvHeader> header = find_csv_header(text, columns);
  if (!header) {
    return fail("{}; expected a row that names the columns {}", describe_csv_header(text),
                required_csv_names(columns));
  }
  CHICANE_TRY(check_csv_header(file, *header, columns));
  if (line_at(text, text.size() - 1) - header->line > max_csv_rows) {
    return fail("more than {} rows below the header", max_csv_rows);
  }
  CHICANE_TRY(check_titles(text, *header));
  return read_body(file, *header, columns);
}

std::size_t count_csv_columns(std::string_view text, std::span<const CsvColumn> columns) {
  const std::optional<CsvHeader> header = find_csv_header(text, columns);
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
