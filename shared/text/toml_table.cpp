#include "shared/text/toml_table.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "shared/base/format.hpp"
#include "shared/text/spelling.hpp"
#include "shared/text/structured_text.hpp"
#include "shared/text/text.hpp"
#include "shared/text/toml_hints.hpp"

namespace chicane {
namespace {

std::string describe(const toml::node& node) {
  switch (node.type()) {
    case toml::node_type::string:
      return excerpt(node.as_string()->get());
    case toml::node_type::integer:
      return fmt::format("{}", node.as_integer()->get());
    case toml::node_type::floating_point:
      return fmt::format("{}", node.as_floating_point()->get());
    case toml::node_type::boolean:
      return fmt::format("{}", node.as_boolean()->get());
    case toml::node_type::table:
      return "a table";
    case toml::node_type::array:
      return "a list";
    case toml::node_type::date_time:
      return node.as_date_time()->get().is_local() ? "a date and time with no offset"
                                                   : "a date and time";
    default:
      return "a date or a time";
  }
}

/// A limit may be a float, such as 0.1F, which lies a little to one side of the 0.1 in a file.
bool is_within(double value, double low, double high) {
  const auto rounds_to = [&](double limit) {
    return std::abs(value - limit) < 1 && static_cast<float>(value) == limit;
  };
  return (value >= low || rounds_to(low)) && (value <= high || rounds_to(high));
}

std::optional<double> read_number(const toml::node& node, double low, double high) {
  const std::optional<double> value = node.value<double>();
  if (!node.is_number() || !value || !is_within(*value, low, high)) {
    return std::nullopt;
  }
  return std::clamp(*value, low, high);
}

/// 1e3 and 5.0 are whole too, as far as a double counts exactly.
std::optional<std::int64_t> read_whole_number(const toml::node& node) {
  const std::optional<double> value = node.value_exact<double>();
  if (value && std::abs(*value) < 0x1p53 && std::trunc(*value) == *value) {
    return static_cast<std::int64_t>(*value);
  }
  return node.value_exact<std::int64_t>();
}

std::string describe_range(double low, double high) {
  return fmt::format("{:.7g} to {:.7g}", low, high);
}

}  // namespace

struct TomlTable::Node {
  const toml::table* table;  // Null if it is absent.
  std::string path;          // Empty for the top level.
  std::uint32_t line;        // 0 for none.
  TomlKeys asked;
  std::map<std::string, Node*, std::less<>> children;

  const toml::node* ask(std::string_view key) {
    asked.emplace(key);
    return table == nullptr ? nullptr : table->get(key);
  }

  std::string path_of(std::string_view key) const {
    return fmt::format("{}{}{}", path, path.empty() || key.empty() ? "" : ".", key);
  }

  Error error(std::uint32_t at_line, std::string_view key, std::string_view cause) const {
    const Error error = fail("{} {}", path_of(printable(key.substr(0, longest_key))), cause);
    return at_line == 0 ? error : within(fmt::format("line {}", at_line), error);
  }
};

struct TomlTable::Document {
  toml::table root;
  std::deque<Node> nodes;
  std::deque<toml::table> made_from_texts;
  std::optional<Error> wrong;
  std::optional<Error> missing;

  void note_wrong(Error error) {
    if (!wrong) {
      wrong = std::move(error);
    }
  }

  /// One node for each name, so that all handles on a table know which keys were asked for.
  Node& child(Node& parent, const std::string& name, const toml::table* table) {
    Node*& node = parent.children[name];
    if (node == nullptr) {
      const std::uint32_t line = table == nullptr ? parent.line : table->source().begin.line;
      node = &nodes.emplace_back(Node{table, parent.path_of(name), line});
    }
    return *node;
  }

  /// The other kinds of table that have this key, unless it is more likely to be misspelt.
  std::vector<std::string> homes_of(std::string_view key, const Node& owner) const {
    constexpr std::size_t most_homes = 3;
    const auto is_one_slip_away = [&](const std::string& name) {
      return edit_distance(key.substr(0, longest_key), name) == 1;
    };
    if (std::ranges::any_of(owner.asked, is_one_slip_away)) {
      return {};
    }
    std::vector<std::string> homes;
    for (const Node& node : nodes) {
      if (node.asked.contains(key)) {
        const std::string home = place_of_table(node.path);
        if (home == place_of_table(owner.path)) {
          return {};  // It is in the right table, but does not go with the keys beside it.
        }
        if (homes.size() < most_homes && std::ranges::count(homes, home) == 0) {
          homes.push_back(home);
        }
      }
    }
    return homes;
  }

