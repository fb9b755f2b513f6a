// Small jobs on text that people wrote.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace chicane {

/// Takes the first line off `text`, and gives it without its end.
std::string_view take_line(std::string_view& text);

/// The number, from 1, of the line that holds this offset.
std::size_t line_at(std::string_view text, std::size_t offset);

/// Without spaces, tabs, line ends and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

/// The offset of the first stray byte, which is one that is part of no UTF-8 character, or `npos`.
std::size_t find_stray_byte(std::string_view text);

/// With a space for each stray byte, or only for those that equal `only`.
std::string with_strays_blanked(std::string_view text, std::optional<char> only = {});

/// Version 1 of the lists of bans and of trusted servers takes this stray byte for a space.
inline constexpr char windows_no_break_space = '\xa0';

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// The finite number that is the whole of `text`, with a decimal point whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// A user's text for a message: in quotes, printable and cut short.
std::string excerpt(std::string_view text);

/// A list for a message, such as "a, b and 3 more".
std::string first_few(std::span<const std::string> items, std::size_t most);

}  // namespace chicane
