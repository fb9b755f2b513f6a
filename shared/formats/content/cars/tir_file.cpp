#include "shared/formats/content/cars/tir_file.hpp"

#include <array>
#include <span>

#include "shared/base/format.hpp"
#include "shared/formats/content/cars/tir_conversion.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/math/functions.hpp"
#include "shared/physics/vehicle/car_fields.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_tir_bytes = std::size_t{1} << 20U;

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

Result<TirVersion> read_version(TirProperties& file) {
  constexpr std::string_view expected =
      "expected Magic Formula 5.2 (FITTYP = 6, or PROPERTY_FILE_FORMAT = 'PAC2002'), "
      "6.1 (FITTYP = 61) or 6.2 (FITTYP = 62)";
  if (file.has("fittyp")) {
    const double type = file.number("fittyp", 0);
    if (type == 61 || type == 62) {
      return type == 61 ? TirVersion::mf61 : TirVersion::mf62;
    }
    // 5 is version 5.0 or 5.1, whose force equations 5.2 only adds to.
    if (type == 5 || type == 6 || type == 21 || type == 52) {
      return TirVersion::mf52;
    }
    return file.error_at("fittyp",
                         fmt::format("is {}; {}", excerpt(file.word("fittyp")), expected));
  }
  const std::string format = file.word("property_file_format");
  if (format == "pac2002" || format == "mf_05") {
    return TirVersion::mf52;
  }
  if (format.empty()) {
    return fail("the file names no tyre model; {}", expected);
  }
  return file.error_at("property_file_format",
                       fmt::format("is {}, and there is no FITTYP; {}", excerpt(format), expected));
}

Result<bool> read_measured_on_right(TirProperties& file) {
  const std::string side = file.word("tyreside");
  if (side.empty() || side == "left" || side == "right" || side == "symmetric" ||
      side == "unknown") {
    return side == "right";
  }
  return file.error_at("tyreside", fmt::format("is {}; expected 'LEFT' or 'RIGHT'", excerpt(side)));
}

Result<MagicFormula<float>> check_ranges(TirProperties& file, const MagicFormula<double>& exact) {
  std::vector<double> values;
  for_each_formula_field(exact, [&](const Field& /*field*/, double v) { values.push_back(v); });

  MagicFormula<float> formula;
  std::optional<Error> problem;
  auto next = values.begin();
  for_each_formula_field(formula, [&](const Field& field, float& value) {
    const double converted = *next++;
    // The clamp keeps the cast defined, and turns a NaN into a number that is out of range.
    value = static_cast<float>(clamp_magnitude(converted, 1e30));
    const bool missing = !field.fallback && !file.has(field.key);
    if (problem || (!missing && value >= field.low && value <= field.high)) {
      return;
    }
    const bool as_stated = converted == file.number(field.key, 0);
    const std::string found =
        missing ? "missing" : fmt::format("{:g}{}", converted, as_stated ? "" : " once converted");
    problem = file.error_at(field.key,
                            fmt::format("is {}; expected {} to {}", found, field.low, field.high));
  });
  if (problem) {
    return *problem;
  }
  return formula;
}

/// A file that was cut short would otherwise pass for a simpler tyre.
void warn_of_absent(TirProperties& file, const MagicFormula<float>& formula,
                    std::vector<std::string>& warnings) {
  std::string absent;
  for_each_formula_field(formula, [&](const Field& field, float value) {
    if (value == 0 && !file.has(field.key)) {
      absent += fmt::format("{}{}", absent.empty() ? "" : ", ", tir_name(field.key));
    }
  });
  if (!absent.empty()) {
    warnings.push_back("these coefficients are absent, and taken as 0: " + absent);
  }
}

Result<TyreSpec> read_tyre(TirProperties& file, std::vector<std::string>& warnings) {
  const Result<TirVersion> version = read_version(file);
  CHICANE_TRY(version);
  const Result<double> metres = read_unit(file, "units.length", length_units);
  const Result<double> newtons = read_unit(file, "units.force", force_units);
  for (const auto& unit : {metres, newtons, read_unit(file, "units.angle", angle_units)}) {
    CHICANE_TRY(unit);
  }
  const Result<bool> on_right = read_measured_on_right(file);
  CHICANE_TRY(on_right);

  MagicFormula<double> exact = convert_coefficients(file, *version, warnings);
  exact.nominal_load_n *= *newtons;
  const double radius_m = clamp(file.number("unloaded_radius", 0) * *metres, 0, 1e30);
  CHICANE_TRY(file.status());
  const Result<MagicFormula<float>> formula = check_ranges(file, exact);
  CHICANE_TRY(formula);
  warn_of_absent(file, *formula, warnings);
  return TyreSpec{.radius_m = static_cast<float>(radius_m),
                  .formula = *formula,
                  .measured_on_right = *on_right};
}

}  // namespace

Result<TyreSpec> parse_tir(const TextFile& text, std::vector<std::string>& warnings) {
  const FloatEnvironment ieee;
  Result<TirProperties> file = TirProperties::parse(text.text);
  CHICANE_TRY(file);
  Result<TyreSpec> tyre = read_tyre(*file, warnings);
  CHICANE_TRY(file->check_asked_lines(text));
  const std::vector<std::string> misspellings = file->misspellings();
  if (!tyre && !misspellings.empty()) {
    return fail("{}. Also, {}", tyre.error().message, misspellings.front());
  }
  warnings.insert(warnings.end(), misspellings.begin(), misspellings.end());
  return tyre;
}

Result<TyreSpec> load_tir(const std::string& path, std::vector<std::string>& warnings) {
  const Result<TextFile> text = read_text_file(path, max_tir_bytes);
  CHICANE_TRY(text);
  const std::string place = printable(path);
  std::vector<std::string> found;
  Result<TyreSpec> tyre = within(place, parse_tir(*text, found));
  CHICANE_TRY(tyre);
  for (const std::string& warning : found) {
    warnings.push_back(fmt::format("{}: {}", place, warning));
  }
  return tyre;
}

}  // namespace chicane
