#include "shared/text/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"

namespace chicane {

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return std::ranges::count(text.substr(0, offset), '\n') + 1;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  const auto is_space = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n';
  };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::size_t find_stray_byte(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const std::optional<Utf8Character> next = first_character(text.substr(at));
    if (!next) {
      return at;
    }
    at += next->bytes;
  }
  return std::string_view::npos;
}

std::string with_strays_blanked(std::string_view text, std::optional<char> only) {
  std::string blanked;
  for (std::size_t at = find_stray_byte(text); at < text.size(); at = find_stray_byte(text)) {
    blanked += text.substr(0, at);
    blanked += !only || text[at] == *only ? ' ' : text[at];
    text.remove_prefix(at + 1);
  }
  return blanked += text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lower;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t max_bytes = 40;
  return fmt::format("\"{}{}\"", printable(clipped(text, max_bytes)),
                     text.size() > max_bytes ? "..." : "");
}

std::string first_few(std::span<const std::string> items, std::size_t most) {
  if (items.size() <= most) {
    return fmt::format("{}", fmt::join(items, ", "));
  }
  return fmt::format("{} and {} more", fmt::join(items.first(most), ", "), items.size() - most);
}

}  // namespace chicane
