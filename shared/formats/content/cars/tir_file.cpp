#include "shared/formats/content/cars/tir_file.hpp"

#include "shared/base/format.hpp"
#include "shared/formats/content/cars/tir_conversion.hpp"
#include "shared/formats/content/cars/tir_units.hpp"
#include "shared/formats/content/cars/tir_unread.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/math/functions.hpp"
#include "shared/physics/vehicle/car_fields.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_tir_bytes = std::size_t{1} << 20U;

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

/// Whether the file asks for the friction ellipse in place of its combined-slip coefficients.
Result<bool> read_uses_ellipse(TirProperties& file) {
  const std::string answer = file.word("fe_method");
  if (answer.empty() || answer == "yes" || answer == "no") {
    return answer == "yes";
  }
  return file.error_at("fe_method", fmt::format("is {}; expected 'YES' or 'NO'", excerpt(answer)));
}

bool is_for_combined_slip(const Field& field) {
  return field.key.starts_with('r');
}

/// USE_MODE's sign mirrors the tyre, and its last digit says which forces are worked out. Its
/// other digits are about relaxation and the road. Gives whether it mirrors.
bool read_use_mode(TirProperties& file, std::vector<std::string>& warnings) {
  constexpr int combined = 4;
  const double mode = clamp_magnitude(file.number("use_mode", combined), 1e6);
  if (const int forces = static_cast<int>(abs(mode)) % 10; forces != combined) {
    warnings.push_back(fmt::format(
        "USE_MODE is {:g}, but both forces are always simulated, with combined slip and without "
        "turn slip",
        mode));
  }
  return mode < 0;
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
void warn_of_absent(TirProperties& file, const MagicFormula<float>& formula, bool uses_ellipse,
                    std::vector<std::string>& warnings) {
  std::string absent;
  for_each_formula_field(formula, [&](const Field& field, float value) {
    if (value == 0 && !file.has(field.key) && !(uses_ellipse && is_for_combined_slip(field))) {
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
  const Result<TirUnits> units = read_tir_units(file);
  CHICANE_TRY(units);
  const Result<bool> on_right = read_measured_on_right(file);
  CHICANE_TRY(on_right);
  const bool mirrored = read_use_mode(file, warnings);
  const Result<bool> uses_ellipse = read_uses_ellipse(file);
  CHICANE_TRY(uses_ellipse);

  MagicFormula<double> exact = convert_coefficients(file, *version, warnings);
  exact.nominal_load_n *= units->force_n;
  // A tyre without combined-slip slopes shares its grip by the ellipse.
  if (*uses_ellipse) {
    exact.rbx1 = exact.rby1 = 0;
  }
  const double radius_m = clamp(file.number("unloaded_radius", 0) * units->length_m, 0, 1e30);
  CHICANE_TRY(file.status());
  const Result<MagicFormula<float>> formula = check_ranges(file, exact);
  CHICANE_TRY(formula);
  warn_of_absent(file, *formula, *uses_ellipse, warnings);
  return TyreSpec{.radius_m = static_cast<float>(radius_m),
                  .formula = *formula,
                  .measured_on_right = *on_right != mirrored};
}

}  // namespace

Result<TyreSpec> parse_tir(const TextFile& text, std::vector<std::string>& warnings) {
  const FloatEnvironment ieee;
  Result<TirProperties> file = TirProperties::parse(text.text);
  CHICANE_TRY(file);
  Result<TyreSpec> tyre = read_tyre(*file, warnings);
  CHICANE_TRY(file->check_asked_lines(text));
  const std::vector<std::string> misspellings = find_misspellings(*file);
  if (!tyre && !misspellings.empty()) {
    return fail("{}. Also, {}", tyre.error().message, misspellings.front());
  }
  warnings.insert(warnings.end(), misspellings.begin(), misspellings.end());
  warn_of_unread(*file, warnings);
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
