#include "client/cli/csv_file.hpp"

#include <algorithm>
#include <cmath>

#include "client/cli/require.hpp"
#include "shared/cli/output.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_csv_bytes = std::size_t{64} << 20U;

}  // namespace

CsvTable load_csv(const std::string& path, std::span<const RangedColumn> columns) {
  std::vector<CsvColumn> names;
  std::ranges::transform(columns, std::back_inserter(names), &RangedColumn::column);
  const TextFile file = require(read_text_file(path, max_csv_bytes));
  CsvTable table = require(read_csv(file, names), path);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto& [column, low, high, whole] = columns[i];
    std::vector<double>& values = table.columns[i];
    values.resize(table.lines.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (values[row] < low || values[row] > high ||
          (whole && values[row] != std::trunc(values[row]))) {
        give_up(fail("{}: line {}: {} is {}; expected {}{} to {}", path, table.lines[row],
                     column.name, values[row], whole ? "a whole number from " : "", low, high));
      }
    }
  }
  for (const std::string& warning : table.warnings) {
    print_warning(fmt::format("{}: {}", printable(path), warning));
  }
  return table;
}

}  // namespace chicane
