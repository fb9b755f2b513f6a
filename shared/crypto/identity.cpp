#include "shared/crypto/identity.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"

namespace chicane {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

// These decide which files are valid, so they are part of the format and do not follow Unicode's
// later versions. docs/replay-format.md lists them.

/// Controls, line breaks, format and direction marks, and whatever else is drawn as nothing.
constexpr auto invisible = std::to_array<CodeRange>(
    {{0x0000, 0x001f},   {0x007f, 0x009f},   {0x00ad, 0x00ad},   {0x034f, 0x034f},
     {0x0600, 0x0605},   {0x061c, 0x061c},   {0x06dd, 0x06dd},   {0x070f, 0x070f},
     {0x0890, 0x0891},   {0x08e2, 0x08e2},   {0x115f, 0x1160},   {0x17b4, 0x17b5},
     {0x180b, 0x180f},   {0x200b, 0x200f},   {0x2028, 0x202e},   {0x2060, 0x206f},
     {0x3164, 0x3164},   {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},   {0xffa0, 0xffa0},
     {0xfff0, 0xfffb},   {0xfffe, 0xffff},   {0x110bd, 0x110bd}, {0x110cd, 0x110cd},
     {0x13430, 0x1343f}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff}});

constexpr auto spaces = std::to_array<CodeRange>({{0x0020, 0x0020},
                                                  {0x00a0, 0x00a0},
                                                  {0x1680, 0x1680},
                                                  {0x2000, 0x200a},
                                                  {0x202f, 0x202f},
                                                  {0x205f, 0x205f},
                                                  {0x2800, 0x2800},
                                                  {0x3000, 0x3000}});

bool is_among(std::span<const CodeRange> ranges, char32_t code) {
  return std::ranges::any_of(
      ranges, [code](CodeRange range) { return code >= range.first && code <= range.last; });
}

}  // namespace

Status check_name(std::string_view name) {
  if (name.empty() || name.size() > max_name_bytes) {
    return fail("a name has {} bytes; expected 1 to {}", name.size(), max_name_bytes);
  }
  for (std::size_t at = 0; at < name.size();) {
    const std::optional<Utf8Character> next = first_character(name.substr(at));
    if (!next) {
      return fail("the name is '{}'; expected UTF-8", printable(name));
    }
    const bool at_an_end = at == 0 || at + next->bytes == name.size();
    if (is_among(invisible, next->code) || (at_an_end && is_among(spaces, next->code))) {
      return fail(
          "the name '{}' holds U+{:04X}; expected printable characters, with no space at either "
          "end",
          printable(name), static_cast<std::uint32_t>(next->code));
    }
    at += next->bytes;
  }
  return {};
}

std::vector<Identity> distinct_drivers(std::span<const Identity> entrants) {
  std::set<std::pair<std::string_view, PublicKey>> seen;
  std::vector<Identity> drivers;
  for (const Identity& entrant : entrants) {
    if (seen.emplace(entrant.name, entrant.key).second) {
      drivers.push_back(entrant);
    }
  }
  return drivers;
}

}  // namespace chicane
