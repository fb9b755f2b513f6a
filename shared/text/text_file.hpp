// Text files as people save them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

/// Gives UTF-8 with `\n` line ends and no byte-order mark. It reads UTF-8 and UTF-16, with or
/// without a mark, and takes other bytes for Windows-1252. Binary data is refused.
Result<std::string> decode_text(ByteView bytes);

/// The same for a file, which its errors name.
Result<std::string> read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

}  // namespace chicane
