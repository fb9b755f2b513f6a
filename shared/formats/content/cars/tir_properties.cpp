#include "shared/formats/content/cars/tir_properties.hpp"

#include <algorithm>

#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

std::string_view unquoted(std::string_view value) {
  const bool quoted =
      value.size() >= 2 && (value[0] == '\'' || value[0] == '"') && value.back() == value[0];
  return quoted ? trimmed(value.substr(1, value.size() - 2)) : value;
}

}  // namespace

Result<TirProperties> TirProperties::parse(std::string_view text) {
  TirProperties file;
  bool in_units = false;
  for (std::size_t number = 1; !text.empty(); ++number) {
    if (number > max_tir_lines) {
      return fail("too long; expected at most {} lines", max_tir_lines);
    }
    const std::string_view whole = take_line(text);
    const std::string_view source = whole.substr(0, whole.find_first_of("$!#"));
    // A stray byte must not hide a key or a section, which would then take its default.
    const std::string line = lower_case(trimmed(with_strays_blanked(source)));
    if (line.starts_with('[')) {
      in_units = trimmed(std::string_view(line).substr(1)).starts_with("unit");
    } else if (in_units && line.starts_with('{')) {
      return fail("line {}: the units are a table; expected a line for each, such as LENGTH = 'mm'",
                  number);
    } else {
      file.add(in_units ? "units." : "", line, {.line = number, .source = source});
    }
  }
  return file;
}

double TirProperties::number(std::string_view key, double fallback) {
  const Entry* entry = find(key);
  if (entry == nullptr) {
    return fallback;
  }
  const Result<double> value = decimals_.read(entry->value, tir_name(key), entry->line);
  if (!value) {
    note_wrong(value.error());
    return fallback;
  }
  return *value;
}

std::string TirProperties::word(std::string_view key) {
  const Entry* entry = find(key);
  return entry == nullptr ? "" : entry->value;
}

Error TirProperties::error_at(std::string_view key, std::string_view cause) const {
  const Error error = fail("{} {}", printable(tir_name(key)), cause);
  const auto found = entries_.find(key);
  return found == entries_.end() ? error
                                 : within(fmt::format("line {}", found->second.line), error);
}

Status TirProperties::check_asked_lines(const TextFile& file) const {
  for (const auto& [key, entry] : entries_) {
    if (entry.asked && find_stray_byte(entry.source) != std::string_view::npos) {
      return file.check_utf8(entry.source, entry.line);
    }
  }
  return {};
}

std::vector<std::pair<std::string_view, std::string_view>> TirProperties::unread() const {
  std::vector<std::pair<std::string_view, std::string_view>> found;
  for (const auto& [key, entry] : entries_) {
    if (!entry.asked && !entry.value.empty()) {
      found.emplace_back(key, entry.value);
    }
  }
  return found;
}

/// A line without `=` is a title, a table's row, or else a key that has lost its value.
void TirProperties::add(std::string_view prefix, std::string_view line, Entry entry) {
  const std::size_t equals = line.find('=');
  const bool has_value = equals != std::string_view::npos;
  const std::string_view key = line.substr(0, has_value ? equals : line.find_first_of(" \t:"));
  entry.value = has_value ? unquoted(trimmed(line.substr(equals + 1))) : "";
  // Fitting tools leave a value blank where they had none to give. A unit has no such default.
  if (has_value && entry.value.empty() && prefix.empty()) {
    return;
  }
  Entry& first =
      entries_.try_emplace(fmt::format("{}{}", prefix, trimmed(key)), entry).first->second;
  if (first.value != entry.value) {
    first.conflicting_line = entry.line;
  }
}

const TirProperties::Entry* TirProperties::find(std::string_view key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) {
    absent_keys_.emplace(key);
    return nullptr;
  }
  Entry& entry = found->second;
  entry.asked = true;
  if (entry.conflicting_line != 0) {
    note_wrong(error_at(key, fmt::format("has another value on line {}; expected it once",
                                         entry.conflicting_line)));
  } else if (entry.value.empty()) {
    note_wrong(error_at(key, "has no value; expected = and a value"));
  }
  return &entry;
}

void TirProperties::note_wrong(const Error& error) {
  if (status_) {
    status_ = error;
  }
}

std::string tir_name(std::string_view key) {
  std::string name(key.substr(key.rfind('.') + 1));
  for (char& letter : name) {
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return name;
}

}  // namespace chicane
