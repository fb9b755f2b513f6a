#include "shared/text/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <iconv.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Nothing if the bytes are not of that encoding.
std::optional<std::string> convert_from(const char* encoding, ByteView bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  char* in = const_cast<char*>(reinterpret_cast<const char*>(bytes.data()));
  std::size_t in_left = bytes.size();
  std::string text;
  for (bool block_is_full = in_left > 0; block_is_full;) {
    std::array<char, 16384> block;
    char* out = block.data();
    std::size_t out_left = block.size();
    block_is_full = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == E2BIG;
    text.append(block.data(), out);
  }
  iconv_close(converter);
  return in_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::optional<std::string> to_utf8(ByteView bytes) {
  // Without a mark, UTF-16 shows by the zero half of its first character, which is ASCII.
  if (bytes.size() >= 2 && (bytes[1] == 0 || (bytes[0] == 0xff && bytes[1] == 0xfe))) {
    return convert_from("UTF-16LE", bytes);
  }
  if (bytes.size() >= 2 && (bytes[0] == 0 || (bytes[0] == 0xfe && bytes[1] == 0xff))) {
    return convert_from("UTF-16BE", bytes);
  }
  if (std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size())
          .starts_with(byte_order_mark)) {
    bytes = bytes.subspan(byte_order_mark.size());
  }
  // The last takes any bytes, so that a comment in another code page does not spoil the numbers.
  for (const char* encoding : {"UTF-8", "WINDOWS-1252", "ISO-8859-1"}) {
    if (std::optional<std::string> text = convert_from(encoding, bytes)) {
      return text;
    }
  }
  return std::nullopt;
}

/// A file that was converted twice ends its lines with CR CR LF, which is one line end.
std::string with_unix_line_ends(std::string_view text) {
  std::string unix_text;
  unix_text.reserve(text.size());
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
    const std::size_t beyond = std::min(text.find_first_not_of('\r', at), text.size());
    unix_text += text.substr(0, at);
    text.remove_prefix(beyond);
    unix_text.append(text.starts_with('\n') ? 0 : beyond - at, '\n');
  }
  unix_text += text;
  return unix_text;
}

}  // namespace

Result<std::string> decode_text(ByteView bytes) {
  const std::optional<std::string> utf8 = to_utf8(bytes);
  if (!utf8 || utf8->find('\0') != std::string::npos) {
    return fail("this is not a text file; expected UTF-8 or UTF-16");
  }
  std::string_view text = *utf8;
  while (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  return with_unix_line_ends(text);
}

Result<std::string> read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const Result<Bytes> bytes = read_file(path, max_bytes);
  if (!bytes) {
    return bytes.error();
  }
  Result<std::string> text = decode_text(*bytes);
  if (!text) {
    return within(printable(path.string()), text.error());
  }
  return text;
}

}  // namespace chicane
