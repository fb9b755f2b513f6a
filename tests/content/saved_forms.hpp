// The ways in which people, editors and spreadsheets save a file without changing what it says.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace chicane::test {

/// A sample is ASCII with `\n` line ends.
struct SavedForm {
  std::string name;
  std::string bytes;
};

inline std::string with_each(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string in_capitals(std::string text) {
  for (char& letter : text) {
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return text;
}

/// From Latin-1.
inline std::string in_utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  for (const char letter : text) {
    bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  }
  return bytes;
}

/// Rewrites each number that has a decimal point.
inline std::string with_exponents(std::string text) {
  for (auto at = text.find('.'); at != std::string::npos; at = text.find('.', at + 1)) {
    const std::size_t start = text.find_last_not_of("0123456789", at - 1) + 1;
    const std::size_t size = text.find_first_not_of("0123456789", at + 1) - start;
    if (start < at) {
      text.replace(start, size, fmt::format("{:.9E}", std::stod(text.substr(start, size))));
    }
  }
  return text;
}

/// For any kind of text. `sign` starts a comment.
inline std::vector<SavedForm> text_forms(const std::string& text, const std::string& sign) {
  const std::string accented = sign + " Caf\xe9\n" + text;
  const std::string crlf = with_each(accented, "\n", "\r\n");
  return {{"a byte-order mark", "\xef\xbb\xbf" + text},
          {"UTF-16, as Windows saves it", "\xff\xfe" + in_utf16(crlf, false)},
          {"big-endian UTF-16", "\xfe\xff" + in_utf16(accented, true)},
          {"Windows-1252", sign + " \x93quoted\x94\n" + accented},
          {"CRLF", with_each(text, "\n", "\r\n")},
          {"CR", with_each(text, "\n", "\r")},
          {"no final newline", text.substr(0, text.size() - 1)},
          {"empty rows", "\n \n" + with_each(text, "\n", "\n\n")},
          {"spaces around rows", "  " + with_each(text, "\n", "  \n  ")},
          {"comments", with_each("\n" + text, "\n", "\n" + sign + " it's 5\" [wide], or; 7\n")},
          {"exponents", with_exponents(text)}};
}

using Cells = std::vector<std::string>;

/// Lets `edit` change each row of a plain CSV text, of which row 0 is the header.
inline std::string with_rows(const std::string& csv,
                             const std::function<void(Cells&, std::size_t row)>& edit) {
  std::string edited;
  Cells cells(1);
  std::size_t row = 0;
  for (const char letter : csv) {
    if (letter == '\n') {
      edit(cells, row++);
      edited += fmt::format("{}\n", fmt::join(cells, ","));
      cells = Cells(1);
    } else if (letter == ',') {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  return edited;
}

inline std::vector<SavedForm> csv_forms(const std::string& csv) {
  const auto split_by = [&](std::string_view mark) { return with_each(csv, ",", mark); };
  const auto commas = [](const std::string& text) { return with_each(text, ".", ","); };
  const auto led_by = [&](const std::string& name, const std::string& value) {
    return with_rows(csv, [&](Cells& cells, std::size_t row) {
      cells.insert(cells.begin(), row == 0 ? name : value);
    });
  };
  const auto quoted = [&](std::string_view decimal_mark) {
    return with_rows(csv, [&](Cells& cells, std::size_t /*row*/) {
      for (std::string& cell : cells) {
        cell = fmt::format("\"{}\"", with_each(cell, ".", decimal_mark));
      }
    });
  };
  const std::string header = csv.substr(0, csv.find('\n') + 1);
  const std::string reordered =
      with_rows(csv, [](Cells& cells, std::size_t /*row*/) { std::ranges::reverse(cells); });
  const std::string reordered_header = reordered.substr(0, header.size());

  std::vector<SavedForm> forms = text_forms(csv, "#");
  forms.insert(
      forms.end(),
      {{"semicolons", split_by(";")},
       {"tabs", split_by("\t")},
       {"aligned with spaces", split_by("   ")},
       {"spaces around cells", split_by(" , ")},
       {"semicolons and decimal commas", commas(split_by(";"))},
       {"tabs and decimal commas", commas(split_by("\t"))},
       {"decimal commas and exponents", commas(with_exponents(split_by(";")))},
       {"quotes", quoted(".")},
       {"quotes and decimal commas", quoted(",")},
       {"capitals", in_capitals(csv)},
       {"reordered columns", reordered},
       {"a column of notes", led_by("note", "\"flat, \"\"out\"\"\nhere\"")},
       {"an index without a name", led_by("", "7")},
       {"a column of another kind of table",
        led_by(csv.starts_with("x_m") ? "left_bound_x" : "x_m", "7")},
       {"empty cells after each row", with_each(csv, "\n", ",,\n")},
       {"rows of empty cells", with_each(csv, "\n", "\n,,,\n")},
       {"a # before the header", "# " + csv},
       {"title rows", "sep=,\n\"Survey, final\"\n2024-05-01\n\n" + csv},
       {"a title that names a column", header.substr(0, header.find(',')) + " log\n2024\n" + csv},
       {"comments that list the columns",
        with_each("\n" + led_by("note", "flat"), "\n", "\n# " + reordered_header)},
       {"as Excel exports Unicode text",
        "\xff\xfe" + in_utf16(with_each(commas(split_by("\t")), "\n", "\r\n"), false)}});
  return forms;
}

}  // namespace chicane::test
