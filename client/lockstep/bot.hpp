// The built-in driver at the controls of a lockstep client.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "client/lockstep/lockstep_client.hpp"
#include "shared/bots/driver/driver.hpp"

namespace chicane {

/// The plans for the track that was last asked about. Each bot has its own copy of a track and of
/// a car, so these are told apart by their values.
class PlanCache {
 public:
  std::shared_ptr<const DrivingPlan> plan_for(const Track& track, const CarModel& car, Skill skill);

 private:
  Bytes track_;
  std::map<std::pair<Bytes, Skill>, std::shared_ptr<const DrivingPlan>> by_car_;
};

class Bot {
 public:
  /// Bots that join the same room share a cache, which outlives them.
  explicit Bot(PlanCache& plans, Skill skill = Skill::pro) : plans_(&plans), skill_(skill) {}

  /// Gives the client an input if it wants one. Call it before taking the client's messages, so
  /// that the planning is over before the server hears that the bot is ready.
  void drive(LockstepClient& client, Instant now);

 private:
  Input decide(const message::Start& start, const World& world, const Heat& confirmed);

  PlanCache* plans_;
  Skill skill_;
  std::shared_ptr<const Track> planned_track_;
  std::optional<Driver> driver_;
  message::Start start_;  // That `driver_` is for.
};

}  // namespace chicane
