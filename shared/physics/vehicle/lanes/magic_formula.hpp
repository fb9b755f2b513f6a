// The steady-state forces of PAC2002 (Pacejka, Tyre and Vehicle Dynamics, chapter 4), each
// divided by the load. Short names are the book's, in the coefficients' own sign convention.
#pragma once

#include "shared/physics/math/lanes.hpp"
#include "shared/physics/vehicle/lanes/model_lanes.hpp"

namespace chicane {
inline namespace CHICANE_ISA {

/// C atan(Bx - E (Bx - atan Bx)), in turns, for Bx of at least 0.
inline Real formula_turns(Real bx, Real c, Real e) {
  return (c * (0.5F / pi)) * atan(bx - e * (bx - atan_of_positive(bx)));
}

/// The Magic Formula with D = 1. Where a shape factor over 2 would turn the force round, it is 0.
inline Real magic_formula(Real bx, Real c, Real e) {
  const Real turns = formula_turns(abs(bx), c, e);
  return flip_sign(sin_of_quarter_turn(max(min(turns, 0.5F - turns), 0.0F)), bx);
}

/// The share of one direction's force that is left at this slip in the other: G in the book.
inline Real combined_slip_weight(Real slip, Real shift, Real b, Real c, Real e) {
  const Real turns = abs(formula_turns(abs(b * (slip + shift)), c, e));
  // The book divides by the same cosine at no slip. Its angle is small, so a series gives the
  // tangent, and the secant follows.
  const Real z = clamp_magnitude(b * shift, 0.5F);
  const Real tangent = c * z * (1.0F + z * z * (c * c - 1.0F - e) * (1.0F / 3));
  return sin_of_quarter_turn(max(0.25F - turns, -0.25F)) * sqrt(1.0F + tangent * tangent);
}

inline Real cos_of_atan(Real x) {
  return 1.0F / sqrt(1.0F + x * x);
}

/// A tyre at one load and camber.
class MagicFormulaTyre {
 public:
  static constexpr bool has_temperature = true;

  /// `camber` is the sine of the angle.
  MagicFormulaTyre(const TyreRates<Rate>& rates, Real load_n, Real camber)
      : rates_(rates), gamma_(camber * rates.mirror) {
    // A fit says nothing of loads far beyond its own, where its polynomials change sign.
    constexpr float max_load_ratio = 4;
    constexpr float least_share = 0.2F;
    constexpr float least_stiffness = 0.5F;

    const MagicFormula<Rate>& f = rates.formula;
    const Real load_ratio = min(load_n / f.nominal_load_n, max_load_ratio);
    dfz_ = load_ratio - 1.0F;
    const Real gamma2 = gamma_ * gamma_;
    const Real mu_x = (f.pdx1 + f.pdx2 * dfz_) * (1.0F - f.pdx3 * gamma2);
    const Real mu_y = (f.pdy1 + f.pdy2 * dfz_) * (1.0F - f.pdy3 * gamma2);
    peak_ = {clamp(mu_x, least_share * f.pdx1, 2.0F * f.pdx1),
             clamp(mu_y, least_share * f.pdy1, 2.0F * f.pdy1)};

    // sin(2 atan r) is 2r / (1 + r^2).
    const Real k_x = (f.pkx1 + f.pkx2 * dfz_) * exp(f.pkx3 * dfz_);
    const Real k_y = 2.0F * abs(f.pky1) * f.pky2 * (1.0F - f.pky3 * abs(gamma_)) /
                     (f.pky2 * f.pky2 + load_ratio * load_ratio);
    stiffness_ = {max(k_x, least_stiffness), max(k_y, least_stiffness)};
  }

  const Vector2<Real>& peak() const { return peak_; }
  /// The slope of the friction at no slip.
  const Vector2<Real>& stiffness() const { return stiffness_; }

  Vector2<Real> friction(const Vector2<Real>& slip) const {
    const MagicFormula<Rate>& f = rates_.formula;
    const Real kappa = slip.x;
    const Real alpha = -slip.y * (rates_.mirror * rates_.slip_sign);
    const Real kappa_x = kappa + (f.phx1 + f.phx2 * dfz_);
    const Real alpha_y = alpha + (f.phy1 + f.phy2 * dfz_ + f.phy3 * gamma_);

    // How much of the peak each direction would ask for if the tyre stayed linear: B C x.
    const Vector2<Real> demand{kappa_x * (stiffness_.x / peak_.x),
                               flip_sign(alpha_y * (stiffness_.y / peak_.y), f.pky1)};
    const Mask ellipse = rates_.uses_ellipse > 0.5F;
    if (!any(ellipse)) {
      // With no branch between them, the compiler interleaves all five curves.
      return shared_friction(by_coefficients(demand, kappa, alpha), alpha_y);
    }
    Sharing sharing = by_ellipse(demand);
    if (!all(ellipse)) {
      Sharing fitted = by_coefficients(demand, kappa, alpha);
      sharing = {select(ellipse, sharing.demand, fitted.demand),
                 select(ellipse, sharing.weight, fitted.weight),
                 select(ellipse, sharing.shift_weight, fitted.shift_weight),
                 select(ellipse, sharing.induced, fitted.induced)};
    }
    return shared_friction(sharing, alpha_y);
  }

 private:
  /// How the two directions share the grip.
  struct Sharing {
    Vector2<Real> demand;        // Where each reads its curve.
    Vector2<Real> weight;        // What it keeps of that reading.
    Vector2<Real> shift_weight;  // What it keeps of its curve's vertical shift.
    Real induced;
  };

  Sharing by_coefficients(const Vector2<Real>& demand, Real kappa, Real alpha) const {
    Vector2<Real> weight = combined_slip_weights(kappa, alpha);
    return {demand, weight, weight, induced_side_friction(kappa, alpha)};
  }

  static Sharing by_ellipse(const Vector2<Real>& demand) {
    const Real total = max(length(demand), 1e-9F);
    const Vector2<Real> share{abs(demand.x) / total, abs(demand.y) / total};
    return {.demand = {flip_sign(total, demand.x), flip_sign(total, demand.y)},
            .weight = share,
            // Near no slip the shares jump about, and the shifts must not.
            .shift_weight = lerp(Vector2<Real>{1.0F, 1.0F}, share, min(total, 1.0F)),
            .induced = 0.0F};
  }

  Vector2<Real> shared_friction(const Sharing& sharing, Real alpha_y) const {
    const MagicFormula<Rate>& f = rates_.formula;
    const auto& [demand, weight, shift_weight, induced] = sharing;
    const Real shift_x = f.pvx1 + f.pvx2 * dfz_;
    const Real shift_y = (f.pvy1 + f.pvy2 * dfz_) + (f.pvy3 + f.pvy4 * dfz_) * gamma_;
    return {pure_forward(demand.x) * weight.x + shift_x * shift_weight.x,
            (pure_sideways(demand.y, alpha_y) * weight.y + (shift_y * shift_weight.y + induced)) *
                rates_.mirror};
  }

  Real pure_forward(Real demand) const {
    const MagicFormula<Rate>& f = rates_.formula;
    const Real e = (f.pex1 + (f.pex2 + f.pex3 * dfz_) * dfz_) * (1.0F - flip_sign(f.pex4, demand));
    return peak_.x * magic_formula(demand / f.pcx1, f.pcx1, min(e, 1.0F));
  }

  Real pure_sideways(Real demand, Real alpha_y) const {
    const MagicFormula<Rate>& f = rates_.formula;
    const Real e = (f.pey1 + f.pey2 * dfz_) * (1.0F - flip_sign(f.pey3 + f.pey4 * gamma_, alpha_y));
    return peak_.y * magic_formula(demand / f.pcy1, f.pcy1, min(e, 1.0F));
  }

  Vector2<Real> combined_slip_weights(Real kappa, Real alpha) const {
    const MagicFormula<Rate>& f = rates_.formula;
    return {combined_slip_weight(alpha, f.rhx1, f.rbx1 * cos_of_atan(f.rbx2 * kappa), f.rcx1,
                                 min(f.rex1 + f.rex2 * dfz_, 1.0F)),
            combined_slip_weight(kappa, f.rhy1 + f.rhy2 * dfz_,
                                 f.rby1 * cos_of_atan(f.rby2 * (alpha - f.rby3)), f.rcy1,
                                 min(f.rey1 + f.rey2 * dfz_, 1.0F))};
  }

  /// The side force that forward slip causes by itself: S_Vyk in the book.
  Real induced_side_friction(Real kappa, Real alpha) const {
    const MagicFormula<Rate>& f = rates_.formula;
    return peak_.y * (f.rvy1 + f.rvy2 * dfz_ + f.rvy3 * gamma_) * cos_of_atan(f.rvy4 * alpha) *
           sin(f.rvy5 * atan(f.rvy6 * kappa));
  }

  const TyreRates<Rate>& rates_;
  Real gamma_;
  Real dfz_;
  Vector2<Real> peak_;
  Vector2<Real> stiffness_;
};

}  // namespace CHICANE_ISA
}  // namespace chicane
