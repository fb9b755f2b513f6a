// A world with no server: the bot in seat 0, built-in drivers in the rest, and no race.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "client/capi/conversions.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/formats/replay/ghost_recorder.hpp"
#include "shared/race/marshal.hpp"

namespace chicane {

/// What the worlds of one scene share.
struct LocalScene {
  Heat empty;
  SensorSet sensors;
  std::shared_ptr<const DrivingPlan> plan;  // Only if there are opponents.
  Skill skill = Skill::pro;
};

/// A copy is a snapshot.
class LocalWorld {
 public:
  explicit LocalWorld(std::shared_ptr<const LocalScene> scene);

  /// The placement is finite. Only the first reset allocates.
  void reset(std::uint64_t seed, const std::optional<Placement>& placement);

  /// A step is `hold`, and then for each tick `begin_tick`, stepping that, and `end_tick`.
  void hold(const Input& input, std::uint32_t ticks);
  WorldFrame begin_tick();
  void end_tick();

  /// Either may be null.
  void observe(chicane_observation* observation, chicane_progress* progress) const;

  /// Drives the inputs again, up to the end of the best valid lap. Hashing and recording only now
  /// keeps them off every step.
  Result<Ghost> cut_ghost(const Identity& driver) const;

  const LocalScene& scene() const { return *scene_; }
  bool shares_scene_with(const LocalWorld& other) const { return scene_ == other.scene_; }

 private:
  /// Unlike a lap timer's distance, this never jumps, even for a car that laps backwards.
  struct Odometer {
    double distance_m = 0;
    float station_m = 0;
  };

  struct HeldInput {
    Input input;
    std::uint16_t ticks = 0;
  };

  Placement start_of(std::uint32_t seat, const std::optional<Placement>& placement) const;

  std::shared_ptr<const LocalScene> scene_;
  Heat heat_;
  Marshal marshal_;
  Frame frame_;
  std::uint64_t seed_ = 0;
  std::vector<Odometer> odometers_;  // For each seat.
  std::vector<Driver> opponents_;    // From seat 1 on.
  bool is_time_trial_ = false;
  std::vector<HeldInput> inputs_;  // Of a time trial, until it is over.
  bool is_recording_ = false;
};

}  // namespace chicane
