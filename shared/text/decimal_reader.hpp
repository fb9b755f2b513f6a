#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "shared/base/result.hpp"

namespace chicane {

/// Reads a file's numbers with either decimal mark, but not with both, where one of the two would
/// be grouping thousands.
class DecimalReader {
 public:
  /// Unless a comma is known to be decimal, some number has to show that it is.
  explicit DecimalReader(bool comma_is_decimal = false) : comma_is_decimal_(comma_is_decimal) {}

  /// The name and the line are for the error.
  Result<double> read(std::string_view text, std::string_view name, std::size_t line);

  /// Fails if no number settled what the file's commas mean.
  Status finish() const { return comma_is_decimal_ ? Status{} : doubt_; }

 private:
  char mark_ = 0;
  std::string first_marked_;  // The number that set the mark, and its line.
  bool comma_is_decimal_;
  Status doubt_;
};

}  // namespace chicane
