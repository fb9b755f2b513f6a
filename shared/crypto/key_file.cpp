#include "shared/crypto/key_file.hpp"

#include <algorithm>
#include <charconv>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Tells a secret key from a public one, which is 64 hex digits too.
constexpr std::string_view key_label = "chicane-secret-key-1 ";
constexpr std::string_view name_label = "name ";

/// 0 if the line starts with no version's label.
std::uint16_t version_in_label(std::string_view line) {
  const std::string_view stem = key_label.substr(0, key_label.rfind('-') + 1);
  std::uint16_t version = 0;
  if (line.starts_with(stem)) {
    std::from_chars(line.data() + stem.size(), line.data() + line.size(), version);
  }
  return version;
}

Result<KeyPair> parse_key_line(std::string_view line) {
  if (line.starts_with(key_label)) {
    if (Result<KeyPair> key = parse_secret_key(line.substr(key_label.size()))) {
      return key;
    }
  }
  if (const std::uint16_t version = version_in_label(line); version > 1) {
    return fail("the key is of format version {}; this Chicane reads version 1", version);
  }
  return fail("not a key file; expected 64 hex digits after '{}'", key_label);
}

Result<std::string> parse_name_line(std::string_view rest) {
  if (!rest.starts_with(name_label) || rest.find('\n') != std::string_view::npos) {
    return fail("not a key file; expected at most one more line, which starts with '{}'",
                name_label);
  }
  const std::string_view name = rest.substr(name_label.size());
  CHICANE_TRY(check_name(name));
  return std::string(name);
}

}  // namespace

Result<NamedKey> parse_key_file(std::string_view text) {
  const std::size_t line_end = std::min(text.find_first_of("\r\n"), text.size());
  const Result<KeyPair> key = parse_key_line(text.substr(0, line_end));
  CHICANE_TRY(key);
  const std::size_t next_line = text.find_first_not_of("\r\n", line_end);
  if (next_line == std::string_view::npos) {
    return NamedKey{*key, ""};
  }
  const Result<std::string> name = parse_name_line(text.substr(next_line));
  CHICANE_TRY(name);
  return NamedKey{*key, *name};
}

std::string format_key_file(const NamedKey& named) {
  const std::string key_line = fmt::format("{}{}\n", key_label, format_hex(named.key.seed()));
  return named.name.empty() ? key_line : fmt::format("{}{}{}\n", key_line, name_label, named.name);
}

}  // namespace chicane
