// Text files: UTF-8, unless a byte-order mark says otherwise.
//
// Bytes that are not UTF-8 stay as they are, since only a file's reader can tell a comment, where
// they are harmless, from a value, which it passes to `check_utf8`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

struct TextFile {
  /// With `\n` line ends, and without a byte-order mark.
  std::string text;
  std::string path;
  bool had_utf8_mark = false;

  /// Of a part of the text that starts on `line`. An error gives the line and the command that
  /// converts the file. It quotes nothing of the value, which may be a password.
  Status check_utf8(std::string_view value, std::size_t line = 1) const;
};

/// Binary data is refused. The caller puts the path in front of an error.
Result<TextFile> decode_text(ByteView bytes, std::string path);

/// Its errors name the file.
Result<TextFile> read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

/// The same for bans and trusted servers. What was stored must keep opening, and version 1 of those
/// formats may be UTF-16 without a mark.
Result<TextFile> read_stored_list(const std::filesystem::path& path, std::size_t max_bytes);

/// The same for a file that is one value, such as a password. It is given trimmed.
Result<std::string> read_value_file(const std::filesystem::path& path, std::size_t max_bytes);

}  // namespace chicane
