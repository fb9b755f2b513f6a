#include "shared/race/marshal.hpp"

#include <algorithm>

#include "shared/base/assert.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/world/spawn.hpp"

namespace chicane {
namespace {

/// A driver who comes round a corner needs this long to miss a car that has appeared.
constexpr float warning_s = 3;
/// Covers the half metre by which a reset sets a car back.
constexpr float spare_room_m = 0.75F;
constexpr float standing_below_mps = 0.5F;

bool is_in_lane(const World& world, const CarState& car) {
  return world.condition_of(car).pit_phase != PitPhase::on_track;
}

/// Whether a car can appear here. `own` is the car that would, if it is in the world already.
bool is_clear(const World& world, const Placement& spot, const CarState* own) {
  const Track& track = world.track();
  const CrossSection section = section_at(track, spot.station_m);
  const Position spot_m = place_on(section, spot.offset_m);
  const float station_m = locate(track, section.segment, spot_m).station_m;
  float radius_m = 0;
  for (const auto& model : world.scene.models) {
    radius_m = max(radius_m, model->hull().radius_m);
  }
  return std::ranges::none_of(world.state.cars, [&](const CarState& car) {
    if (&car == own || !car.is(CarFlag::present) || is_in_lane(world, car)) {
      return false;
    }
    const float room_m = radius_m + world.model_of(car).hull().radius_m + spare_room_m;
    const float gap_m = station_gap_m(track, car.place.station_m, station_m);
    const float towards_mps =
        dot(plan(car.body.velocity_mps), track.segment(car.place.segment).forward) *
        flip_sign(1, gap_m);
    // The stations keep out a road that crosses this one.
    const bool is_there =
        abs(gap_m) < 4 * room_m && length(plan(displacement(spot_m, car.body.position_m))) < room_m;
    const bool is_coming =
        towards_mps > standing_below_mps && abs(gap_m) < room_m + towards_mps * warning_s;
    return is_there || is_coming;
  });
}

bool is_slower(const CarState& car, float speed_mps) {
  return dot(car.body.velocity_mps, car.body.velocity_mps) < square(speed_mps);
}

bool is_wreck(const CarState& car) {
  constexpr float on_its_side = 0.5F;
  return car.damage.has_lost_wheel() || axes_of(car.body.orientation).up.z < on_its_side;
}

bool is_in_box(const World& world, const CarState& car) {
  return world.condition_of(car).pit_phase == PitPhase::in_box;
}

bool is_dry(const World& world, const CarState& car) {
  return world.condition_of(car).out_of_fuel != 0;
}

bool has_safety_car(const World& world, const Race& race) {
  return world.endurance() != nullptr && world.endurance()->flags &&
         race.settings().kind == SessionKind::race;
}

}  // namespace

Marshal::Marshal(const Scene& scene) : watches_(scene.settings.seats), safety_car_(scene) {
  events_.reserve(watches_.size() + 1);
}

std::span<const Event> Marshal::observe(const World& world, const Race& race, const Frame& frame) {
  CHICANE_ASSERT(world.state.cars.size() == watches_.size() && world.state.tick > 0);
  events_.clear();
  if (race.phase() == RacePhase::countdown || race.phase() == RacePhase::over) {
    return events_;
  }
  const FloatEnvironment environment;
  const Tick frame_tick = world.state.tick - 1;
  for (const Event& event : frame.events) {
    if (event.kind == EventKind::join) {
      watches_[event.seat] = {};
    } else if (event.kind == EventKind::reset) {
      watches_[event.seat] = {.next_reset_tick = frame_tick + reset_interval_ticks};
    }
  }
  bool has_reset = false;  // One a frame, so that two cars never land on one spot.
  for (std::uint32_t seat = 0; seat < watches_.size(); ++seat) {
    const CarState& car = world.state.cars[seat];
    if (!car.is(CarFlag::present)) {
      continue;
    }
    SeatWatch& watch = watches_[seat];
    const bool asks = watch.is_asked(frame.inputs[seat], frame_tick);
    watch.wants_reset = (watch.wants_reset || asks) && is_slower(car, reset_below_mps);
    watch.standing_ticks = is_slower(car, standing_below_mps) ? watch.standing_ticks + 1 : 0;
    if (watch.standing_ticks > 0 && is_in_box(world, car)) {
      watch = {.next_reset_tick = watch.next_reset_tick};
    } else if (removes(world, race, seat)) {
      events_.push_back({.kind = EventKind::leave, .seat = static_cast<std::uint8_t>(seat)});
    } else if (!has_reset && grants_reset(world, seat)) {
      events_.push_back({.kind = EventKind::reset, .seat = static_cast<std::uint8_t>(seat)});
      has_reset = true;
    }
  }
  if (const std::optional<Event> call =
          has_safety_car(world, race) ? safety_car_.observe(world, race) : std::nullopt) {
    events_.push_back(*call);
  }
  return events_;
}

void Marshal::reset_at_once(const World& world, Frame& frame) {
  frame.events.clear();
  for (std::size_t seat = 0; seat < watches_.size(); ++seat) {
    if (watches_[seat].is_asked(frame.inputs[seat], world.state.tick) &&
        is_slower(world.state.cars[seat], reset_below_mps) &&
        !is_in_box(world, world.state.cars[seat])) {
      frame.events.push_back({.kind = EventKind::reset, .seat = static_cast<std::uint8_t>(seat)});
      watches_[seat].next_reset_tick = world.state.tick + reset_interval_ticks;
    }
  }
}

void Marshal::restart() {
  std::ranges::fill(watches_, SeatWatch{});
  safety_car_.restart();
}

bool Marshal::grants_reset(const World& world, std::uint32_t seat) const {
  const CarState& car = world.state.cars[seat];
  // A reset does not refuel a car, and would only put off its removal.
  if (!watches_[seat].wants_reset || is_dry(world, car) || is_in_box(world, car)) {
    return false;
  }
  // A car in the pit lane stays there, where it can hit nobody.
  return is_in_lane(world, car) || is_clear(world, {.station_m = car.place.station_m}, &car);
}

bool Marshal::removes(const World& world, const Race& race, std::uint32_t seat) const {
  const CarState& car = world.state.cars[seat];
  const Tick standing_ticks = watches_[seat].standing_ticks;
  if (standing_ticks >= dry_removal_ticks && is_dry(world, car)) {
    return true;
  }
  if (standing_ticks < finisher_removal_ticks || car.is(CarFlag::off_track)) {
    return false;
  }
  return race.status_of(seat) == RaceStatus::finished ||
         (standing_ticks >= wreck_removal_ticks && is_wreck(car));
}

std::optional<std::uint8_t> clear_grid_slot(const World& world) {
  const FloatEnvironment environment;
  for (std::uint32_t slot = 0; slot < world.scene.settings.seats; ++slot) {
    if (is_clear(world, grid_placement(world.track(), slot), nullptr)) {
      return static_cast<std::uint8_t>(slot);
    }
  }
  return std::nullopt;
}

}  // namespace chicane
