#include "shared/physics/vehicle/damage.hpp"

namespace chicane {
namespace {

// The deepest dents, as shares of the body's length and width.
constexpr float end_crush_share = 0.15F;
constexpr float side_crush_share = 0.2F;

// The dents that tear parts off, as shares of the deepest.
constexpr float wing_lost_at = 0.25F;
constexpr float bumper_lost_at = 0.55F;
constexpr float wheel_lost_at = 0.75F;

constexpr std::uint32_t bit_of(Part part) {
  return 1U << static_cast<std::uint32_t>(part);
}

Vec2 corner_of(const Hull& hull, std::size_t wheel) {
  return {wheel < 2 ? hull.high_m.x : hull.low_m.x, hull.high_m.y * leftward[wheel]};
}

void deepen(float& dent_m, float by_m, float deepest_m) {
  dent_m = min(dent_m + by_m, deepest_m);
}

void dent(const CarModel& model, Damage& damage, const Blow& blow) {
  const ChassisSpec& chassis = model.spec().chassis;
  const float end_m = end_crush_share * chassis.length_m;
  const float depth_m = blow.energy_j / chassis.crush_force_n;

  // A blow dents a corner by how near it lands, and the faces take what the corners do not.
  const float corner_reach_m = 0.7F * chassis.width_m;
  float on_corner = 0;
  for (std::size_t wheel = 0; wheel < 4; ++wheel) {
    const float nearness =
        saturate(1 - length(plan(blow.point_m) - corner_of(model.hull(), wheel)) / corner_reach_m);
    deepen(damage.corner_m[wheel], depth_m * nearness, end_m);
    on_corner = max(on_corner, nearness);
  }
  const float face_m = depth_m * (1 - on_corner * on_corner / 2);
  deepen(blow.push.x < 0 ? damage.front_m : damage.rear_m, face_m * square(blow.push.x), end_m);
  deepen(blow.push.y < 0 ? damage.left_m : damage.right_m, face_m * square(blow.push.y),
         side_crush_share * chassis.width_m);
}

std::uint32_t torn_parts(const CarModel& model, const Damage& damage, bool wheels_come_off) {
  const float deepest_m = end_crush_share * model.spec().chassis.length_m;
  const Quad& corner_m = damage.corner_m;
  const float front = max(damage.front_m, max(corner_m[0], corner_m[1])) / deepest_m;
  const float rear = max(damage.rear_m, max(corner_m[2], corner_m[3])) / deepest_m;
  std::uint32_t parts = 0;
  parts |= front > wing_lost_at ? bit_of(Part::front_wing) : 0;
  parts |= rear > wing_lost_at ? bit_of(Part::rear_wing) : 0;
  parts |= front > bumper_lost_at ? bit_of(Part::front_bumper) : 0;
  parts |= rear > bumper_lost_at ? bit_of(Part::rear_bumper) : 0;
  for (std::uint32_t wheel = 0; wheels_come_off && wheel < 4; ++wheel) {
    parts |= corner_m[wheel] > wheel_lost_at * deepest_m ? bit_of(static_cast<Part>(wheel)) : 0;
  }
  return parts;
}

}  // namespace

std::uint32_t take_blow(const CarModel& model, CarState& car, const Blow& blow,
                        bool wheels_come_off) {
  dent(model, car.damage, blow);
  const std::uint32_t newly_lost =
      torn_parts(model, car.damage, wheels_come_off) & ~car.damage.lost_parts;
  car.damage.lost_parts |= newly_lost;
  car.damaged = 1;
  return newly_lost;
}

Hull dented_hull(const CarModel& model, const Damage& damage) {
  const Hull& whole = model.hull();
  return {whole.low_m + Vec3{damage.rear_m, damage.right_m, 0},
          whole.high_m - Vec3{damage.front_m, damage.left_m, 0}, whole.radius_m};
}

Vec3 place_of(const CarModel& model, Part part) {
  const Hull& hull = model.hull();
  switch (part) {
    case Part::front_wing:
      return {hull.high_m.x, 0, hull.low_m.z};
    case Part::rear_wing:
      return {hull.low_m.x, 0, hull.high_m.z};
    case Part::front_bumper:
      return {hull.high_m.x, 0, 0};
    case Part::rear_bumper:
      return {hull.low_m.x, 0, 0};
    default:
      const auto wheel = static_cast<std::size_t>(part);
      const Vector3<Quad>& contact_m = model.suspension().contact_m;
      return {contact_m.x[wheel], contact_m.y[wheel],
              contact_m.z[wheel] + model.tyres().radius_m[wheel]};
  }
}

void impair(const Damage& damage, Controls& controls) {
  constexpr float toe_rad_per_m = 0.08F;
  constexpr float lift_lost_per_m = 0.4F;
  constexpr float lift_without_wing = 0.35F;
  constexpr float drag_gained_per_m = 0.15F;
  constexpr float drag_without_bumper = 1.06F;

  for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
    const bool front = wheel < 2;
    // A blow folds the wheel's leading edge inwards.
    controls.toe_rad[wheel] -= leftward[wheel] * toe_rad_per_m * damage.corner_m[wheel];
    controls.attached[wheel] = damage.has_lost(static_cast<Part>(wheel)) ? 0 : 1;
    const bool wingless = damage.has_lost(front ? Part::front_wing : Part::rear_wing);
    controls.lift_area_m2[wheel] *=
        (wingless ? lift_without_wing : 1) *
        (1 - lift_lost_per_m * (front ? damage.front_m : damage.rear_m));
  }
  controls.drag_area_m2 *=
      1 + drag_gained_per_m * (damage.front_m + damage.rear_m + damage.left_m + damage.right_m);
  for (const Part bumper : {Part::front_bumper, Part::rear_bumper}) {
    controls.drag_area_m2 *= damage.has_lost(bumper) ? drag_without_bumper : 1;
  }
}

}  // namespace chicane
