#include "shared/base/format.hpp"

#include <cmath>

// With -O3 and wide vectors, GCC 12 imagines an overflow where fmt 9 copies a fill character.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
#include <fmt/format.h>
#pragma GCC diagnostic pop

#include "shared/base/utf8.hpp"

namespace chicane {
namespace {

/// The name of a stored track or car may hold none of these, so the list must never grow.
bool is_control(char32_t code) {
  const bool moves_cursor = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool breaks_or_reorders =
      (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return moves_cursor || breaks_or_reorders;
}

/// The length of the printable UTF-8 character that starts `text`, or 0 if there is none.
std::size_t printable_length(std::string_view text) {
  const std::optional<Utf8Character> first = first_character(text);
  return first && !is_control(first->code) ? first->bytes : 0;
}

}  // namespace

std::string format_hash(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

std::string format_hex(ByteView bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string format_lap_time(double seconds) {
  const long long signed_ms = std::llround(seconds * 1000);
  const std::string_view sign = signed_ms < 0 ? "-" : "";
  const long long total_ms = std::llabs(signed_ms);
  const long long minutes = total_ms / 60'000;
  const std::string rest = fmt::format("{:02}.{:03}", total_ms / 1000 % 60, total_ms % 1000);
  return minutes < 60 ? fmt::format("{}{}:{}", sign, minutes, rest)
                      : fmt::format("{}{}:{:02}:{}", sign, minutes / 60, minutes % 60, rest);
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length == 0) {
      safe += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text.front()));
      text.remove_prefix(1);
    } else {
      safe += text.substr(0, length);
      text.remove_prefix(length);
    }
  }
  return safe;
}

}  // namespace chicane
