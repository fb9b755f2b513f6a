// How hashes, ids, times and other people's text are written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"

namespace chicane {

/// 16 hex digits.
std::string format_hash(std::uint64_t hash);

/// Two lower-case hex digits a byte.
std::string format_hex(ByteView bytes);

/// `1:23.456`, or `1:02:03.456` from an hour on. A time before 0 has a minus.
std::string format_lap_time(double seconds);

/// Makes text safe for one line of a terminal or a log: control characters and bytes that are
/// not UTF-8 become `\xNN`.
std::string printable(std::string_view text);

}  // namespace chicane
