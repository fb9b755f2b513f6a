// The one way to read TOML, over toml++.
//
// Ask for every key that the format has, then call `finish` once. A key that is wrong or missing
// gives a harmless value in its range meanwhile, and `finish` reports it with its line. A key that
// nobody asked for is refused, with the table that it belongs in, or else the nearest known name.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

inline constexpr std::size_t max_toml_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t max_toml_list_size = 20'000;

/// A handle on one table of a document. Copies share the document, and what was found wrong in it.
class TomlTable {
 public:
  /// The top level. Errors start with "line N: ".
  static Result<TomlTable> parse(const TextFile& file);

  /// Also counts as asking for the key.
  bool has(std::string_view key) const;
  /// For a key that takes either a text or something else.
  bool has_text(std::string_view key) const;

  /// A table that is absent is empty.
  TomlTable table(std::string_view key) const;
  /// The tables of `[[key]]`, or of a list of inline tables. None if the key is absent.
  std::vector<TomlTable> tables(std::string_view key) const;

  /// The same for a list in which a bare text stands for a table that has only the key `main_key`.
  std::vector<TomlTable> tables_or_texts(std::string_view key, std::string_view main_key) const;
  /// An empty table of `[[key]]`. Reading it makes its keys known where the file has no such table.
  TomlTable blank_table(std::string_view key) const;

  // Without a fallback, the key must be there.
  double number(std::string_view key, double low, double high,
                std::optional<double> fallback = {}) const;
  std::int64_t integer(std::string_view key, std::int64_t low, std::int64_t high,
                       std::optional<std::int64_t> fallback = {}) const;
  bool boolean(std::string_view key, std::optional<bool> fallback = {}) const;
  std::string text(std::string_view key, std::optional<std::string_view> fallback = {}) const;
  /// For what is picked by its name or its number. A whole number is given in digits.
  std::string text_or_integer(std::string_view key) const;
  /// The place of the key's text, in any letter case, among `names`, which are in lower case.
  std::size_t choice(std::string_view key, std::span<const std::string_view> names,
                     std::optional<std::size_t> fallback = {}) const;
  /// Seconds since 1970, of a date and time with an offset.
  std::int64_t unix_time(std::string_view key) const;

  std::vector<int> integers(std::string_view key, int low, int high) const;
  std::vector<double> numbers(std::string_view key, double low, double high) const;
  /// Such as `[[0, 1], [60, 0.5]]`. The caller checks their range, and says what they mean.
  std::vector<std::array<double, 2>> pairs(std::string_view key, std::string_view expected) const;
  std::vector<std::string> texts(std::string_view key) const;

  /// Reads the optional key `version`, and refuses a file from a later release.
  void expect_version(std::int64_t newest) const;

  /// "line N: table.key cause", at the key's line or else at the table's. The key may be empty.
  Error error_at(std::string_view key, std::string_view cause) const;
  /// Records that error for `finish`.
  void refuse(std::string_view key, std::string_view cause) const;
  /// Records that the key, which may name several choices, is missing.
  void miss(std::string_view key, std::string_view expected) const;

  /// For the whole document: the first wrong value, else the first unknown key, else the first
  /// missing one. In that order a misspelt key is reported as such, and not as a missing one.
  Status finish() const;

 private:
  struct Document;
  struct Node;

  TomlTable(std::shared_ptr<Document> document, Node& node);

  template <class T, class Read>
  T value(std::string_view key, std::string_view expected, const std::optional<T>& fallback,
          const T& stand_in, Read read) const;
  template <class T, class Read>
  std::vector<T> list(std::string_view key, std::string_view expected, Read read) const;

  std::shared_ptr<Document> document_;
  Node* node_;
};

}  // namespace chicane
