// Bullet's ray-cast vehicle, in a discrete dynamics world with its default settings.
#include <algorithm>
#include <deque>

#include <btBulletDynamicsCommon.h>

#include "shared/physics/world/frame.hpp"
#include "tests/bench/peer.hpp"

namespace chicane::bench {
namespace {

btVector3 to_bullet(const Vec3& a) {
  return {a.x, a.y, a.z};
}

btTriangleMesh* fill(btTriangleMesh& triangles, const std::vector<Triangle>& mesh) {
  for (const Triangle& corners : mesh) {
    triangles.addTriangle(to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2]));
  }
  return &triangles;
}

btRigidBody::btRigidBodyConstructionInfo chassis_info(float mass_kg, btBoxShape& box,
                                                      const BodyState& start) {
  btVector3 inertia_kgm2;
  box.calculateLocalInertia(mass_kg, inertia_kgm2);
  btRigidBody::btRigidBodyConstructionInfo info(mass_kg, nullptr, &box, inertia_kgm2);
  const Quat& turn = start.orientation;
  info.m_startWorldTransform = btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w),
                                           to_bullet(displacement(Position{}, start.position_m)));
  return info;
}

/// Bullet's suspension rates are for each kilogram of the chassis.
btRaycastVehicle::btVehicleTuning tuning_of(const CarModel& car, std::size_t wheel) {
  const SuspensionRates<Quad>& rates = car.suspension();
  btRaycastVehicle::btVehicleTuning tuning;
  tuning.m_suspensionStiffness = rates.spring_n_per_m[wheel] / car.spec().chassis.mass_kg;
  tuning.m_suspensionCompression = rates.bump_ns_per_m[wheel] / car.spec().chassis.mass_kg;
  tuning.m_suspensionDamping = rates.rebound_ns_per_m[wheel] / car.spec().chassis.mass_kg;
  tuning.m_maxSuspensionForce = rates.spring_n_per_m[wheel] * free_strut_m(car, wheel);
  tuning.m_frictionSlip = peer_grip;
  return tuning;
}

/// Bullet has no engine or gearbox, so each rear wheel pushes as the car's would in second gear.
float wheel_force_n(const CarModel& car) {
  const CarSpec& spec = car.spec();
  return peer_power_factor * std::ranges::max(spec.engine.curve_nm) *
         overall_ratio(spec.gearbox, 2) / car.drive().radius_m / 2;
}

class BulletPeer final : public Peer {
 public:
  explicit BulletPeer(const PeerScene& scene)
      : car_(scene.car),
        wheel_force_n_(wheel_force_n(*car_)),
        road_shape_(fill(triangles_, scene.mesh), true),
        box_(to_bullet(half_box_m(car_->spec().chassis))) {
    world_.setGravity({0, 0, -gravity_mps2});
    world_.addRigidBody(&road_);
    for (const BodyState& start : scene.grid) {
      add_car(start);
    }
  }

  void control(std::span<const PeerInput> inputs) override {
    for (std::size_t car = 0; car < inputs.size(); ++car) {
      const PeerInput& input = inputs[car];
      btRaycastVehicle& vehicle = vehicles_[car];
      for (int wheel = 0; wheel < 4; ++wheel) {
        const float brake_n = car_->drive().brake_nm[wheel] / car_->tyres().radius_m[wheel];
        vehicle.setSteeringValue(input.steer_rad * front_wheels[wheel], wheel);
        vehicle.applyEngineForce(input.throttle * wheel_force_n_ * (1 - front_wheels[wheel]),
                                 wheel);
        vehicle.setBrake(input.brake * brake_n * tick_s, wheel);
      }
    }
  }

  /// With no substeps asked for, Bullet takes exactly one step of this length.
  void step() override { world_.stepSimulation(tick_s, 0); }

  BodyState body(std::size_t car) const override {
    const btVector3& at = chassis_[car].getCenterOfMassPosition();
    const btQuaternion turn = chassis_[car].getOrientation();
    const btVector3& velocity = chassis_[car].getLinearVelocity();
    return {{at.x(), at.y(), at.z()},
            {turn.w(), turn.x(), turn.y(), turn.z()},
            {velocity.x(), velocity.y(), velocity.z()}};
  }

 private:
  void add_car(const BodyState& start) {
    btRigidBody& chassis =
        chassis_.emplace_back(chassis_info(car_->spec().chassis.mass_kg, box_, start));
    chassis.setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(&chassis);
    btRaycastVehicle& vehicle = vehicles_.emplace_back(tuning_of(*car_, 0), &chassis, &rays_);
    vehicle.setCoordinateSystem(1, 2, 0);
    for (std::size_t wheel = 0; wheel < 4; ++wheel) {
      vehicle.addWheel(to_bullet(strut_top_m(*car_, wheel)), {0, 0, -1}, {0, -1, 0},
                       free_strut_m(*car_, wheel), car_->tyres().radius_m[wheel],
                       tuning_of(*car_, wheel), wheel < 2);
    }
    world_.addAction(&vehicle);
  }

  std::shared_ptr<const CarModel> car_;
  float wheel_force_n_;

  // The world points at these, and must be destroyed before them.
  btTriangleMesh triangles_;
  btBvhTriangleMeshShape road_shape_;
  btRigidBody road_{0, nullptr, &road_shape_};
  btBoxShape box_;
  std::deque<btRigidBody> chassis_;
  std::deque<btRaycastVehicle> vehicles_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;

  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  btDefaultVehicleRaycaster rays_{&world_};
};

}  // namespace

std::unique_ptr<Peer> make_bullet(const PeerScene& scene) {
  return std::make_unique<BulletPeer>(scene);
}

}  // namespace chicane::bench
