// The built-in driver. It sees what a player sees, and has only a player's controls.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "shared/bots/driver/racecraft.hpp"
#include "shared/bots/driver/recovery.hpp"
#include "shared/bots/driver/skill.hpp"
#include "shared/bots/driver/steering.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

/// Ask the driver on every fourth tick, which is 60 times a second, and hold its input between.
inline constexpr Tick ticks_per_decision = 4;

/// The hands and feet work at every decision. The driver looks round 12 times a second.
inline constexpr Tick ticks_per_survey = 5 * ticks_per_decision;

/// Takes about a tenth of a second, and twice that for an ace. A plan never changes, so make one
/// for each track and car, and share it among their drivers. All skills but `ace` get the same one.
std::shared_ptr<const DrivingPlan> plan_driving(const Track& track, const CarModel& car,
                                                Skill skill = Skill::pro);

class Driver {
 public:
  /// The plan is for this skill, and for the seat's track and car. The seed varies the pace a
  /// little.
  Driver(std::shared_ptr<const DrivingPlan> plan, std::uint32_t seat, std::uint64_t seed,
         Skill skill = Skill::pro);

  /// The same seed and the same worlds give the same inputs on every machine. The input may take
  /// effect up to 12 ticks late. The seat may be empty.
  Input drive(const World& world);

 private:
  /// All that is forgotten when the car leaves its seat.
  struct Memory {
    std::optional<Form> form;
    Racecraft racecraft;
    Steering steering;
    Recovery recovery;
    LastResort last_resort;
    Input input;
    Tick tick = 0;
    Tick ticks_since_survey = 0;
  };

  Input decide(const Situation& now);

  std::shared_ptr<const DrivingPlan> plan_;
  std::uint32_t seat_;
  Talent talent_;
  Memory memory_;
};

}  // namespace chicane
