// What each driver carries in a championship's next round: the ballast of the class, and more for a
// high place in that class's table.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "shared/formats/league/points_table.hpp"

namespace chicane {

class BallastTable {
 public:
  BallastTable() = default;
  /// `standings` are the season's drivers. Only those who have scored carry ballast for success.
  BallastTable(const Season& season, std::span<const TableRow> standings);

  int in_class_kg(const std::string& key, const std::string& car_class) const;
  /// The class is that of the driver's entry, or without one that of the car.
  int in_car_kg(const std::string& key, const std::string& car) const;

  bool operator==(const BallastTable&) const = default;

 private:
  std::map<std::string, std::string> class_of_key_;
  std::map<std::string, std::string> class_of_car_;
  std::map<std::string, int> class_kg_;
  std::map<std::pair<std::string, std::string>, int> success_kg_;  // By class and key.
};

/// The most that these rules give any driver.
int heaviest_ballast_kg(const ChampionshipRules& rules);

}  // namespace chicane
