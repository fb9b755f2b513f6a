#include "shared/tools/lab/textbook_tyre.hpp"

#include <algorithm>
#include <cmath>

namespace chicane::lab {
namespace {

double angle(double b, double c, double e, double x) {
  return c * std::atan(b * x - std::min(e, 1.0) * (b * x - std::atan(b * x)));
}

double weight(double b, double c, double e, double slip, double shift) {
  return std::cos(angle(b, c, e, slip + shift)) / std::cos(angle(b, c, e, shift));
}

}  // namespace

Vector2<double> textbook_force_n(const MagicFormula<float>& f, const TyrePoint& point) {
  const double fz = point.load_n;
  const double dfz = fz / f.nominal_load_n - 1;
  const double kappa = point.slip_ratio;
  const double alpha = std::tan(double{point.slip_angle_rad});
  const double gamma = std::sin(double{point.camber_rad});

  const double kappa_x = kappa + f.phx1 + f.phx2 * dfz;
  const double dx = fz * (f.pdx1 + f.pdx2 * dfz) * (1 - f.pdx3 * gamma * gamma);
  const double ex =
      (f.pex1 + f.pex2 * dfz + f.pex3 * dfz * dfz) * (1 - f.pex4 * std::copysign(1, kappa_x));
  const double kx = fz * (f.pkx1 + f.pkx2 * dfz) * std::exp(f.pkx3 * dfz);
  const double fx0 =
      dx * std::sin(angle(kx / (f.pcx1 * dx), f.pcx1, ex, kappa_x)) + fz * (f.pvx1 + f.pvx2 * dfz);

  const double alpha_y = alpha + f.phy1 + f.phy2 * dfz + f.phy3 * gamma;
  const double dy = fz * (f.pdy1 + f.pdy2 * dfz) * (1 - f.pdy3 * gamma * gamma);
  const double ey =
      (f.pey1 + f.pey2 * dfz) * (1 - (f.pey3 + f.pey4 * gamma) * std::copysign(1, alpha_y));
  const double ky = f.pky1 * f.nominal_load_n *
                    std::sin(2 * std::atan(fz / (f.pky2 * f.nominal_load_n))) *
                    (1 - f.pky3 * std::abs(gamma));
  const double svy = fz * (f.pvy1 + f.pvy2 * dfz + (f.pvy3 + f.pvy4 * dfz) * gamma);
  const double fy0 = dy * std::sin(angle(ky / (f.pcy1 * dy), f.pcy1, ey, alpha_y)) + svy;

  const double bxa = f.rbx1 * std::cos(std::atan(f.rbx2 * kappa));
  const double byk = f.rby1 * std::cos(std::atan(f.rby2 * (alpha - f.rby3)));
  const double svyk = dy * (f.rvy1 + f.rvy2 * dfz + f.rvy3 * gamma) *
                      std::cos(std::atan(f.rvy4 * alpha)) *
                      std::sin(f.rvy5 * std::atan(f.rvy6 * kappa));
  return {fx0 * weight(bxa, f.rcx1, f.rex1 + f.rex2 * dfz, alpha, f.rhx1),
          fy0 * weight(byk, f.rcy1, f.rey1 + f.rey2 * dfz, kappa, f.rhy1 + f.rhy2 * dfz) + svyk};
}

}  // namespace chicane::lab
