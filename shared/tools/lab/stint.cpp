#include "shared/tools/lab/stint.hpp"

#include <numeric>

#include "shared/race/lap_timer.hpp"
#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {
namespace {

/// A stint that has not ended by then never will.
constexpr Tick longest_stint_ticks = Tick{4} * 3600 * ticks_per_second;
/// Fuel and tyres are there at this rate, but a lap changes neither.
constexpr float frozen_rate = 1e-4F;

/// Drives the first car from the standard run-up, as `decide` says.
Result<std::vector<StintLap>> drive_laps(World& world, const std::function<Input()>& decide,
                                         const std::function<bool(const StintLap&)>& is_last) {
  const CarState& car = world.state.cars.front();
  Frame frame = empty_frame(world);
  Input& input = frame.inputs.front();
  LapTimer timer(world.track(), car);
  CarCondition before;
  std::vector<StintLap> laps;
  while (world.state.tick < longest_stint_ticks && !input.holds(Button::reset)) {
    if (world.state.tick % ticks_per_decision == 0) {
      input = decide();
    }
    if (!timer.lap_start_us()) {
      before = world.condition_of(car);
    }
    step(world, frame);
    if (timer.observe(world.track(), car, world.state.tick)) {
      laps.push_back({to_seconds(timer.last_lap()->time_us), before, world.condition_of(car)});
      before = laps.back().after;
      if (is_last(laps.back())) {
        return laps;
      }
    }
  }
  return fail("the built-in driver cannot finish its laps of this track in the formula car");
}

/// A sprint whose track has the grip of the world's first car, and whose car has its mass.
Result<World> twin_of(const World& world) {
  const CarState& car = world.state.cars.front();
  const Quad& grip = world.condition_of(car).grip;
  const float mean_grip = std::reduce(grip.begin(), grip.end()) / 4;
  TrackSpec road = world.track().spec();
  for (SurfaceSpec& surface : road.surfaces) {
    const float scaled =
        min(static_cast<float>(surface.grip) * mean_grip, max_surface_grip / surface_step);
    surface.grip = static_cast<std::uint16_t>(std::lround(scaled));
  }
  Result<Track> track = Track::build(std::move(road));
  CHICANE_TRY(track);
  CarSpec spec = world.model_of(car).spec();
  spec.chassis.mass_kg = world.mass_kg(car);
  Result<CarModel> model = CarModel::build(std::move(spec));
  CHICANE_TRY(model);
  return make_world({std::make_shared<const Track>(*std::move(track)),
                     {std::make_shared<const CarModel>(*std::move(model))}});
}

}  // namespace

TestDay::TestDay(const TrackRef& circuit)
    : venue_{circuit, {std::make_shared<const CarModel>(*CarModel::build(builtin_car("formula")))}},
      plan_(plan_driving(*circuit, *venue_.models.front())) {}

Result<World> TestDay::world(EnduranceOptions options, std::uint32_t seats) const {
  options.pit_lane = options.pit_lane.value_or(false);
  options.flags = false;
  const Result<std::optional<Endurance>> endurance = plan_endurance(venue_, options, seats, {});
  CHICANE_TRY(endurance);
  WorldSettings settings{.seats = seats, .endurance = *endurance};
  settings.revision = lowest_revision(settings);
  return make_world({venue_.track, venue_.models, settings});
}

Result<std::vector<StintLap>> TestDay::stint(
    const EnduranceOptions& options, const CarCondition& start,
    const std::function<bool(const StintLap&)>& is_last) const {
  World raced = *world(options);
  spawn(raced, 0, 0, time_trial_placement(raced.track(), 0), start);
  Driver driver(plan_, 0, 0);
  return drive_laps(raced, [&] { return driver.drive(raced); }, is_last);
}

Result<double> TestDay::planned_lap_s(const CarCondition& condition, float rain) const {
  World real = *world({.fuel_rate = condition.fuel_kg > 0 ? frozen_rate : 0,
                       .wear_rate = frozen_rate,
                       .forecast = steady_rain(rain)});
  spawn(real, 0, 0, time_trial_placement(real.track(), 0), condition);
  Result<World> shown = twin_of(real);
  CHICANE_TRY(shown);
  Driver driver(plan_driving(shown->track(), *shown->scene.models.front()), 0, 0);
  const auto decide = [&] {
    shown->state.tick = real.state.tick;
    shown->state.cars = real.state.cars;
    return driver.drive(*shown);
  };
  const auto laps = drive_laps(real, decide, [](const StintLap& /*lap*/) { return true; });
  CHICANE_TRY(laps);
  return laps->front().time_s;
}

double lap_scale(double lap_s) {
  return lap_s >= 70 && lap_s <= 115 ? 1 : lap_s / 90;
}

double slope_of(const std::vector<ChartPoint>& points) {
  ChartPoint mean;
  for (const auto& [x, y] : points) {
    mean.x += x / static_cast<double>(points.size());
    mean.y += y / static_cast<double>(points.size());
  }
  double covariance = 0;
  double variance = 0;
  for (const auto& [x, y] : points) {
    covariance += (x - mean.x) * (y - mean.y);
    variance += square(x - mean.x);
  }
  return covariance / variance;
}

Forecast steady_rain(float rain) {
  return {.room = {{{0, rain}}}, .count = 1};
}

}  // namespace chicane::lab
