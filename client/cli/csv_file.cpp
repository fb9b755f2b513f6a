#include "client/cli/csv_file.hpp"

#include <cmath>

#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_csv_bytes = std::size_t{64} << 20U;

Result<CsvTable> read_ranged_csv(const TextFile& file, std::span<const RangedColumn> columns) {
  std::vector<CsvColumn> names;
  names.reserve(columns.size());
  for (const RangedColumn& ranged : columns) {
    names.push_back(ranged.column);
  }
  Result<CsvTable> table = read_csv(file, names);
  for (std::size_t i = 0; table && i < columns.size(); ++i) {
    const auto& [column, low, high, whole] = columns[i];
    std::vector<double>& values = table->columns[i];
    values.resize(table->lines.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (values[row] < low || values[row] > high ||
          (whole && values[row] != std::trunc(values[row]))) {
        return fail("line {}: {} is {}; expected {}{} to {}", table->lines[row], column.name,
                    values[row], whole ? "a whole number from " : "", low, high);
      }
    }
  }
  return table;
}

}  // namespace

Result<CsvTable> load_csv(const std::string& path, std::span<const RangedColumn> columns) {
  const Result<TextFile> file = read_text_file(path, max_csv_bytes);
  if (!file) {
    return file.error();
  }
  Result<CsvTable> table = read_ranged_csv(*file, columns);
  if (!table) {
    return within(printable(path), table.error());
  }
  for (const std::string& warning : table->warnings) {
    print_warning(fmt::format("{}: {}", printable(path), warning));
  }
  return table;
}

}  // namespace chicane
