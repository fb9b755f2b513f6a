// The canonical tyre. car_fields.hpp has the range of every number.
#pragma once

#include <cstdint>

namespace chicane {

enum class TyreModel : std::uint8_t { magic_formula, budget };

/// The force coefficients of PAC2002 (Magic Formula 5.2), under their usual names. A file's
/// scaling factors are already multiplied in. If `rbx1` and `rby1` are both zero, the two
/// directions share the grip by an ellipse.
template <class T>
struct MagicFormula {
  T nominal_load_n{};
  T pcx1{}, pdx1{}, pdx2{}, pdx3{}, pex1{}, pex2{}, pex3{}, pex4{};
  T pkx1{}, pkx2{}, pkx3{}, phx1{}, phx2{}, pvx1{}, pvx2{};
  T rbx1{}, rbx2{}, rcx1{}, rex1{}, rex2{}, rhx1{};
  T pcy1{}, pdy1{}, pdy2{}, pdy3{}, pey1{}, pey2{}, pey3{}, pey4{};
  T pky1{}, pky2{}, pky3{}, phy1{}, phy2{}, phy3{}, pvy1{}, pvy2{}, pvy3{}, pvy4{};
  T rby1{}, rby2{}, rby3{}, rcy1{}, rey1{}, rey2{}, rhy1{}, rhy2{};
  T rvy1{}, rvy2{}, rvy3{}, rvy4{}, rvy5{}, rvy6{};
};

template <class T>
struct BudgetTyre {
  T peak_slip{};
  T peak_mu{};
  T slide_mu{};
  T fall_off{};    // 1 is halfway from peak to slide at twice the peak slip; more is steeper.
  T side_ratio{};  // The friction ellipse's sideways axis over its forward one.
};

template <class T>
struct TyreHeat {
  T grip_loss{};  // The share lost far outside the window. 0 switches temperature off.
  T best_c{};
  T window_c{};  // This far from the best temperature, half of that share is lost.
  T start_c{};
  T capacity_j_per_k{};
  T cooling_w_per_k{};  // At rest. The wind adds to it.
};

struct TyreSpec {
  float radius_m = 0;
  float rolling_resistance = 0;  // As a share of the load.

  // Only for the Magic Formula.
  MagicFormula<float> formula;
  bool measured_on_right = false;  // The other side of the car gets the mirror image.
  float forward_relaxation_m = 0;
  float side_relaxation_m = 0;
  TyreHeat<float> heat;

  // Only for the budget model.
  BudgetTyre<float> budget;
};

}  // namespace chicane
