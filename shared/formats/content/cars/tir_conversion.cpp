#include "shared/formats/content/cars/tir_conversion.hpp"

#include <initializer_list>

#include <fmt/format.h>

#include "shared/formats/content/cars/tir_shape_fit.hpp"
#include "shared/physics/math/functions.hpp"
#include "shared/physics/vehicle/car_fields.hpp"

namespace chicane {
namespace {

using Formula = MagicFormula<double>;

void scale(double factor, std::initializer_list<double*> coefficients) {
  for (double* coefficient : coefficients) {
    *coefficient *= factor;
  }
}

/// The names of those keys whose values are not zero.
std::string names_in_use(TirProperties& file, std::initializer_list<std::string_view> keys) {
  std::vector<std::string> names;
  for (const std::string_view key : keys) {
    if (file.number(key, 0) != 0) {
      names.push_back(tir_name(key));
    }
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

void apply_scaling_factors(TirProperties& file, Formula& f) {
  const auto factor = [&](std::string_view key) { return file.number(key, 1); };
  scale(factor("lfzo"), {&f.nominal_load_n});
  scale(factor("lcx"), {&f.pcx1});
  scale(factor("lmux"), {&f.pdx1, &f.pdx2, &f.pvx1, &f.pvx2});
  scale(factor("lex"), {&f.pex1, &f.pex2, &f.pex3});
  scale(factor("lkx"), {&f.pkx1, &f.pkx2});
  scale(factor("lhx"), {&f.phx1, &f.phx2});
  scale(factor("lvx"), {&f.pvx1, &f.pvx2});
  scale(factor("lcy"), {&f.pcy1});
  scale(factor("lmuy"), {&f.pdy1, &f.pdy2, &f.pvy1, &f.pvy2, &f.pvy3, &f.pvy4});
  scale(factor("ley"), {&f.pey1, &f.pey2});
  scale(factor("lky"), {&f.pky1});
  scale(factor("lhy"), {&f.phy1, &f.phy2});
  scale(factor("lvy"), {&f.pvy1, &f.pvy2});
  scale(factor("lxal"), {&f.rbx1});
  scale(factor("lyka"), {&f.rby1});
  scale(factor("lvyka"), {&f.rvy1, &f.rvy2, &f.rvy3});
}

/// Version 5.2 scales the camber angle itself, and Adams the camber stiffness too.
void apply_camber_factors(TirProperties& file, Formula& f) {
  const double sideways = file.number("lgay", 1);
  scale(square(file.number("lgax", 1)), {&f.pdx3});
  scale(square(sideways), {&f.pdy3});
  scale(abs(sideways), {&f.pky3});
  scale(sideways, {&f.pey4, &f.phy3, &f.pvy3, &f.pvy4});
  scale(file.number("lkyg", 1), {&f.phy3, &f.pvy3, &f.pvy4});
}

/// The pressure's excess over the nominal one, as a share of it. Adams has its own names for both.
double pressure_excess(TirProperties& file) {
  const double nominal = file.number("nompres", file.number("ip_nom", 0));
  const double inflated = file.number("inflpres", file.number("ip", nominal));
  return nominal > 0 && inflated > 0 ? inflated / nominal - 1 : 0;
}

void apply_pressure(TirProperties& file, Formula& f) {
  const double excess = pressure_excess(file);
  const auto term = [&](std::string_view key) { return file.number(key, 0) * excess; };
  scale(1 + term("ppx1") + term("ppx2") * excess, {&f.pkx1, &f.pkx2});
  scale(1 + term("ppx3") + term("ppx4") * excess, {&f.pdx1, &f.pdx2});
  scale(1 + term("ppy1"), {&f.pky1});
  scale(1 + term("ppy2"), {&f.pky2});
  scale(1 + term("ppy3") + term("ppy4") * excess, {&f.pdy1, &f.pdy2});
}

/// Fitting tools leave these negative at times, where the sign cancels and the force is the same.
void make_signs_usual(Formula& f) {
  const auto sign = [](double value) { return value < 0 ? -1.0 : 1.0; };
  scale(sign(f.pcx1), {&f.pcx1});
  scale(sign(f.pcy1), {&f.pcy1});
  scale(sign(f.pdx1), {&f.pdx1, &f.pdx2});
  scale(sign(f.pdy1), {&f.pdy1, &f.pdy2, &f.rvy1, &f.rvy2, &f.rvy3});
  scale(sign(f.pky2), {&f.pky1, &f.pky2});
}

/// The cornering stiffness is pky1 sin(n atan(x)), with x the load over pky2 nominal loads. In
/// version 6 n is PKY4, and in 5.2 it is 2. This gives both the same value and the same slope at
/// the nominal load, and returns that value, over the load.
double fit_cornering_stiffness(double pky4, Formula& f) {
  // Keeps the fitted pky2 inside its range.
  constexpr double least_growth = -0.9;
  constexpr double most_growth = 0.99;

  const double x = 1 / max(f.pky2, 1e-3);
  const auto angle_rad =
      static_cast<float>(clamp_magnitude(pky4, 100) * atan(static_cast<float>(x)));
  const double stiffness = f.pky1 * sin(angle_rad);
  // d ln(stiffness) / d ln(load), which for n = 2 is (1 - x^2) / (1 + x^2).
  const double growth =
      clamp(pky4 * cos(angle_rad) / sin(angle_rad) * x / (1 + x * x), least_growth, most_growth);
  f.pky2 = sqrt((1 + growth) / (1 - growth));
  f.pky1 = stiffness * (1 + f.pky2 * f.pky2) / (2 * f.pky2);
  return stiffness;
}

/// Version 6 states the camber stiffness, and shifts the curve sideways by whatever part of it the
/// vertical shift does not give. In 5.2 that sideways shift is a constant.
void fit_camber_stiffness(TirProperties& file, double cornering_stiffness, Formula& f) {
  const double factor = file.number("lkyc", 1);
  const double pressure_factor = 1 + file.number("ppy5", 0) * pressure_excess(file);
  scale(factor, {&f.pvy3, &f.pvy4});
  const double camber_stiffness = file.number("pky6", 0) * pressure_factor * factor;
  f.phy3 = cornering_stiffness == 0 ? 0 : (camber_stiffness - f.pvy3) / cornering_stiffness;
}

std::string describe_conversion(TirProperties& file, TirVersion version) {
  const std::string dropped = names_in_use(file, {"pey5", "pky5", "pky7", "rbx3", "rby4"});
  return fmt::format(
      "Magic Formula {} is converted to 5.2: the pressure is held at INFLPRES, and the cornering "
      "stiffness (PKY4) and camber stiffness (PKY6) are matched only at the nominal load{}{}",
      version == TirVersion::mf61 ? "6.1" : "6.2",
      dropped.empty() ? "" : "; these camber terms are dropped: ", dropped);
}

void warn_of_ignored(std::string_view names, std::string_view why,
                     std::vector<std::string>& warnings) {
  if (!names.empty()) {
    warnings.push_back(fmt::format("ignoring {}: {}", names, why));
  }
}

}  // namespace

Formula convert_coefficients(TirProperties& file, TirVersion version,
                             std::vector<std::string>& warnings) {
  Formula f;
  for_each_formula_field(
      f, [&](const Field& field, double& value) { value = file.number(field.key, 0); });
  apply_scaling_factors(file, f);
  apply_pressure(file, f);
  make_signs_usual(f);
  if (version == TirVersion::mf52) {
    apply_camber_factors(file, f);
    warn_of_ignored(names_in_use(file, {"pey5", "pky4", "pky5", "pky6", "pky7", "rbx3", "rby4"}),
                    "the file says that it is version 5.2; set FITTYP = 61 if it is 6.1", warnings);
  } else {
    fit_camber_stiffness(file, fit_cornering_stiffness(file.number("pky4", 2), f), f);
    warnings.push_back(describe_conversion(file, version));
    warn_of_ignored(names_in_use(file, {"phy3"}), "in version 6, PKY6 takes its place", warnings);
  }
  fit_flat_curves(f, warnings);
  warn_of_ignored(names_in_use(file, {"lmuv"}), "grip does not fall with sliding speed", warnings);
  return f;
}

}  // namespace chicane
