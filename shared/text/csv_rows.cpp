#include "shared/text/csv_rows.hpp"

#include <algorithm>
#include <array>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// A spreadsheet's error value also starts with `#`, and its row must not vanish.
bool is_comment(std::string_view text) {
  constexpr std::array<std::string_view, 7> error_values{"#N/A",  "#REF!",  "#VALUE!", "#DIV/0!",
                                                         "#NUM!", "#NAME?", "#NULL!"};
  return text.starts_with('#') && std::ranges::none_of(error_values, [&](std::string_view value) {
           return text.starts_with(value);
         });
}

}  // namespace

Status CsvRows::read(CsvCells& cells) {
  const std::string_view text = rest_.substr(0, rest_.find('\n'));
  comment_ = {};
  if (is_comment(trimmed(text))) {
    take_line(rest_);
    line_ = next_line_++;
  } else if (Status row = read_cells(cells); !row || !is_comment(cells.front())) {
    return row;
  }
  // A comment, bare or in the quotes that a spreadsheet gives it.
  cells.clear();
  comment_ = text.substr(text.find('#') + 1);
  return {};
}

Status CsvRows::read_cells(CsvCells& cells) {
  cells.clear();
  line_ = next_line_++;
  for (bool more = true; more;) {
    if (cells.size() == max_csv_columns) {
      return fail("line {}: more than {} cells", line_, max_csv_columns);
    }
    const std::optional<std::string_view> cell = read_cell();
    if (!cell) {
      return fail("line {}: a quote is not closed at the end of its cell", line_);
    }
    cells.push_back(*cell);
    more = rest_.starts_with(delimiter_);
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
  }
  return {};
}

std::string_view CsvRows::read_to_delimiter() {
  const auto is_end = [&](char letter) { return letter == delimiter_ || letter == '\n'; };
  const std::string_view text(rest_.begin(), std::ranges::find_if(rest_, is_end));
  rest_.remove_prefix(text.size());
  return trimmed(text);
}

/// A doubled quote stays doubled, since no name or number has one.
std::optional<std::string_view> CsvRows::read_cell() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  if (!rest_.starts_with('"')) {
    return read_to_delimiter();
  }
  std::size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view cell = rest_.substr(1, close - 1);
  next_line_ += std::ranges::count(cell, '\n');
  rest_.remove_prefix(close + 1);
  return read_to_delimiter().empty() ? std::optional(trimmed(cell)) : std::nullopt;
}

}  // namespace chicane
