#include "shared/text/text_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <iconv.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

struct MarkedEncoding {
  std::string_view mark;
  const char* name;
};

constexpr MarkedEncoding utf16_little{"\xff\xfe", "UTF-16LE"};
constexpr MarkedEncoding utf16_big{"\xfe\xff", "UTF-16BE"};

/// The first mark starts as the third does, so the order matters.
constexpr auto marked_encodings = std::to_array<MarkedEncoding>(
    {{"\xff\xfe\0\0"sv, "UTF-32LE"}, {"\0\0\xfe\xff"sv, "UTF-32BE"}, utf16_little, utf16_big});

/// Null unless the bytes start as an ASCII character does in UTF-16, where one half of it is zero.
const MarkedEncoding* unmarked_utf16(ByteView bytes) {
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) {
    return nullptr;
  }
  return bytes[0] == 0 ? &utf16_big : &utf16_little;
}

Result<std::string> to_utf8(std::string bytes) {
  const auto* encoding = std::ranges::find_if(
      marked_encodings, [&](const MarkedEncoding& known) { return bytes.starts_with(known.mark); });
  if (encoding == marked_encodings.end()) {
    return bytes;
  }
  iconv_t converter = iconv_open("UTF-8", encoding->name);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return fail("the file is in {}, which this system cannot convert", encoding->name);
  }
  std::string text(bytes.size() * 3 / 2, '\0');  // Two bytes become at most three.
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  if (in_left > 0) {
    return fail("line {}: this is not a text file in {}, as its byte-order mark says",
                line_at(text, text.size()), encoding->name);
  }
  return text;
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

/// One word for a shell, and printable. Only `$'...'` can spell every byte.
std::string shell_quoted(std::string_view word) {
  if (printable(word) == word && word.find('\'') == std::string_view::npos) {
    return fmt::format("'{}'", word);
  }
  std::string escaped;
  for (const char letter : word) {
    const bool is_special = letter == '\'' || letter == '\\';
    escaped += is_special ? fmt::format("\\x{:02x}", int{letter}) : std::string(1, letter);
  }
  return fmt::format("$'{}'", printable(escaped));
}

/// It writes only once all is converted, and into the same file, so a password file keeps its mode
/// and leaves no copy. iconv takes a UTF-8 mark for three letters, which the shell then removes.
std::string conversion_command(const TextFile& file, std::string_view encoding) {
  return fmt::format(R"(text=$(iconv -f {0} -t UTF-8 <{1}) && printf '%s\n' "{2}" >{1})", encoding,
                     shell_quoted(file.path), file.had_utf8_mark ? "${text#ï»¿}" : "$text");
}

Result<TextFile> decode_file(ByteView bytes, const std::filesystem::path& path) {
  return within(printable(path.string()), decode_text(bytes, path.string()));
}

}  // namespace

Status TextFile::check_utf8(std::string_view value, std::size_t line) const {
  const std::size_t stray = find_stray_byte(value);
  if (stray == std::string_view::npos) {
    return {};
  }
  return fail("line {}: a value is not UTF-8; if the file is in Windows-1252, convert it with: {}",
              line + line_at(value, stray) - 1, conversion_command(*this, "WINDOWS-1252"));
}

Result<TextFile> decode_text(ByteView bytes, std::string path) {
  const Result<std::string> utf8 = to_utf8({bytes.begin(), bytes.end()});
  CHICANE_TRY(utf8);
  std::string_view text = *utf8;
  TextFile file{.path = std::move(path), .had_utf8_mark = text.starts_with(utf8_mark)};
  if (const MarkedEncoding* likely = unmarked_utf16(bytes)) {
    return fail(
        "line 1: this is not a text file in UTF-8; if it is UTF-16 without a byte-order mark, "
        "convert it with: {}",
        conversion_command(file, likely->name));
  }
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return fail("this is not a text file, since line {} holds a zero byte; expected UTF-8",
                line_at(text, zero));
  }
  while (text.starts_with(utf8_mark)) {
    text.remove_prefix(utf8_mark.size());
  }
  file.text = with_unix_line_ends(text);
  return file;
}

Result<TextFile> read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const Result<Bytes> bytes = read_file(path, max_bytes);
  return bytes ? decode_file(*bytes, path) : bytes.error();
}

Result<TextFile> read_stored_list(const std::filesystem::path& path, std::size_t max_bytes) {
  Result<Bytes> bytes = read_file(path, max_bytes);
  CHICANE_TRY(bytes);
  if (const MarkedEncoding* encoding = unmarked_utf16(*bytes)) {
    bytes->insert(bytes->begin(), encoding->mark.begin(), encoding->mark.end());
  }
  return decode_file(*bytes, path);
}

Result<std::string> read_value_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const Result<TextFile> file = read_text_file(path, max_bytes);
  CHICANE_TRY(file);
  CHICANE_TRY(within(printable(file->path), file->check_utf8(file->text)));
  return std::string(trimmed(file->text));
}

}  // namespace chicane
