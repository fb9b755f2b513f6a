// A world: a track, the cars on it, and the step that moves them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shared/physics/math/simd_path.hpp"
#include "shared/physics/track/track.hpp"
#include "shared/physics/vehicle/dynamics.hpp"
#include "shared/physics/world/endurance.hpp"
#include "shared/physics/world/frame.hpp"
#include "shared/physics/world/world_state.hpp"

namespace chicane {

/// A revision covers which tracks and cars are valid, building a world, spawning, decoding inputs,
/// the step, the hash, and the timing of a lap, which a ghost claims to the microsecond. The bits
/// of a released revision never change. Each revision contains the one before: its features are
/// numbers whose neutral values give the older bits, and a world takes the lowest revision that
/// has the features it uses.
inline constexpr std::uint32_t base_physics_revision = 1;
inline constexpr std::uint32_t newest_physics_revision = conditions_revision;

/// From less than ice leaves of a dry road's grip, to more than any tyre has.
inline constexpr float min_grip = 0.05F;
inline constexpr float max_grip = 2;

inline constexpr std::uint32_t max_seats = 64;
inline constexpr std::uint32_t max_events_per_frame = 2 * max_seats;
inline constexpr Tick max_countdown_ticks = Tick{3600} * ticks_per_second;

enum class DamageMode : std::uint8_t {
  off,
  /// Dents and lost bodywork are in the state, but the car drives as if it were whole.
  visual,
  full,
};

struct WorldSettings {
  std::uint32_t seats = 1;
  /// The countdown: frames before this one hold every car on its brakes, with the clutch open.
  Tick start_tick = 0;
  DamageMode damage = DamageMode::full;
  bool abs_allowed = true;
  bool tcs_allowed = true;
  /// A replay's world keeps the one that it was recorded with.
  std::uint32_t revision = base_physics_revision;
  /// Multiplies the friction of every surface. Any other value than 1 needs revision 2.
  float grip = 1;
  /// It needs revision 2.
  std::optional<Endurance> endurance;

  bool operator==(const WorldSettings&) const = default;
};

/// Everything in a world that never changes.
struct Scene {
  std::shared_ptr<const Track> track;
  std::vector<std::shared_ptr<const CarModel>> models;
  WorldSettings settings;
};

/// Two cars that are near each other, both along the track and in space.
struct Neighbours {
  std::uint8_t first;
  std::uint8_t second;
  Vec3 between_m;  // From the first to the second.
  float distance_squared_m2;
};

/// Room for a step to work in. No result depends on what is left in it.
struct Workspace {
  std::vector<DrivenCar> driven;
  std::vector<Position> starts_m;
  std::vector<std::uint64_t> track_order;
  std::vector<Neighbours> neighbours;
};

struct World {
  Scene scene;
  WorldState state;
  SimdPath simd_path = default_simd_path();
  Workspace workspace;

  const Track& track() const { return *scene.track; }
  /// Null in a sprint.
  const Endurance* endurance() const {
    return scene.settings.endurance ? &*scene.settings.endurance : nullptr;
  }
  const CarModel& model_of(const CarState& car) const { return *scene.models[car.model]; }

  /// The car is one of `state.cars`, and no copy.
  std::size_t seat_of(const CarState& car) const { return &car - state.cars.data(); }
  const CarCondition& condition_of(const CarState& car) const {
    return state.conditions[seat_of(car)];
  }
  float mass_kg(const CarState& car) const {
    return laden_mass_kg(model_of(car), condition_of(car));
  }

  /// Whether a car has damage that changes its shape and how it drives.
  bool impairs(const CarState& car) const {
    return car.damaged != 0 && scene.settings.damage == DamageMode::full;
  }
  Hull hull_of(const CarState& car) const;
};

/// The lowest revision that has the features of these settings.
std::uint32_t lowest_revision(const WorldSettings& settings);

/// Whether settings from outside may be those of a world on this track.
Status check_settings(const Track& track, const WorldSettings& settings);

/// A world at tick 0 with every seat empty, or what is out of range in the scene.
Result<World> make_world(Scene scene);

/// A frame with no input and no event.
Frame empty_frame(const World& world);

/// Whether a frame from outside may be passed to `step`.
Status check_frame(const Scene& scene, const Frame& frame);

/// Advances the world by 1/240 s, with the same bits on every machine. It allocates nothing.
void step(World& world, const Frame& frame, const Solver& solver = {});

}  // namespace chicane
