#include "shared/text/csv_names.hpp"

#include <algorithm>
#include <array>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Each unit's symbol, and another way to write it.
constexpr auto unit_spellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"m", "metre"},
                                                                  {"m", "meter"},
                                                                  {"rad", "radian"},
                                                                  {"deg", "degree"},
                                                                  {"deg", "°"},
                                                                  {"s", "sec"},
                                                                  {"s", "second"},
                                                                  {"N", "newton"}});

/// With underscores for spaces, and without the column's unit at its end.
std::string bare_name(std::string_view name, std::string_view unit) {
  const std::size_t last = name.find_last_of("_([");
  if (last != std::string_view::npos && is_csv_unit(name.substr(last + 1), unit)) {
    name = trimmed(name.substr(0, last));
  }
  std::string bare(name);
  std::ranges::replace(bare, ' ', '_');
  return bare;
}

}  // namespace

std::optional<std::size_t> find_csv_column(std::span<const std::string> names,
                                           const CsvColumn& column) {
  if (const auto own = std::ranges::find(names, lower_case(column.name)); own != names.end()) {
    return own - names.begin();
  }
  if (column.aliases.empty()) {
    return std::nullopt;
  }
  const std::string aliases = fmt::format(" {} ", column.aliases);
  std::optional<std::size_t> place;
  std::size_t best_rank = std::string::npos;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t rank = aliases.find(" " + bare_name(names[i], column.unit) + " ");
    if (rank < best_rank) {
      best_rank = rank;
      place = i;
    }
  }
  return place;
}

bool is_csv_unit(std::string_view cell, std::string_view unit) {
  cell.remove_prefix(std::min(cell.find_first_not_of("(["), cell.size()));
  const std::string word = lower_case(trimmed(cell.substr(0, cell.find_first_of(")]"))));
  return word.empty() || word == "-" || word == lower_case(unit) ||
         std::ranges::any_of(unit_spellings, [&](const auto& spelling) {
           return spelling.first == unit && word.starts_with(spelling.second) &&
                  (word == spelling.second || word.substr(spelling.second.size()) == "s");
         });
}

}  // namespace chicane
