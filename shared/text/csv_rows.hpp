// The syntax of a CSV file: cells, quotes and comments.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"

namespace chicane {

inline constexpr std::size_t max_csv_columns = 1'000;

using CsvCells = std::vector<std::string_view>;

/// Walks through the rows of a text. A quoted cell may hold delimiters and line ends.
class CsvRows {
 public:
  /// `line` is the number of the text's first line.
  CsvRows(std::string_view text, char delimiter, std::size_t line)
      : rest_(text), delimiter_(delimiter), next_line_(line) {}

  bool done() const { return rest_.empty(); }
  char delimiter() const { return delimiter_; }

  /// The cells are trimmed, and a comment has none. An error leaves those that came before it.
  Status read(CsvCells& cells);
  /// The same for a header, in which `#` starts no comment.
  Status read_cells(CsvCells& cells);

  /// Where the row that was read last begins.
  std::size_t line() const { return line_; }
  /// What follows the `#`, if that row was a comment.
  std::string_view comment() const { return comment_; }

 private:
  std::string_view read_to_delimiter();
  std::optional<std::string_view> read_cell();

  std::string_view rest_;
  char delimiter_;
  std::size_t line_ = 0;
  std::size_t next_line_;
  std::string_view comment_;
};

}  // namespace chicane
