#include "shared/formats/league/ballast.hpp"

#include <algorithm>

namespace chicane {
namespace {

template <class Map>
typename Map::mapped_type value_or_default(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? typename Map::mapped_type() : found->second;
}

}  // namespace

BallastTable::BallastTable(const Season& season, std::span<const TableRow> standings) {
  const ChampionshipRules& rules = season.rules;
  for (const SeasonEntry& entry : season.entries) {
    class_of_key_[entry.key] = entry.car_class;
  }
  for (const std::string& car : rules.cars) {
    class_of_car_[car] = class_of_car(rules, car);
  }
  for (const CarClass& listed : rules.classes) {
    class_kg_[listed.name] = listed.ballast_kg;
  }
  for (const TableRow& row : standings) {
    if (row.points > 0 && row.position <= rules.success_ballast_kg.size()) {
      // A ledger may come from outside.
      success_kg_[{row.who.car_class, row.who.key}] =
          std::clamp(rules.success_ballast_kg[row.position - 1], 0, max_ballast_kg);
    }
  }
}

int BallastTable::in_class_kg(const std::string& key, const std::string& car_class) const {
  return value_or_default(class_kg_, car_class) + value_or_default(success_kg_, {car_class, key});
}

int BallastTable::in_car_kg(const std::string& key, const std::string& car) const {
  const auto entered = class_of_key_.find(key);
  return in_class_kg(
      key, entered != class_of_key_.end() ? entered->second : value_or_default(class_of_car_, car));
}

int heaviest_ballast_kg(const ChampionshipRules& rules) {
  int class_kg = 0;
  for (const CarClass& listed : rules.classes) {
    class_kg = std::max(class_kg, listed.ballast_kg);
  }
  const std::vector<int>& success_kg = rules.success_ballast_kg;
  return class_kg + (success_kg.empty() ? 0 : std::ranges::max(success_kg));
}

}  // namespace chicane
