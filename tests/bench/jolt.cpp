// Jolt's wheeled vehicle. Where Jolt leaves a choice, this takes the cheapest: rays for wheels, a
// plain box, and a job system with no threads or locks.
#include <Jolt/Jolt.h>
// The rest of Jolt needs that header first.
#include <algorithm>
#include <cstring>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include "shared/physics/world/frame.hpp"
#include "tests/bench/peer.hpp"
#include "tests/support/must.hpp"

namespace chicane::bench {
namespace {

constexpr JPH::ObjectLayer road_layer = 0;
constexpr JPH::ObjectLayer car_layer = 1;
constexpr JPH::uint max_bodies = 128;
constexpr JPH::uint max_contacts = 1024;
constexpr JPH::uint scratch_bytes = 4U << 20U;

JPH::Vec3 to_jolt(const Vec3& a) {
  return {a.x, a.y, a.z};
}

void trace(const char* message, ...) {
  fmt::print(stderr, "Jolt: {}\n", message);
}

/// Jolt's globals.
struct Library {
  Library() {
    JPH::RegisterDefaultAllocator();
    JPH::Trace = trace;
    static JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
  }
};

/// The road and the cars each have a tree of their own in the broad phase.
class Layers final : public JPH::BroadPhaseLayerInterface {
 public:
  JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
  }
};

/// Jolt's own recorder writes to a string stream. This one is faster, and allocates only to grow.
class FlatRecorder final : public JPH::StateRecorder {
 public:
  void WriteBytes(const void* data, std::size_t count) override {
    if (at_ + count > bytes_.size()) {
      bytes_.resize(2 * (at_ + count));
    }
    std::memcpy(&bytes_[at_], data, count);
    at_ += count;
  }
  void ReadBytes(void* data, std::size_t count) override {
    std::memcpy(data, &bytes_[at_], count);
    at_ += count;
  }
  bool IsEOF() const override { return false; }
  bool IsFailed() const override { return false; }

  void rewind() { at_ = 0; }
  std::size_t position() const { return at_; }

 private:
  std::vector<char> bytes_;
  std::size_t at_ = 0;
};

JPH::BodyCreationSettings road_settings(const std::vector<Triangle>& mesh) {
  JPH::TriangleList triangles;
  for (const Triangle& corners : mesh) {
    triangles.emplace_back(to_jolt(corners[0]), to_jolt(corners[1]), to_jolt(corners[2]));
  }
  return {JPH::MeshShapeSettings(triangles).Create().Get(), JPH::RVec3::sZero(),
          JPH::Quat::sIdentity(), JPH::EMotionType::Static, road_layer};
}

JPH::BodyCreationSettings chassis_settings(const ChassisSpec& chassis, const BodyState& start) {
  const Quat& turn = start.orientation;
  JPH::BodyCreationSettings settings(new JPH::BoxShape(to_jolt(half_box_m(chassis))),
                                     to_jolt(displacement(Position{}, start.position_m)),
                                     JPH::Quat(turn.x, turn.y, turn.z, turn.w).Normalized(),
                                     JPH::EMotionType::Dynamic, car_layer);
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = chassis.mass_kg;
  settings.mAllowSleeping = false;
  return settings;
}

/// Jolt's friction is the geometric mean of the tyre's and the road's.
void raise_peak(JPH::LinearCurve& friction, float road_friction) {
  const float peak = std::ranges::max(friction.mPoints, {}, &JPH::LinearCurve::Point::mY).mY;
  for (JPH::LinearCurve::Point& point : friction.mPoints) {
    point.mY *= peer_grip * peer_grip / (peak * road_friction);
  }
}

JPH::Ref<JPH::WheelSettings> wheel_settings(const CarModel& car, std::size_t index) {
  auto* wheel = new JPH::WheelSettingsWV;
  wheel->mPosition = to_jolt(strut_top_m(car, index));
  wheel->mSuspensionDirection = -JPH::Vec3::sAxisZ();
  wheel->mSteeringAxis = JPH::Vec3::sAxisZ();
  wheel->mWheelUp = JPH::Vec3::sAxisZ();
  wheel->mWheelForward = JPH::Vec3::sAxisX();
  wheel->mSuspensionMinLength = 0;
  wheel->mSuspensionMaxLength = free_strut_m(car, index);
  wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping,
                              car.suspension().spring_n_per_m[index],
                              car.suspension().bump_ns_per_m[index]};
  wheel->mRadius = car.tyres().radius_m[index];
  wheel->mMaxSteerAngle = car.spec().steering.lock_rad * front_wheels[index];
  wheel->mMaxBrakeTorque = car.drive().brake_nm[index];
  const float road_friction = JPH::BodyCreationSettings().mFriction;
  raise_peak(wheel->mLongitudinalFriction, road_friction);
  raise_peak(wheel->mLateralFriction, road_friction);
  return wheel;
}

