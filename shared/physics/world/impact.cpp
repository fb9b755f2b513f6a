#include "shared/physics/world/impact.hpp"

#include "shared/physics/vehicle/damage.hpp"
#include "shared/physics/world/debris.hpp"

namespace chicane {
namespace {

/// Bodywork crumples, and gives back little.
constexpr float restitution = 0.2F;
/// Slower contacts do not bounce at all, so that cars come to rest against each other.
constexpr float least_bounce_mps = 1;
/// Slower contacts leave no mark.
constexpr float least_dent_mps = 3;

/// A point of a car's body, or of the track, which nothing moves.
class ContactPoint {
 public:
  ContactPoint(const World& world, CarState* car, const Position& point_m) : car_(car) {
    if (car != nullptr) {
      model_ = &world.model_of(*car);
      inverse_mass_ = 1 / world.mass_kg(*car);
      axes_ = axes_of(car->body.orientation);
      arm_m_ = to_local(axes_, displacement(car->body.position_m, point_m));
    }
  }

  Vec3 velocity_mps() const {
    if (car_ == nullptr) {
      return {};
    }
    return car_->body.velocity_mps + to_world(axes_, cross(car_->body.spin_radps, arm_m_));
  }

  /// The change of speed along a direction for each unit of impulse along it.
  float mobility(const Vec3& direction) const {
    if (car_ == nullptr) {
      return 0;
    }
    const Vec3 lever_m = cross(arm_m_, to_local(axes_, direction));
    return inverse_mass_ + dot(lever_m, scale(model_->inverse_inertia(), lever_m));
  }

  void push(const Vec3& impulse_ns) const {
    if (car_ != nullptr) {
      BodyState& body = car_->body;
      body.velocity_mps = body.velocity_mps + impulse_ns * inverse_mass_;
      const Vec3 turning_nms = cross(arm_m_, to_local(axes_, impulse_ns));
      body.spin_radps = clamp_each(body.spin_radps + scale(model_->inverse_inertia(), turning_nms),
                                   max_spin_radps);
    }
  }

  void dent(World& world, const Vec3& push, float energy_j) const {
    if (car_ != nullptr) {
      const bool wheels_come_off = world.scene.settings.damage == DamageMode::full;
      shed_parts(
          world, *car_,
          take_blow(*model_, *car_, {arm_m_, to_local(axes_, push), energy_j}, wheels_come_off));
    }
  }

 private:
  CarState* car_;
  const CarModel* model_ = nullptr;
  float inverse_mass_ = 0;
  Axes<float> axes_{};
  Vec3 arm_m_{};
};

}  // namespace

void strike(World& world, CarState& car, CarState* other, const Impact& impact) {
  const ContactPoint first(world, &car, impact.point_m);
  const ContactPoint second(world, other, impact.point_m);
  const auto relative_mps = [&] { return first.velocity_mps() - second.velocity_mps(); };
  const auto mass_kg = [&](const Vec3& along) {
    return 1 / (first.mobility(along) + second.mobility(along));
  };
  const auto exchange = [&](const Vec3& impulse_ns) {
    first.push(impulse_ns);
    second.push(-impulse_ns);
  };

  const float closing_mps = -dot(relative_mps(), impact.normal);
  if (closing_mps <= 0) {
    return;
  }
  const float normal_kg = mass_kg(impact.normal);
  const float normal_ns =
      normal_kg * (closing_mps + restitution * max(closing_mps - least_bounce_mps, 0));
  exchange(impact.normal * normal_ns);

  const Vec3 sliding_mps = flatten(relative_mps(), impact.normal);
  const Vec3 against = -normalised(sliding_mps);
  exchange(against * min(length(sliding_mps) * mass_kg(against), impact.friction * normal_ns));

  if (impact.dents && closing_mps > least_dent_mps &&
      world.scene.settings.damage != DamageMode::off) {
    const float energy_j = normal_kg * (square(closing_mps) - square(least_dent_mps)) / 2;
    const float each_j = other == nullptr ? energy_j : energy_j / 2;
    first.dent(world, impact.normal, each_j);
    second.dent(world, -impact.normal, each_j);
  }
}

void shift(const World& world, CarState& car, const Vec3& by_m) {
  car.body.position_m = displaced(car.body.position_m, by_m);
  car.place = locate(world.track(), car.place.segment, car.body.position_m);
}

}  // namespace chicane
