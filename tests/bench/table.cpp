#include "tests/bench/table.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/core.h>

#include "shared/cli/output.hpp"

namespace chicane::bench {
namespace {

std::string text_of(const Cell& cell, int decimals) {
  if (const auto* number = std::get_if<double>(&cell)) {
    return fmt::format("{:.{}f}", *number, decimals);
  }
  if (const auto* holds = std::get_if<bool>(&cell)) {
    return *holds ? "yes" : "no";
  }
  const auto* text = std::get_if<std::string>(&cell);
  return text != nullptr ? *text : "";
}

Json json_of(const Cell& cell, int decimals) {
  if (const auto* number = std::get_if<double>(&cell)) {
    const double scale = std::pow(10, decimals);
    return decimals == 0 ? Json(std::llround(*number)) : Json(std::round(*number * scale) / scale);
  }
  const auto* holds = std::get_if<bool>(&cell);
  return holds != nullptr ? Json(*holds) : Json(text_of(cell, decimals));
}

/// Adds a column to the lines of the heading, the rule and the rows. Numbers align right.
void append_column(const Table& table, std::size_t index, std::vector<std::string>& lines) {
  const Column& column = table.columns[index];
  std::vector<std::string> texts{column.heading, "---"};
  bool numeric = false;
  for (const std::vector<Cell>& row : table.rows) {
    const Cell cell = index < row.size() ? row[index] : Cell();
    numeric = numeric || std::holds_alternative<double>(cell);
    texts.push_back(text_of(cell, column.decimals));
  }
  const std::size_t width = std::ranges::max(texts, {}, &std::string::size).size();
  texts[1] = std::string(width - 1, '-') + (numeric ? ':' : '-');
  for (std::size_t line = 0; line < lines.size(); ++line) {
    lines[line] += numeric ? fmt::format(" {:>{}} |", texts[line], width)
                           : fmt::format(" {:<{}} |", texts[line], width);
  }
}

}  // namespace

void print_markdown(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 2, "|");
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    append_column(table, index, lines);
  }
  fmt::print("\n### {}\n\n", table.title);
  for (const std::string& line : lines) {
    fmt::print("{}\n", line);
  }
  std::fflush(stdout);
}

void print_json_lines(const std::string& section, const Table& table) {
  for (const std::vector<Cell>& row : table.rows) {
    Json object{{"section", section}};
    for (std::size_t index = 0; index < row.size(); ++index) {
      if (!std::holds_alternative<std::monostate>(row[index])) {
        object[table.columns[index].key] = json_of(row[index], table.columns[index].decimals);
      }
    }
    print_json(object);
  }
}

}  // namespace chicane::bench
