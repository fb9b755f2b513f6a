// A CSV file whose columns each have a range.
#pragma once

#include <span>
#include <string>

#include "shared/text/csv.hpp"

namespace chicane {

struct RangedColumn {
  CsvColumn column;
  double low;
  double high;
  bool whole = false;
};

/// An optional column that is absent is all zeros. Errors name the file and the line. Prints the
/// warnings.
CsvTable load_csv(const std::string& path, std::span<const RangedColumn> columns);

}  // namespace chicane
