#include "shared/text/decimal_reader.hpp"

#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Such as 2,000 or -12,345.
bool could_group_thousands(std::string_view text) {
  const std::size_t start = text.find_first_of("0123456789,");
  const std::size_t comma = text.find(',');
  return comma > start && comma <= start + 3 && text.size() == comma + 4 && text[start] != '0';
}

/// With a point for a comma, and without a word processor's minus or Fortran's exponent.
std::string plainly_written(std::string_view text) {
  constexpr std::string_view typeset_minus = "\xe2\x88\x92";
  std::string plain(text);
  if (plain.starts_with(typeset_minus)) {
    plain.replace(0, typeset_minus.size(), "-");
  }
  for (char& letter : plain) {
    if (letter == ',') {
      letter = '.';
    } else if (letter == 'd' || letter == 'D') {
      letter = 'e';
    }
  }
  return plain;
}

}  // namespace

Result<double> DecimalReader::read(std::string_view text, std::string_view name, std::size_t line) {
  const auto refusal = [&](std::string_view cause) {
    return fail("line {}: {} is {}{}", line, name, text.empty() ? "empty" : excerpt(text), cause);
  };
  const std::optional<double> value = parse_number(plainly_written(text));
  if (!value) {
    return refusal("; expected a number");
  }
  const std::size_t at = text.find_first_of(".,");
  if (at == std::string_view::npos) {
    return *value;
  }
  if (mark_ == 0) {
    mark_ = text[at];
    first_marked_ = fmt::format("{} on line {}", excerpt(text), line);
    if (mark_ == ',') {
      doubt_ = refusal(", where the comma may mark decimals or thousands; expected a point");
    }
  }
  if (text[at] != mark_) {
    return refusal(
        fmt::format(", but {} has a {}; expected one decimal mark, and none for thousands",
                    first_marked_, mark_ == '.' ? "point" : "comma"));
  }
  comma_is_decimal_ = comma_is_decimal_ || (mark_ == ',' && !could_group_thousands(text));
  return *value;
}

}  // namespace chicane
