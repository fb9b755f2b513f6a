#include "shared/formats/content/cars/tir_shape_fit.hpp"

#include <fmt/format.h>

#include "shared/physics/math/functions.hpp"

namespace chicane {
namespace {

/// Under this, a curve is all but a step, and the file is more likely to be wrong.
constexpr double least_shape_factor = 0.1;

/// As a share of D, where a tyre that stayed linear would give `demand`.
double curve_at(double demand, double c, double e) {
  const auto bx = static_cast<float>(demand / c);
  const float curved = bx - static_cast<float>(clamp(e, -100, 1)) * (bx - atan(bx));
  return sin(static_cast<float>(c) * atan(curved));
}

/// The new curve has D times `peak`, and 1 - E times `bend`.
struct ShapeFit {
  double peak = 1;
  double bend = 1;
  double error = 1;  // The greatest, as a share of the force at full slide.
};

ShapeFit fit_shape(double c, double e) {
  constexpr int grid = 60;
  constexpr int samples = 40;
  const double limit = sin(static_cast<float>(c) * (pi / 2));
  ShapeFit best{limit};
  for (int i = 0; i <= grid; ++i) {
    for (int j = 1; j <= grid; ++j) {
      ShapeFit fit{limit * (1 - 0.3 * i / grid), static_cast<double>(j) / grid, 0};
      for (int sample = 1; sample <= samples; ++sample) {
        // Closest where the curve bends, and out to a slide.
        const double demand = limit * square(sample / 8.0);
        const double fitted = fit.peak * curve_at(demand / fit.peak, 1, 1 - fit.bend * (1 - e));
        fit.error = max(fit.error, abs(fitted - curve_at(demand, c, e)) / limit);
      }
      best = fit.error < best.error ? fit : best;
    }
  }
  return best;
}

/// E is (e1 + e2 dfz)(1 - asymmetry). Gives the factor that keeps the asymmetry's share of 1 - E.
double rebend(const ShapeFit& fit, double& e1, double& e2) {
  constexpr double least_e1 = 0.01;
  const double old_e1 = e1;
  e1 = 1 - fit.bend * (1 - e1);
  e2 *= fit.bend;
  return abs(e1) < least_e1 ? 0 : fit.bend * old_e1 / e1;
}

bool is_flat(double c) {
  return c >= least_shape_factor && c < 1;
}

std::string describe_fit(std::string_view key, double c, const ShapeFit& fit) {
  return fmt::format(
      "{} is {:g}, and the least that is simulated is 1; the curve was fitted again with that, to "
      "within {:.1f}% at the nominal load",
      key, c, 100 * fit.error);
}

}  // namespace

void fit_flat_curves(MagicFormula<double>& f, std::vector<std::string>& warnings) {
  if (is_flat(f.pcx1)) {
    const ShapeFit fit = fit_shape(f.pcx1, f.pex1);
    warnings.push_back(describe_fit("PCX1", f.pcx1, fit));
    f.pcx1 = 1;
    f.pdx1 *= fit.peak;
    f.pdx2 *= fit.peak;
    f.pex3 *= fit.bend;
    f.pex4 *= rebend(fit, f.pex1, f.pex2);
  }
  if (is_flat(f.pcy1)) {
    const ShapeFit fit = fit_shape(f.pcy1, f.pey1);
    warnings.push_back(describe_fit("PCY1", f.pcy1, fit));
    f.pcy1 = 1;
    f.pdy1 *= fit.peak;
    f.pdy2 *= fit.peak;
    // The side force that forward slip induces is a share of the peak.
    for (double* induced : {&f.rvy1, &f.rvy2, &f.rvy3}) {
      *induced /= fit.peak;
    }
    const double asymmetry = rebend(fit, f.pey1, f.pey2);
    f.pey3 *= asymmetry;
    f.pey4 *= asymmetry;
  }
}

}  // namespace chicane
