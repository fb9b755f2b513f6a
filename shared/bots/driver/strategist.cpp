#include "shared/bots/driver/strategist.hpp"

#include <algorithm>

#include "shared/bots/driver/outlook.hpp"
#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/pit_service.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"

namespace chicane {
namespace {

/// Until it has a lap of its own, the car is taken to need this many times the time of the plan's
/// speeds, which ask for endless power, and this many times the fuel that its engine suggests.
constexpr float untried_lap_ratio = 1.1F;
constexpr float untried_fuel_ratio = 1.2F;

/// What a medium wears at the real rate. The guess counts as much as this many laps.
constexpr float usual_wear_per_m = 4.5e-6F;
constexpr float guess_laps = 0.3F;

/// The share of a lap's time that a share more mass costs.
constexpr float mass_cost = 0.25F;

/// Beyond the time at the limit: slowing, standing for tyres, and getting up to speed.
constexpr float standing_and_slowing_s = 9;
/// The field is slow under the safety car, so a stop loses only this share.
constexpr float safety_car_stop_share = 0.55F;

/// In a qualifying only the best lap counts, so softs are worth this share of a lap more.
constexpr float qualifying_fondness = 0.03F;

float planned_lap_s(const DrivingPlan& plan, float Waypoint::* limit) {
  float time_s = 0;
  for (const Waypoint& point : plan.racing) {
    time_s += point.stretch * plan.spacing_m / point.*limit;
  }
  return time_s;
}

/// The share of a lap's time that the car's damage costs.
float damage_cost(const Situation& now) {
  if (!now.world.impairs(now.car)) {
    return 0;
  }
  float grip = 1;
  for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
    grip = min(grip, damaged_grip(now.car.damage, wheel));
  }
  const float wingless = planned_lap_s(now.plan, &Waypoint::wingless_limit_mps) /
                         planned_lap_s(now.plan, &Waypoint::limit_mps);
  return slowness(grip) * lerp(1.0F, wingless, wing_loss(now.car.damage)) - 1;
}

PitRequest request_for(const Strategy& strategy, const Costs& costs) {
  // The level is rounded up.
  const float percent =
      costs.tank_kg > 0 ? strategy.fuel_kg / costs.tank_kg * full_tank_percent + 1 : 0;
  return {.stop = true,
          .tyres = strategy.compound,
          .fuel_percent = static_cast<std::uint8_t>(min(percent, full_tank_percent))};
}

bool is_worth_repairing(const Situation& now, const Outlook& outlook, float damage_s) {
  const int ticks = service_ticks(now.world, now.car, {.stop = true, .repair = true}) -
                    service_ticks(now.world, now.car, {.stop = true});
  return damage_s * static_cast<float>(outlook.legs.size()) > static_cast<float>(ticks) * tick_s;
}

bool can_serve_drive_through(const Situation& now, const Race* race, const Outlook& outlook) {
  const auto seat = static_cast<std::uint32_t>(now.world.seat_of(now.car));
  const Standing* entry = race != nullptr ? race->entry_in(seat) : nullptr;
  const Track& track = now.world.track();
  const float to_end_m = track.pit_lane()->wall_to_m - track.pit_lane()->box_station_m(seat);
  return entry != nullptr && entry->drive_throughs > 0 && now.world.state.safety_car_tick == 0 &&
         outlook.legs.front().laps * track.length_m() > to_end_m;
}

}  // namespace

PitRequest Strategist::choose_start(const Situation& now, const Race* race) const {
  const Costs costs = count_costs(now, race);
  const Outlook outlook = look_ahead(now, race, costs.lap_s);
  Strategy strategy = choose_strategy(*now.world.endurance(), outlook, costs, {});
  if (!costs.can_stop) {
    strategy.fuel_kg = costs.tank_kg;  // Nothing could make up for a wrong guess.
  }
  return request_for(strategy, costs);
}

