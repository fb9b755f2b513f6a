#include "tests/flags/circuit.hpp"

#include <doctest/doctest.h>

#include "shared/physics/endurance/speed_limit.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/pit_rules.hpp"
#include "tests/race/loops.hpp"
#include "tests/replay/recordings.hpp"

namespace chicane::test {
namespace {

constexpr double straight_m = 500;
constexpr double bend_radius_m = 70;
constexpr double half_lap_m = straight_m + std::numbers::pi * bend_radius_m;
constexpr float bend_mps = 20;
constexpr float braking_mps2 = 5;

/// The start line is in the middle of a straight.
Vector2<double> stadium_at(double angle) {
  const double along_m = angle / std::numbers::pi * half_lap_m + straight_m / 2;
  const double side = std::fmod(along_m, 2 * half_lap_m) < half_lap_m ? 1 : -1;
  const double into_m = std::fmod(along_m, half_lap_m);
  const double turned = std::max(into_m - straight_m, 0.0) / bend_radius_m;
  return {side * (std::min(into_m, straight_m) - straight_m / 2 + bend_radius_m * std::sin(turned)),
          side * -bend_radius_m * std::cos(turned)};
}

Heat start(const CircuitSetup& setup) {
  static const auto track = loop_track(360, stadium_at);
  const Venue venue{track, ring_scene().models};
  WorldSettings world{.seats = setup.cars,
                      .start_tick = ticks_per_second,
                      .endurance = must(plan_endurance(venue, setup.options, setup.cars, {}))};
  world.revision = lowest_revision(world);
  return must(Heat::start(venue, {.race = setup.race, .world = world}));
}

/// The speed from which a car can slow to `then_mps` within this distance.
float speed_before(float distance_m, float then_mps) {
  return std::sqrt(square(then_mps) + 2 * braking_mps2 * std::max(distance_m, 0.0F));
}

}  // namespace

Circuit::Circuit(const CircuitSetup& setup)
    : heat(start(setup)),
      orders(setup.cars),
      frame(empty_frame(world())),
      scorer(world().scene),
      unstarted_(heat),
      marshal_(world().scene) {
  frame.events.reserve(max_events_per_frame);
  for (std::uint32_t index = 0; index < setup.cars; ++index) {
    const auto seat = static_cast<std::uint8_t>(index);
    frame.events.push_back({.kind = EventKind::join, .seat = seat, .slot = seat});
    drivers_.push_back({fmt::format("Driver {}", seat), numbered_key(seat + 1).public_key()});
    orders[seat].offset_m = seat % 2 == 0 ? 2 : -2;
  }
  tick();
}

Standing Circuit::standing(std::uint32_t seat) const {
  const std::vector<Standing> all = heat.standings();
  return *std::ranges::find(all, seat, &Standing::seat);
}

Results Circuit::results() const {
  return scorer.results(world(), race(), drivers_, heat.hash());
}

std::vector<PenaltyCause> Circuit::causes() const {
  std::vector<PenaltyCause> causes;
  std::ranges::transform(results().log.penalties, std::back_inserter(causes),
                         &LoggedPenalty::cause);
  return causes;
}

Input Circuit::drive(std::uint32_t seat) const {
  const Track& track = world().track();
  const Orders& told = orders[seat];
  const float station_m = car(seat).place.station_m;
  const double to_bend_m = straight_m - std::fmod(station_m + straight_m / 2, half_lap_m);
  float speed_mps = min(told.speed_mps, speed_before(static_cast<float>(to_bend_m), bend_mps));
  float offset_m = told.offset_m;
  const float aim_m = station_m + 6 + length(car(seat).body.velocity_mps) / 4;
  if (told.pit || is_in_pits(track, car(seat))) {
    const float at_m = pit_station_m(track, station_m);
    const float line_mps = lane().limit_mps + told.over_pit_limit_kph * mps_per_kph;
    if (at_m > lane().entry_m - 60 && at_m < lane().exit_m) {
      offset_m = pit_path_offset_m(track, aim_m);
    }
    if (at_m < lane().wall_from_m) {
      speed_mps = min(speed_mps, speed_before(lane().wall_from_m - at_m - 10, line_mps));
    }
  }
  if (world().state.safety_car_tick != 0 && told.heeds_safety_car) {
    speed_mps = min(speed_mps, safety_car_limit_mps(*world().endurance()));
  }
  const Vec3 seen_m = to_local(
      axes_of(car(seat).body.orientation),
      displacement(car(seat).body.position_m, place_on(section_at(track, aim_m), offset_m)));
  const float lack_mps = speed_mps - length(car(seat).body.velocity_mps);
  const float brake = told.speed_mps == 0 ? 1 : min(-lack_mps / 2, 0.7F);
  // A driver who does not heed a limit leaves it to the limiter.
  const bool is_held = speed_limit_mps(world(), car(seat)) && !told.heeds_safety_car;
  Input input = quantise_input(min(lack_mps / 2, 0.6F), is_held ? 0 : brake,
                               10 * seen_m.y / dot(seen_m, seen_m));
  input.pit = told.pit && phase(seat) != PitPhase::served ? *told.pit : PitRequest();
  return input.with(Button::reset, told.resets);
}

void Circuit::tick() {
  if (reloads) {
    const SavedHeat saved = heat.save();
    heat = unstarted_;
    must(heat.restore(saved));
  }
  for (std::uint32_t seat = 0; seat < orders.size(); ++seat) {
    frame.inputs[seat] = car(seat).is(CarFlag::present) ? drive(seat) : Input();
  }
  must(check_frame(world().scene, frame));
  heat.advance(frame);
  scorer.observe(world(), race(), frame, drivers_);
  const std::span<const Event> calls = marshal_.observe(world(), race(), frame);
  frame.events.assign(calls.begin(), calls.end());
}

void Circuit::run_for(double seconds) {
  for (int ticks = 0; ticks < seconds * ticks_per_second; ++ticks) {
    tick();
  }
}

void Circuit::run_until(const std::function<bool()>& holds) {
  while (!holds() && race().phase() != RacePhase::over) {
    tick();
  }
  REQUIRE(holds());
}

void Circuit::run_to_lap(std::uint32_t lap, std::uint32_t seat) {
  // The back straight, from where any order is in time.
  run_until([&] { return race().entry_in(seat)->distance_m > (2.0 * lap - 1) * half_lap_m; });
}

void Circuit::pass_lane(const PitRequest& request, std::uint32_t seat) {
  orders[seat].pit = request;
  run_until([&] { return phase(seat) != PitPhase::on_track; });
  run_until([&] { return !is_in_pits(world().track(), car(seat)); });
  orders[seat].pit.reset();
}

Standing Circuit::finish(std::uint32_t seat) {
  run_until([&] { return race().phase() == RacePhase::over; });
  return standing(seat);
}

void Circuit::order(EventKind kind, std::uint8_t seat) {
  if (kind == EventKind::join) {
    drivers_.push_back(drivers_[seat]);
  }
  frame.events.push_back({.kind = kind, .seat = seat});
  tick();
}

void Circuit::tamper(const std::function<void(WorldState&)>& change) {
  WorldState state = world().state;
  change(state);
  SavedHeat saved = heat.save();
  saved.world = save_snapshot(state);
  must(heat.restore(saved));
}

}  // namespace chicane::test
