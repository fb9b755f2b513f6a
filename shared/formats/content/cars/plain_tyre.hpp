// A Magic Formula tyre from its four textbook numbers in each direction.
#pragma once

#include "shared/physics/vehicle/car_fields.hpp"

namespace chicane {

/// Force over load is d sin(c atan(bx - e (bx - atan bx))), where x is the slip ratio or the
/// tangent of the slip angle.
struct PlainCurve {
  float b = 0;
  float c = 0;
  float d = 0;
  float e = 0;
  float load_sensitivity = 0;  // The share of d that is lost when the load doubles.
};

struct PlainTyre {
  PlainCurve forward;
  PlainCurve sideways;
  float camber_thrust = 0;  // Side force over load, for each radian of camber.
};

/// Calls `visit(table, field, value)` for each number.
template <class Visit>
void for_each_plain_field(PlainTyre& tyre, Visit visit) {
  const auto curve_fields = [&](const std::string& table, PlainCurve& curve) {
    visit(table, Field{"b", 1, 100}, curve.b);
    visit(table, Field{"c", 1, 2.5F}, curve.c);
    visit(table, Field{"d", 0.1F, 4}, curve.d);
    visit(table, Field{"e", -20, 1}, curve.e);
    visit(table, Field{"load_sensitivity", 0, 0.5F, 0}, curve.load_sensitivity);
  };
  curve_fields("forward", tyre.forward);
  curve_fields("sideways", tyre.sideways);
  visit("sideways", Field{"camber_thrust", 0, 5, 0}, tyre.camber_thrust);
}

/// The coefficients that give exactly these curves at this load. They have no combined slip, so
/// the two directions share the grip by an ellipse.
inline MagicFormula<float> to_magic_formula(const PlainTyre& tyre, float load_n) {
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