void Strategist::watch(const Situation& now, float since_last_s) {
  const CarCondition& condition = now.world.condition_of(now.car);
  const float wear = std::ranges::max(condition.wear);
  // New tyres tell nothing, nor do tyres that can wear no further.
  if (last_wear_ && wear >= *last_wear_ && wear < 1) {
    wear_ += wear - *last_wear_;
    wearing_laps_ += wear_pace(*now.world.endurance(), condition.compound, condition.wetness) *
                     now.speed_mps * since_last_s / now.world.track().length_m();
  }
  last_wear_ = wear;
  lap_.dry_s += since_last_s / slowness(now.form.planned_grip);
  lap_.is_racing_lap = lap_.is_racing_lap && condition.pit_phase == PitPhase::on_track &&
                       now.world.state.safety_car_tick == 0 && now.speed_mps > 1;
}

std::optional<PitRequest> Strategist::make_call(const Situation& now, const Race* race) {
  end_lap(now);
  const Costs costs = count_costs(now, race);
  const Outlook outlook = look_ahead(now, race, costs.lap_s);
  if (outlook.legs.empty()) {
    return std::nullopt;
  }
  const CarCondition& condition = now.world.condition_of(now.car);
  const float laps_to_box = metres_to_box(now.world, now.car) / now.world.track().length_m();
  const Arrival arrival{.compound = condition.compound,
                        .wear = std::ranges::max(condition.wear),
                        .fuel_kg = max(condition.fuel_kg - laps_to_box * costs.lap_fuel_kg, 0),
                        .damage_s = damage_cost(now) * costs.lap_s};
  const Strategy strategy = choose_strategy(*now.world.endurance(), outlook, costs, arrival);
  if (strategy.stops_next || is_crippled(now.world, now.car)) {
    PitRequest request = request_for(strategy, costs);
    request.repair = is_worth_repairing(now, outlook, arrival.damage_s);
    return request;
  }
  return can_serve_drive_through(now, race, outlook) ? std::optional(PitRequest()) : std::nullopt;
}

void Strategist::end_lap(const Situation& now) {
  const float burnt_kg = now.world.condition_of(now.car).burnt_kg;
  if (lap_.is_racing_lap) {
    best_lap_s_ = min(best_lap_s_.value_or(lap_.dry_s), lap_.dry_s);
    most_lap_fuel_kg_ = max(most_lap_fuel_kg_, burnt_kg - lap_.burnt_before_kg);
  }
  lap_ = {.burnt_before_kg = burnt_kg, .is_racing_lap = true};
}

Costs Strategist::count_costs(const Situation& now, const Race* race) const {
  const World& world = now.world;
  const Track& track = world.track();
  const Leanings& leanings = now.talent.leanings;
  const float lap_s = best_lap_s_ ? *best_lap_s_
                                  : planned_lap_s(now.plan, &Waypoint::limit_mps) *
                                        untried_lap_ratio / now.talent.pace;
  const float untried = saturate(1 - world.condition_of(now.car).driven_m / track.length_m());
  const float mean_lap_kg =
      fuel_per_m(world, now.car) * track.length_m() * lerp(1.0F, untried_fuel_ratio, untried);
  const float guessed_wear = usual_wear_per_m * track.length_m() * world.endurance()->wear_rate;
  const bool is_qualifying = race != nullptr && race->settings().kind == SessionKind::qualifying;
  Costs costs{.lap_s = lap_s,
              .lap_s_per_kg = mass_cost * lap_s / now.spec().chassis.mass_kg,
              .lap_fuel_kg = max(mean_lap_kg, most_lap_fuel_kg_),
              .lap_wear = (wear_ + guessed_wear * guess_laps) / (wearing_laps_ + guess_laps) *
                          leanings.wear,
              .tank_kg = tank_kg(world, now.car),
              .favourite = is_qualifying ? Compound::soft : leanings.favourite,
              .fondness = is_qualifying ? qualifying_fondness : leanings.fondness,
              .can_stop = track.pit_lane().has_value()};
  if (const std::optional<PitLane>& lane = track.pit_lane()) {
    const float lane_m = lane->wall_to_m - lane->wall_from_m;
    const float slow_s = max(lane_m / lane->limit_mps - lap_s * lane_m / track.length_m(), 0);
    costs.stop_s = (slow_s + standing_and_slowing_s) * leanings.stop_cost;
    costs.next_stop_s =
        costs.stop_s * (world.state.safety_car_tick != 0 ? safety_car_stop_share : 1);
  }
  return costs;
}

}  // namespace chicane
