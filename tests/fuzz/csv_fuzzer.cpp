// Text in any encoding, as a table. One that is accepted has a finite number in every cell.
#include <algorithm>
#include <array>
#include <cmath>

#include "shared/text/csv.hpp"
#include "shared/text/text_file.hpp"
#include "tests/fuzz/reader_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  constexpr std::array<CsvColumn, 3> columns{{{"time_s"}, {"steer"}, {"handbrake", false}}};

  const Result<TextFile> text = decode_text({data, size}, "fuzzed");
  const Result<CsvTable> table = text ? read_csv(*text, columns) : text.error();
  if (!table) {
    test::require_readable(table);
    return 0;
  }
  test::require_readable(table, table->warnings);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::vector<double>& values = table->columns[i];
    test::require(values.size() == table->lines.size() || (values.empty() && !columns[i].required),
                  "a column is short");
    test::require(std::ranges::all_of(values, [](double value) { return std::isfinite(value); }),
                  "a number is not finite");
  }
  return 0;
}
