// One scan serves both formats. Where it takes one's quote or comment for such in the other, that
// is an error of syntax, at which the parser stops.
#include "shared/text/structured_text.hpp"

#include <algorithm>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// `text` starts with the opening quote.
std::size_t quoted_size(std::string_view text) {
  const bool tripled = text.starts_with(R"(""")") || text.starts_with("'''");
  const std::string_view quotes = text.substr(0, tripled ? 3 : 1);
  std::size_t at = quotes.size();
  while (at < text.size() && !text.substr(at).starts_with(quotes)) {
    at += quotes.front() == '"' && text[at] == '\\' ? 2 : 1;
  }
  // Tripled quotes may close a text that itself ends in quotes.
  return tripled ? text.find_first_not_of(quotes.front(), at) : at + 1;
}

/// Of the quoted text or the comment that starts `text`, or else 1. It may reach past the end.
std::size_t token_size(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\'')) {
    return quoted_size(text);
  }
  if (text.starts_with('#') || text.starts_with("//")) {
    return text.find('\n');
  }
  if (text.starts_with("/*")) {
    return std::min(text.find("*/", 2), text.size()) + 2;
  }
  return 1;
}

Status check_structure_limits(std::string_view text) {
  int brackets = 0;
  int dots = 0;
  std::size_t values = 0;
  for (std::string_view rest = text; !rest.empty();
       rest.remove_prefix(std::min(token_size(rest), rest.size()))) {
    const char letter = rest.front();
    if (letter == '[' || letter == '{') {
      ++brackets;
      ++values;
    } else if (letter == ']' || letter == '}') {
      --brackets;
    } else if (letter == '.') {
      ++dots;
    } else if (letter == ',' || letter == '=' || letter == '\n') {
      values += letter == ',' ? 1 : 0;
      dots = 0;
    }
    const auto line = [&] { return line_at(text, text.size() - rest.size()); };
    if (std::max(brackets, dots) > max_text_nesting) {
      return fail("line {}: {} are nested more than {} deep", line(),
                  brackets > dots ? "brackets" : "keys", max_text_nesting);
    }
    if (values > max_text_values) {
      return fail("line {}: more than {} values", line(), max_text_values);
    }
  }
  return {};
}

}  // namespace

Result<std::string> screen_structured_text(const TextFile& file) {
  CHICANE_TRY(check_structure_limits(file.text));
  std::string text;
  for (std::string_view rest = file.text; !rest.empty();) {
    const std::string_view token = rest.substr(0, token_size(rest));
    if (token.starts_with('#') || token.starts_with('/')) {
      text += with_strays_blanked(token);
    } else {
      text += token;
    }
    rest.remove_prefix(token.size());
  }
  const Status values = file.check_utf8(text);
  return values ? Result<std::string>(std::move(text)) : values.error();
}

}  // namespace chicane