JPH::Ref<JPH::VehicleControllerSettings> drivetrain_settings(const CarSpec& spec) {
  auto* drive = new JPH::WheeledVehicleControllerSettings;
  drive->mEngine.mMaxTorque = peer_power_factor * std::ranges::max(spec.engine.curve_nm);
  drive->mEngine.mMaxRPM = spec.engine.limit_rpm;
  drive->mEngine.mInertia = spec.engine.inertia_kgm2;
  JPH::VehicleTransmissionSettings& gearbox = drive->mTransmission;
  gearbox.mGearRatios.assign(spec.gearbox.ratios.begin(), spec.gearbox.ratios.end());
  gearbox.mSwitchTime = spec.gearbox.shift_s;
  gearbox.mShiftUpRPM = 0.9F * spec.engine.limit_rpm;
  gearbox.mShiftDownRPM = 0.5F * spec.engine.limit_rpm;
  JPH::VehicleDifferentialSettings& rear_axle = drive->mDifferentials.emplace_back();
  rear_axle.mLeftWheel = 2;
  rear_axle.mRightWheel = 3;
  rear_axle.mDifferentialRatio = spec.gearbox.final_drive;
  return drive;
}

JPH::VehicleConstraintSettings vehicle_settings(const CarModel& car) {
  JPH::VehicleConstraintSettings settings;
  settings.mUp = JPH::Vec3::sAxisZ();
  settings.mForward = JPH::Vec3::sAxisX();
  for (std::size_t wheel = 0; wheel < 4; ++wheel) {
    settings.mWheels.push_back(wheel_settings(car, wheel));
  }
  settings.mController = drivetrain_settings(car.spec());
  return settings;
}

class JoltPeer final : public SavingPeer {
 public:
  JoltPeer(const PeerScene& scene, const JPH::PhysicsSettings& solver)
      : lock_rad_(scene.car->spec().steering.lock_rad) {
    system_.Init(max_bodies, 0, max_contacts, max_contacts, layers_, layer_filter_, pair_filter_);
    system_.SetPhysicsSettings(solver);
    system_.SetGravity({0, 0, -gravity_mps2});
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    bodies.CreateAndAddBody(road_settings(scene.mesh), JPH::EActivation::DontActivate);
    const JPH::VehicleConstraintSettings settings = vehicle_settings(*scene.car);
    for (const BodyState& start : scene.grid) {
      JPH::Body* chassis = bodies.CreateBody(chassis_settings(scene.car->spec().chassis, start));
      bodies.AddBody(chassis->GetID(), JPH::EActivation::Activate);
      const auto& vehicle = vehicles_.emplace_back(new JPH::VehicleConstraint(*chassis, settings));
      vehicle->SetVehicleCollisionTester(
          new JPH::VehicleCollisionTesterRay(car_layer, JPH::Vec3::sAxisZ()));
      system_.AddConstraint(vehicle);
      system_.AddStepListener(vehicle);
    }
    system_.OptimizeBroadPhase();
  }

  void control(std::span<const PeerInput> inputs) override {
    for (std::size_t car = 0; car < inputs.size(); ++car) {
      const PeerInput& input = inputs[car];
      static_cast<JPH::WheeledVehicleController*>(vehicles_[car]->GetController())
          ->SetDriverInput(input.throttle, -input.steer_rad / lock_rad_, input.brake, 0);
    }
  }

  void step() override {
    if (system_.Update(tick_s, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      test::must(fail("Jolt ran out of room for contacts"));
    }
  }

  BodyState body(std::size_t car) const override {
    const JPH::Body& chassis = *vehicles_[car]->GetVehicleBody();
    const JPH::RVec3 at = chassis.GetPosition();
    const JPH::Quat turn = chassis.GetRotation();
    const JPH::Vec3 velocity = chassis.GetLinearVelocity();
    return {{at.GetX(), at.GetY(), at.GetZ()},
            {turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()},
            {velocity.GetX(), velocity.GetY(), velocity.GetZ()}};
  }

  std::size_t save() override {
    recorder_.rewind();
    system_.SaveState(recorder_);
    return recorder_.position();
  }

  void restore() override {
    recorder_.rewind();
    if (!system_.RestoreState(recorder_)) {
      test::must(fail("Jolt refused the state that it had saved"));
    }
  }

 private:
  float lock_rad_;
  Layers layers_;
  JPH::ObjectVsBroadPhaseLayerFilter layer_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::TempAllocatorImpl scratch_{scratch_bytes};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::Ref<JPH::VehicleConstraint>> vehicles_;
  FlatRecorder recorder_;
};

std::unique_ptr<SavingPeer> make_peer(const PeerScene& scene, const JPH::PhysicsSettings& solver) {
  static const Library library;
  return std::make_unique<JoltPeer>(scene, solver);
}

}  // namespace

std::unique_ptr<SavingPeer> make_jolt(const PeerScene& scene) {
  return make_peer(scene, {});
}

std::unique_ptr<Peer> make_lean_jolt(const PeerScene& scene) {
  JPH::PhysicsSettings solver;
  // Friction uses the last iteration's impulse. With only one, cars drop out of the race.
  solver.mNumVelocitySteps = 2;
  solver.mNumPositionSteps = 0;
  return make_peer(scene, solver);
}

}  // namespace chicane::bench
