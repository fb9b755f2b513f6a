#include "client/lockstep/bot.hpp"

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {

std::shared_ptr<const DrivingPlan> PlanCache::plan_for(const Track& track, const CarModel& car,
                                                       Skill skill) {
  if (Bytes values = simulated_values(track.spec()); values != track_) {
    track_ = std::move(values);
    by_car_.clear();
  }
  std::shared_ptr<const DrivingPlan>& plan = by_car_[{simulated_values(car.spec()), skill}];
  if (!plan) {
    plan = plan_driving(track, car, skill);
  }
  return plan;
}

// The car is read from the world, since a driver who returns gets the one that it had.
Input Bot::decide(const message::Start& start, const World& world, const Heat& confirmed) {
  const CarState& car = world.state.cars[start.seat];
  if (!car.is(CarFlag::present)) {
    return {};
  }
  if (!driver_ || start_ != start) {
    start_ = start;
    driver_.emplace(plans_->plan_for(world.track(), world.model_of(car), skill_), start.seat,
                    start.driver_seed, skill_);
  }
  return driver_->drive(world, confirmed.has_race() ? &confirmed.race() : nullptr);
}

void Bot::drive(LockstepClient& client, Instant now) {
  if (const std::optional<Venue>& venue = client.venue(); venue && venue->track != planned_track_) {
    planned_track_ = venue->track;
    plans_->plan_for(*venue->track, *venue->models[client.car()], skill_);
  }
  if (client.state() == ClientState::driving && client.heat().wants_input(now)) {
    ClientHeat& heat = client.heat();
    heat.drive(decide(heat.start(), heat.present(now), heat.confirmed()), ticks_per_decision, now);
  }
}

}  // namespace chicane
