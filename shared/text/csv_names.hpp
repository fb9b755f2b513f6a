// The ways in which a CSV file may write a column's name and its unit.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/text/csv.hpp"

namespace chicane {

/// The place of a column among a header's names, which are in lower case. Its own name wins over
/// its aliases, and an earlier alias over a later one.
std::optional<std::size_t> find_csv_column(std::span<const std::string> names,
                                           const CsvColumn& column);

/// Whether a cell gives this unit, with or without brackets. A blank cell or a dash gives any.
bool is_csv_unit(std::string_view cell, std::string_view unit);

}  // namespace chicane
