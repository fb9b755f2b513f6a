#include "server/league/entry_rules.hpp"

#include <set>

#include <fmt/format.h>

#include "server/room/room_settings.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/crypto/keys.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

Status complete_car_and_class(const ChampionshipRules& rules, SeasonEntry& entry) {
  if (!entry.car.empty() && std::ranges::count(rules.cars, entry.car) == 0) {
    return fail("the car is {}; expected one of {}", excerpt(entry.car),
                fmt::join(rules.cars, ", "));
  }
  if (rules.classes.empty()) {
    return entry.car_class.empty()
               ? Status()
               : fail("the class is {}, but the championship has no [[championship.class]]",
                      excerpt(entry.car_class));
  }
  if (entry.car_class.empty()) {
    entry.car_class = class_of_car(rules, entry.car);
  }
  const auto listed = std::ranges::find(rules.classes, entry.car_class, &CarClass::name);
  if (listed == rules.classes.end()) {
    std::vector<std::string> names;
    std::ranges::transform(rules.classes, std::back_inserter(names), &CarClass::name);
    return fail("the class is {}; expected one of {}",
                entry.car_class.empty() ? "missing" : excerpt(entry.car_class),
                fmt::join(names, ", "));
  }
  if (entry.car.empty() && !listed->cars.empty()) {
    entry.car = listed->cars.front();
  }
  if (!listed->cars.empty() && std::ranges::count(listed->cars, entry.car) == 0) {
    return fail("the car is {}; expected one of class {}: {}", excerpt(entry.car), listed->name,
                fmt::join(listed->cars, ", "));
  }
  return {};
}

bool is_house_name(const std::string& folded) {
  static const std::set<std::string> names = [] {
    std::set<std::string> all;
    for (std::uint32_t number = 1; number <= 2 * max_seats; ++number) {
      all.insert(folded_name(house_name(number)));
    }
    return all;
  }();
  return names.contains(folded);
}

}  // namespace

Result<SeasonEntry> completed_entry(const ChampionshipRules& rules,
                                    std::span<const SeasonEntry> others, SeasonEntry entry) {
  const Result<PublicKey> key = parse_public_key(entry.key);
  CHICANE_TRY(key);
  entry.key = format_hex(*key);
  CHICANE_TRY(check_name(entry.name));
  CHICANE_TRY(within("the team", entry.team.empty() ? Status() : check_name(entry.team)));
  CHICANE_TRY(complete_car_and_class(rules, entry));
  const std::string name = folded_name(entry.name);
  if (is_house_name(name)) {
    return fail("the name {} is that of a house driver", excerpt(entry.name));
  }
  if (find_entry(others, entry.key) == nullptr && others.size() >= max_season_entries) {
    return fail("the list is full, with {} drivers", max_season_entries);
  }
  const std::string team = entry.team.empty() ? "" : folded_name(entry.team);
  for (const SeasonEntry& other : others) {
    if (other.key == entry.key) {
      continue;
    }
    if (folded_name(other.name) == name) {
      return fail("the name {} is taken by another key", excerpt(other.name));
    }
    if (entry.number != 0 && other.number == entry.number) {
      return fail("the number {} is taken by {}", entry.number, other.name);
    }
    if (!other.team.empty() && folded_name(other.team) == team) {
      entry.team = other.team;
    }
  }
  return entry;
}

Identity identity_of(const SeasonEntry& entry) {
  const Result<PublicKey> key = parse_public_key(entry.key);
  return {entry.name, key ? *key : PublicKey{}};
}

}  // namespace chicane
