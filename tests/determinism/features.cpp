#include "tests/determinism/features.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "shared/formats/replay/player.hpp"
#include "tests/determinism/endurance_features.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

constexpr float moving_mps = 5;
constexpr float standing_mps = 1e-3F;
constexpr float slipping = 0.03F;
constexpr Tick spell_ticks = ticks_per_second / 4;

/// What is remembered of a car. The counts are of ticks in a row.
struct CarHistory {
  CarState last;
  bool has_moved = false;
  Tick airborne_ticks = 0;
  Tick standing_ticks = 0;
  std::optional<Tick> hit_tick;
};

class Watcher {
 public:
  Watcher(const World& world, Sightings& sightings)
      : world_(&world), sightings_(&sightings), histories_(world.state.cars.size()) {}

  void observe(const Frame& frame) {
    watch_events(frame);
    for (std::size_t seat = 0; seat < histories_.size(); ++seat) {
      const CarState& car = world_->state.cars[seat];
      if (!car.is(CarFlag::present)) {
        histories_[seat] = {};
        continue;
      }
      for (std::size_t wheel = 0; wheel < 4; ++wheel) {
        if (car.wheels.load_n[wheel] > 0 && length(car.body.velocity_mps) > moving_mps) {
          watch_tyre(car, wheel);
          watch_ground(car, wheel);
        }
      }
      watch_controls(car, frame.inputs[seat], histories_[seat].last);
      watch_damage(car);
      watch_conditions(car, world_->state.conditions[seat]);
      watch_motion(car, histories_[seat]);
      histories_[seat].last = car;
    }
    watch_field();
  }

 private:
  void see(std::string_view feature, bool seen) { (*sightings_)[feature] += seen ? 1 : 0; }

  void watch_events(const Frame& frame) {
    for (const Event& event : frame.events) {
      const CarState& before = histories_[event.seat].last;
      const CarState& after = world_->state.cars[event.seat];
      const bool was_there = before.is(CarFlag::present);
      const bool is_there = after.is(CarFlag::present);
      see("a late join", !was_there && is_there && world_->state.tick > ticks_per_second);
      see("a leave", was_there && !is_there);
      see("a reset",
          event.kind == EventKind::reset && was_there && is_there &&
              abs(after.place.offset_m) < 0.1F &&
              length(displacement(before.body.position_m, after.body.position_m)) > 0.4F);
    }
  }

  void watch_tyre(const CarState& car, std::size_t wheel) {
    const CarModel& model = world_->model_of(car);
    const bool both_ways =
        abs(car.wheels.slip.x[wheel]) > slipping && abs(car.wheels.slip.y[wheel]) > slipping;
    const bool formula = model.spec().tyre_model == TyreModel::magic_formula;
    const bool ellipse = model.tyres().uses_ellipse[wheel] != 0;
    see("Magic Formula, combined slip", both_ways && formula && !ellipse);
    see("Magic Formula, ellipse", both_ways && formula && ellipse);
    see("budget tyre", both_ways && !formula);
    see("tyre heat",
        formula && car.wheels.temperature_c[wheel] > model.tyres().heat.start_c[wheel] + 1);
  }

  void watch_ground(const CarState& car, std::size_t wheel) {
    const Track& track = world_->track();
    const Vector3<Quad>& contact_m = world_->model_of(car).suspension().contact_m;
    const Vec3 arm_m = to_world(axes_of(car.body.orientation),
                                {contact_m.x[wheel], contact_m.y[wheel], contact_m.z[wheel]});
    const TrackPoint place =
        locate(track, car.place.segment, displaced(car.body.position_m, arm_m));
    const CrossSection section = section_at(track, place.station_m);
    const SectionSide& side = place.offset_m > 0 ? section.left : section.right;
    const float out_m = abs(place.offset_m);
    const TrackNode& node = track.spec().nodes[place.segment];
    see("a kerb", out_m > side.road_m && out_m < side.kerb_m);
    see("run-off", out_m > side.kerb_m);
    see("rough ground", out_m < side.road_m && node.roughness > 0);
    see("gravel", out_m < side.road_m && node.surface == Surface::gravel);
    see("ice", out_m < side.road_m && node.surface == Surface::ice);
    see("banking", abs(section.bank) > 0.1F);
  }