  std::optional<Error> first_unknown_key() const {
    const Node* owner = nullptr;
    const toml::key* first = nullptr;
    for (const Node& node : nodes) {
      if (node.table == nullptr) {
        continue;
      }
      for (const auto& [key, value] : *node.table) {
        if (!node.asked.contains(key.str()) &&
            (first == nullptr || key.source().begin < first->source().begin)) {
          owner = &node;
          first = &key;
        }
      }
    }
    if (first == nullptr) {
      return std::nullopt;
    }
    const std::vector<std::string> homes = homes_of(first->str(), *owner);
    return owner->error(first->source().begin.line, first->str(),
                        homes.empty()
                            ? "is not a known key; " + suggest_key(first->str(), owner->asked)
                            : fmt::format("belongs {}", fmt::join(homes, " or ")));
  }
};

TomlTable::TomlTable(std::shared_ptr<Document> document, Node& node)
    : document_(std::move(document)), node_(&node) {}

Result<TomlTable> TomlTable::parse(const TextFile& file) {
  if (file.text.size() > max_toml_bytes) {
    return fail("too large; expected at most {} bytes of TOML", max_toml_bytes);
  }
  const Result<std::string> text = screen_structured_text(file);
  CHICANE_TRY(text);
  auto document = std::make_shared<Document>();
  try {
    document->root = toml::parse(*text);
  } catch (const toml::parse_error& error) {
    return fail("line {}: not valid TOML: {}", error.source().begin.line,
                printable(error.description()));
  }
  Node& top = document->nodes.emplace_back(Node{&document->root, "", 0});
  return TomlTable(std::move(document), top);
}

template <class T, class Read>
T TomlTable::value(std::string_view key, std::string_view expected,
                   const std::optional<T>& fallback, const T& stand_in, Read read) const {
  const toml::node* node = node_->ask(key);
  if (node == nullptr) {
    if (!fallback) {
      miss(key, expected);
    }
    return fallback.value_or(stand_in);
  }
  const std::optional<T> found = read(*node);
  if (!found) {
    refuse(key, fmt::format("is {}; expected {}", describe(*node), expected));
  }
  return found.value_or(stand_in);
}

template <class T, class Read>
std::vector<T> TomlTable::list(std::string_view key, std::string_view expected, Read read) const {
  const auto read_all = [&](const toml::node& node) -> std::optional<std::vector<T>> {
    if (!node.is_array()) {
      return std::nullopt;
    }
    std::vector<T> items;
    if (const std::size_t size = node.as_array()->size(); size > max_toml_list_size) {
      refuse(key, fmt::format("has {} entries; expected at most {}", size, max_toml_list_size));
      return items;
    }
    for (const toml::node& element : *node.as_array()) {
      std::optional<T> item = read(element, items.size());
      if (!item) {
        document_->note_wrong(
            node_->error(element.source().begin.line, key,
                         fmt::format("holds {}; expected {}", describe(element), expected)));
        return std::vector<T>();
      }
      items.push_back(*std::move(item));
    }
    return items;
  };
  return value<std::vector<T>>(key, expected, std::nullopt, {}, read_all);
}

bool TomlTable::has(std::string_view key) const {
  return node_->ask(key) != nullptr;
}

bool TomlTable::has_text(std::string_view key) const {
  const toml::node* node = node_->ask(key);
  return node != nullptr && node->is_string();
}

TomlTable TomlTable::table(std::string_view key) const {
  const toml::node* node = node_->ask(key);
  if (node != nullptr && !node->is_table()) {
    refuse(key, fmt::format("is {}; expected a table", describe(*node)));
  }
  const toml::table* found = node == nullptr ? nullptr : node->as_table();
  return {document_, document_->child(*node_, std::string(key), found)};
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
  return tables_or_texts(key, "");
}

std::vector<TomlTable> TomlTable::tables_or_texts(std::string_view key,
                                                  std::string_view main_key) const {
  if (!has(key)) {
    return {};
  }
  const auto read = [&](const toml::node& node, std::size_t index) -> std::optional<TomlTable> {
    const toml::table* table = node.as_table();
    if (node.is_string() && !main_key.empty()) {
      table = &document_->made_from_texts.emplace_back(toml::table{{main_key, *node.as_string()}});
    }
    if (table == nullptr) {
      return std::nullopt;
    }
    const std::string name = fmt::format("{}[{}]", key, index + 1);
    return TomlTable(document_, document_->child(*node_, name, table));
  };
  return list<TomlTable>(
      key, main_key.empty() ? "a list of tables" : "a list of texts in quotes, or of tables", read);
}

TomlTable TomlTable::blank_table(std::string_view key) const {
  return {document_, document_->child(*node_, fmt::format("{}[]", key), nullptr)};
}

double TomlTable::number(std::string_view key, double low, double high,
                         std::optional<double> fallback) const {
  return value(key, "a number from " + describe_range(low, high), fallback, low,
               [&](const toml::node& node) { return read_number(node, low, high); });
}

std::int64_t TomlTable::integer(std::string_view key, std::int64_t low, std::int64_t high,
                                std::optional<std::int64_t> fallback) const {
  const auto read = [&](const toml::node& node) {
    const auto found = read_whole_number(node);
    return found && *found >= low && *found <= high ? found : std::nullopt;
  };
  return value(key, fmt::format("a whole number from {} to {}", low, high), fallback, low, read);
}

bool TomlTable::boolean(std::string_view key, std::optional<bool> fallback) const {
  return value(key, "true or false", fallback, false,
               [](const toml::node& node) { return node.value_exact<bool>(); });
}

std::string TomlTable::text(std::string_view key, std::optional<std::string_view> fallback) const {
  return std::string(value<std::string_view>(
      key, "text in quotes", fallback, "",
      [](const toml::node& node) { return node.value_exact<std::string_view>(); }));
}

std::string TomlTable::text_or_integer(std::string_view key) const {
  const auto read = [](const toml::node& node) {
    const auto number = read_whole_number(node);
    return number ? std::optional(std::to_string(*number)) : node.value_exact<std::string>();
  };
  return value<std::string>(key, "a whole number, or text in quotes", std::nullopt, "", read);
}

std::size_t TomlTable::choice(std::string_view key, std::span<const std::string_view> names,
                              std::optional<std::size_t> fallback) const {
  const auto read = [&](const toml::node& node) -> std::optional<std::size_t> {
    const auto found = std::ranges::find(names, lower_case(node.value_or(std::string_view())));
    if (found == names.end()) {
      return std::nullopt;
    }
    return found - names.begin();
  };
  const std::string expected = fmt::format("one of \"{}\"", fmt::join(names, "\", \""));
  return value<std::size_t>(key, expected, fallback, 0, read);
}

std::int64_t TomlTable::unix_time(std::string_view key) const {
  const auto read = [](const toml::node& node) -> std::optional<std::int64_t> {
    using namespace std::chrono;
    const std::optional<toml::date_time> at = node.value_exact<toml::date_time>();
    if (!at || !at->offset || at->date.year < 1971 || at->date.year > 9998) {
      return std::nullopt;
    }
    const sys_days date = year(at->date.year) / at->date.month / at->date.day;
    const seconds time = hours(at->time.hour) + minutes(at->time.minute - at->offset->minutes) +
                         seconds(at->time.second);
    return (date + time).time_since_epoch().count();
  };
  return value<std::int64_t>(key,
                             "a date and time with its offset from UTC and no quotes, such as "
                             "2027-01-07T19:00:00Z or 2027-01-07T20:00:00+01:00",
                             std::nullopt, 0, read);
}

std::vector<int> TomlTable::integers(std::string_view key, int low, int high) const {
  const auto read = [&](const toml::node& node, std::size_t /*index*/) -> std::optional<int> {
    const std::optional<std::int64_t> found = read_whole_number(node);
    return found && *found >= low && *found <= high ? std::optional<int>(*found) : std::nullopt;
  };
  return list<int>(key, fmt::format("a list of whole numbers from {} to {}", low, high), read);
}

std::vector<double> TomlTable::numbers(std::string_view key, double low, double high) const {
  return list<double>(
      key, "a list of numbers from " + describe_range(low, high),
      [&](const toml::node& node, std::size_t /*index*/) { return read_number(node, low, high); });
}

std::vector<std::array<double, 2>> TomlTable::pairs(std::string_view key,
                                                    std::string_view expected) const {
  constexpr double largest = 1e15;
  using Pair = std::array<double, 2>;
  const auto read = [&](const toml::node& node, std::size_t /*index*/) -> std::optional<Pair> {
    const toml::array* pair = node.as_array();
    if (pair == nullptr || pair->size() != 2) {
      return std::nullopt;
    }
    const std::optional<double> first = read_number(pair->front(), -largest, largest);
    const std::optional<double> second = read_number(pair->back(), -largest, largest);
    return first && second ? std::optional(Pair{*first, *second}) : std::nullopt;
  };
  return list<Pair>(key, expected, read);
}

std::vector<std::string> TomlTable::texts(std::string_view key) const {
  return list<std::string>(key, "a list of texts in quotes",
                           [](const toml::node& node, std::size_t /*index*/) {
                             return node.value_exact<std::string>();
                           });
}

void TomlTable::expect_version(std::int64_t newest) const {
  const toml::node* node = node_->ask("version");
  if (node != nullptr && node->is_integer() && node->as_integer()->get() > newest) {
    refuse("version", fmt::format("is {}, from a newer Chicane; this one reads up to version {}",
                                  describe(*node), newest));
  }
  integer("version", 1, newest, newest);
}

Error TomlTable::error_at(std::string_view key, std::string_view cause) const {
  const toml::node* node = node_->table == nullptr ? nullptr : node_->table->get(key);
  return node_->error(node == nullptr ? node_->line : node->source().begin.line, key, cause);
}

void TomlTable::refuse(std::string_view key, std::string_view cause) const {
  document_->note_wrong(error_at(key, cause));
}

void TomlTable::miss(std::string_view key, std::string_view expected) const {
  if (!document_->missing) {
    document_->missing = error_at(key, fmt::format("is missing; expected {}", expected));
  }
}

Status TomlTable::finish() const {
  for (const auto& error : {document_->wrong, document_->first_unknown_key(), document_->missing}) {
    if (error) {
      return *error;
    }
  }
  return {};
}

}  // namespace chicane
