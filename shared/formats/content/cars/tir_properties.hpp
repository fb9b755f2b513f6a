// The syntax of a .tir file: `[SECTION]` lines, `KEY = value` lines, and `$`, `!` or `#` comments.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/text/decimal_reader.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

inline constexpr std::size_t max_tir_lines = 10'000;

/// Keys are asked for in lower case. Files disagree on which section holds a key, so sections are
/// ignored, except that the keys of [UNITS] start with "units.". A value is checked only when it is
/// asked for, because most of a file is about moments and structure, which are not simulated.
class TirProperties {
 public:
  /// It keeps views of the text.
  static Result<TirProperties> parse(std::string_view text);

  bool has(std::string_view key) { return find(key) != nullptr; }

  /// A value that is no number gives the fallback, and is reported by `status`.
  double number(std::string_view key, double fallback);

  /// In lower case and without quotes. Empty if the key is absent.
  std::string word(std::string_view key);

  /// "line N: KEY cause".
  Error error_at(std::string_view key, std::string_view cause) const;

  /// The first value asked for that was unreadable, or was given twice and differently.
  Status status() const { return status_ ? decimals_.finish() : status_; }

  /// Refuses stray bytes beside a key that was asked for. `file` is what was parsed.
  Status check_asked_lines(const TextFile& file) const;

  /// The keys that were asked for in vain, and those that nobody asked for, with their values.
  const std::set<std::string>& absent_keys() const { return absent_keys_; }
  std::vector<std::pair<std::string_view, std::string_view>> unread() const;

 private:
  struct Entry {
    std::string value;
    std::size_t line = 0;
    std::string_view source;  // The line, without its comment.
    std::size_t conflicting_line = 0;
    bool asked = false;
  };

  TirProperties() = default;

  void add(std::string_view prefix, std::string_view line, Entry entry);
  const Entry* find(std::string_view key);
  void note_wrong(const Error& error);

  std::map<std::string, Entry, std::less<>> entries_;
  std::set<std::string> absent_keys_;
  DecimalReader decimals_;
  Status status_;
};

/// A key as .tir files write it.
std::string tir_name(std::string_view key);

}  // namespace chicane
