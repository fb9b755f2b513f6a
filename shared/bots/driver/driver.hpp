// The built-in driver. It sees what a player sees, and has only a player's controls.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "shared/bots/driver/pitting.hpp"
#include "shared/bots/driver/racecraft.hpp"
#include "shared/bots/driver/recovery.hpp"
#include "shared/bots/driver/skill.hpp"
#include "shared/bots/driver/steering.hpp"
#include "shared/bots/driver/strategist.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

class Heat;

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
  /// little, and the strategy.
  Driver(std::shared_ptr<const DrivingPlan> plan, std::uint32_t seat, std::uint64_t seed,
         Skill skill = Skill::pro);

  /// The same seed and the same worlds give the same inputs on every machine. The input may take
  /// effect up to 12 ticks late. The seat may be empty. The race tells the driver how far there is
  /// to go and what it owes, and may be a little older than the world. Without one, the driver
  /// takes the session to have no end.
  Input drive(const World& world, const Race* race = nullptr);
  Input drive(const Heat& heat);

  /// Has the driver come in at its next chance, whatever its strategy says. A request without
  /// `stop` drives through. It needs a world with a pit lane.
  void call_in(PitRequest request) { order_ = request; }

 private:
  /// All that is forgotten when the car leaves its seat, or is back on the grid.
  struct Memory {
    std::optional<PitRequest> start;
    std::optional<Form> form;
    Strategist strategist;
    Pitting pitting;
    Racecraft racecraft;
    Steering steering;
    Recovery recovery;
    LastResort last_resort;
    Input input;
    Tick tick = 0;
    Tick ticks_since_survey = 0;
  };

  PitRequest choose_start(const World& world, const Race* race);
  void survey(const World& world, const Race* race, float since_last_s);
  void attend_to_pits(const Situation& now, const Race* race, float since_last_s);
  Situation situation(const World& world, const Form& form, float elapsed_s) const;
  Input decide(const Situation& now);

  std::shared_ptr<const DrivingPlan> plan_;
  std::uint32_t seat_;
  Talent talent_;
  std::optional<PitRequest> order_;
  Memory memory_;
};

}  // namespace chicane
