#include "shared/formats/content/cars/tir_units.hpp"

#include <array>
#include <span>

#include "shared/text/text.hpp"

namespace chicane {
namespace {

struct Unit {
  std::string_view name;
  double in_si;
};

constexpr std::array<Unit, 14> length_units{{{"meter", 1},
                                             {"metre", 1},
                                             {"m", 1},
                                             {"centimeter", 0.01},
                                             {"centimetre", 0.01},
                                             {"cm", 0.01},
                                             {"millimeter", 0.001},
                                             {"millimetre", 0.001},
                                             {"mm", 0.001},
                                             {"inch", 0.0254},
                                             {"in", 0.0254},
                                             {"foot", 0.3048},
                                             {"feet", 0.3048},
                                             {"ft", 0.3048}}};
constexpr std::array<Unit, 9> force_units{{{"newton", 1},
                                           {"n", 1},
                                           {"kilonewton", 1000},
                                           {"knewton", 1000},
                                           {"kn", 1000},
                                           {"pound_force", 4.4482216152605},
                                           {"lbf", 4.4482216152605},
                                           {"kg_force", 9.80665},
                                           {"kgf", 9.80665}}};
/// Tools disagree on whether the coefficients follow another unit of angle, so none is accepted.
constexpr std::array<Unit, 2> angle_units{{{"radian", 1}, {"rad", 1}}};

Result<double> read_unit(TirProperties& file, std::string_view key, std::span<const Unit> units) {
  const std::string name = file.word(key);
  std::string known;
  for (const Unit& unit : units) {
    if (name.empty() || name == unit.name || name == fmt::format("{}s", unit.name)) {
      return unit.in_si;
    }
    known += fmt::format("{}{}", known.empty() ? "" : ", ", unit.name);
  }
  return file.error_at(key, fmt::format("is {}; expected one of {}", excerpt(name), known));
}

}  // namespace

Result<TirUnits> read_tir_units(TirProperties& file) {
  const Result<double> metres = read_unit(file, "units.length", length_units);
  const Result<double> newtons = read_unit(file, "units.force", force_units);
  for (const auto& unit : {metres, newtons, read_unit(file, "units.angle", angle_units)}) {
    CHICANE_TRY(unit);
  }
  return TirUnits{*metres, *newtons};
}

}  // namespace chicane
