#include "client/web/wasm/endurance_view.hpp"

#include <algorithm>
#include <cmath>

#include "client/web/wasm/bridge.hpp"
#include "client/web/wasm/pit_lane_view.hpp"
#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/endurance/weather.hpp"
#include "shared/race/flags.hpp"
#include "shared/race/time_to_go.hpp"

namespace chicane {
namespace {

// The forecast that is shown looks ten minutes ahead.
constexpr float forecast_step_s = 10;
constexpr int forecast_steps = 60;

void reply_weather(const World& world) {
  const auto weather = reply::object("weather");
  static Bytes water;
  water.resize(world.state.water.size());
  std::ranges::transform(world.state.water, water.begin(), [](std::uint16_t level) {
    return static_cast<std::uint8_t>(level >> 8U);
  });
  reply::bytes("water", water);
  reply::number("across", water_columns);
  reply::number("wetness", verge_wetness(world));
  reply::number("stepS", forecast_step_s);
  const auto rain = reply::list("rain");
  for (int step = 0; step <= forecast_steps; ++step) {
    const float at_s = forecast_seconds(world) + forecast_step_s * static_cast<float>(step);
    reply::number("", rain_at(world.endurance()->forecast, at_s));
  }
}

void reply_safety_car(const World& world) {
  const Tick from_tick = world.state.safety_car_tick;
  const auto safety_car = reply::object("safetyCar");
  reply::seconds("inS", time_at(from_tick - std::min(from_tick, world.state.tick)));
  reply::number("limitKph", world.endurance()->safety_car_kph);
}

void reply_fuel(const World& world, const Heat& heat, const CarState& car) {
  const double lap_m = world.track().length_m();
  // A car that has only coasted has burnt nothing.
  const double lap_kg = std::max(fuel_per_m(world, car) * lap_m, 0.001);
  const double laps = fuel_laps(world, car);
  const double to_box_laps = distance_to_next_stop_m(world, car) / lap_m;
  const auto fuel = reply::object("fuel");
  reply::number("laps", laps);
  reply::number("tankLaps", tank_kg(world, car) / lap_kg);
  reply::number("lapsAtBox", std::max(laps - to_box_laps, 0.0));
  reply::flag("isGuess", world.condition_of(car).driven_m < lap_m);
  reply::flag("isEmpty", world.condition_of(car).out_of_fuel != 0);
  if (!heat.has_race()) {
    return;
  }
  const auto seat = static_cast<std::uint32_t>(world.seat_of(car));
  if (const std::optional<double> to_go_m = estimate_distance_to_go_m(heat.race(), world, seat)) {
    reply::number("lapsToFinish", *to_go_m / lap_m);
    reply::number("lapsFromBoxToFinish", std::max(*to_go_m / lap_m - to_box_laps, 0.0));
  }
}

void reply_tyres(const Endurance& endurance, const CarCondition& condition) {
  const auto tyres = reply::object("tyres");
  reply::text("compound", name_of(condition.compound));
  if (endurance.wear_rate > 0) {
    const auto wear = reply::list("wear");
    for (const float share : condition.wear) {
      reply::number("", share);
    }
  }
}

void reply_car(const World& world, const Heat& heat, std::uint32_t seat,
               const PitRequest& request) {
  const Endurance& endurance = *world.endurance();
  const CarState& car = world.state.cars[seat];
  const auto object = reply::object("car");
  reply::number("ballastKg", world.condition_of(car).ballast_kg);
  reply::text("flag", name_of(heat.has_race() ? flag_for(world, heat.race(), seat)
                                              : flag_for(world, seat)));
  if (endurance.fuel_rate > 0) {
    reply_fuel(world, heat, car);
  }
  if (endurance.has_compounds()) {
    reply_tyres(endurance, world.condition_of(car));
  }
  if (world.track().pit_lane()) {
    reply_pits(world, car, heat.has_race() ? heat.race().entry_in(seat) : nullptr, request);
  }
}

}  // namespace

PitRequest pit_request_argument() {
  const auto at_most = [](FieldName name, auto limit) {
    return static_cast<decltype(limit)>(
        std::min(argument::index(name), static_cast<std::uint32_t>(limit)));
  };
  return {.stop = argument::flag("pitStop"),
          .repair = argument::flag("pitRepair"),
          .tyres = at_most("pitTyres", Compound::wet),
          .fuel_percent = at_most("pitFuelPercent", full_tank_percent)};
}

void reply_endurance(const World& world, const Heat& heat, std::uint32_t seat,
                     const PitRequest& request) {
  if (world.endurance() == nullptr) {
    return;
  }
  const auto object = reply::object("endurance");
  if (world.endurance()->has_rain()) {
    reply_weather(world);
  }
  if (world.state.safety_car_tick != 0) {
    reply_safety_car(world);
  }
  if (seat < world.state.cars.size() && world.state.cars[seat].is(CarFlag::present)) {
    reply_car(world, heat, seat, request);
  }
}

}  // namespace chicane