  void watch_controls(const CarState& car, Input input, const CarState& last) {
    const float forward_mps = dot(car.body.velocity_mps, axes_of(car.body.orientation).forward);
    see("a countdown", world_->state.tick < world_->scene.settings.start_tick &&
                           input.throttle == full_pedal && abs(forward_mps) < 0.1F);
    see("a wake", car.wake > 0.2F);
    see("boost", car.is(CarFlag::boosting) && car.boost_j < last.boost_j);
    see("DRS", car.is(CarFlag::drs_open) && forward_mps > moving_mps);
    see("ABS", car.is(CarFlag::abs_active));
    see("TCS", car.is(CarFlag::tcs_active));
    see("the handbrake", input.holds(Button::handbrake) && forward_mps > moving_mps &&
                             abs(car.wheels.spin_radps[3]) < 1);
    see("an automatic shift",
        !input.holds(Button::manual) && last.gear > 0 && car.gear > last.gear);
    see("a manual shift", input.holds(Button::manual) && last.gear > 0 && car.gear > last.gear);
    see("reversing", car.gear < 0 && forward_mps < -1);
  }

  void watch_damage(const CarState& car) {
    see("a barrier hit", car.is(CarFlag::hit_barrier));
    see("a body on the ground", car.is(CarFlag::hit_ground));
    see("damage that impairs", world_->impairs(car));
    see("a lost wheel", car.damage.has_lost_wheel());
  }

  void watch_conditions(const CarState& car, const CarCondition& condition) {
    see("ballast in a contact", condition.ballast_kg > 0 && car.is(CarFlag::hit_car));
    see("changed grip under a body on the ground",
        world_->scene.settings.grip != 1 && car.is(CarFlag::hit_ground));
  }

  void watch_motion(const CarState& car, CarHistory& history) {
    const float speed_mps = length(car.body.velocity_mps);
    const bool airborne = std::ranges::max(car.wheels.load_n) == 0;
    see("a jump and a landing",
        !airborne && history.airborne_ticks > spell_ticks && !history.hit_tick);
    history.airborne_ticks = airborne ? history.airborne_ticks + 1 : 0;
    history.has_moved = history.has_moved || speed_mps > moving_mps;
    history.standing_ticks = speed_mps < standing_mps ? history.standing_ticks + 1 : 0;
    see("standing still after a run", history.has_moved && history.standing_ticks > spell_ticks);
    if (car.is(CarFlag::hit_car)) {
      history.hit_tick = world_->state.tick;
    }
  }

  void watch_field() {
    const WorldState& state = world_->state;
    std::set<std::uint32_t> models_hit;
    int cars_hit = 0;
    for (const CarHistory& history : histories_) {
      if (history.hit_tick && state.tick - *history.hit_tick < spell_ticks) {
        ++cars_hit;
        models_hit.insert(history.last.model);
      }
    }
    see("a pile-up", cars_hit >= 4);
    see("mixed models in contact", models_hit.size() >= 3);
    for (const Debris& piece : std::span(state.debris).first(state.debris_count())) {
      see("flying debris", length(piece.velocity_mps) > 1);
      see("debris at rest", piece.moving == 0);
    }
  }

  const World* world_;
  Sightings* sightings_;
  std::vector<CarHistory> histories_;
};

}  // namespace

void watch_features(const Replay& replay, Sightings& sightings) {
  Player player(replay);
  Watcher watcher(player.world(), sightings);
  while (!player.at_end()) {
    const WorldState before = player.world().state;
    must(player.step());
    watcher.observe(player.frame());
    if (player.world().endurance() != nullptr) {
      watch_endurance(before, player.frame(), player.heat(), sightings);
    }
  }
  sightings["an episode"] += replay.header.episode ? 1 : 0;
  sightings["a ghost"] += replay.header.ghost ? 1 : 0;
}

}  // namespace chicane::test
