#include "shared/formats/content/cars/plain_tyre.hpp"

namespace chicane {

MagicFormula<float> to_magic_formula(const PlainTyre& tyre, float load_n) {
  // PAC2002's cornering stiffness peaks at some multiple of the nominal load. This one is a racing
  // tyre's, and keeps the stiffness growing through the loads that downforce brings.
  constexpr float stiffest_load = 4;
  constexpr float nominal_stiffness = 2 * stiffest_load / (1 + stiffest_load * stiffest_load);

  const PlainCurve& x = tyre.forward;
  const PlainCurve& y = tyre.sideways;
  // In ISO's signs a positive slip angle or camber gives a negative force. Camber acts as a
  // slip angle does, so that its thrust stays inside the ellipse.
  return {.nominal_load_n = load_n,
          .pcx1 = x.c,
          .pdx1 = x.d,
          .pdx2 = -x.d * x.load_sensitivity,
          .pex1 = x.e,
          .pkx1 = x.b * x.c * x.d,
          .pcy1 = y.c,
          .pdy1 = y.d,
          .pdy2 = -y.d * y.load_sensitivity,
          .pey1 = y.e,
          .pky1 = -y.b * y.c * y.d / nominal_stiffness,
          .pky2 = stiffest_load,
          .phy3 = tyre.camber_thrust / (y.b * y.c * y.d)};
}

}  // namespace chicane
