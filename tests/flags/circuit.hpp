// A session of real cars on a stadium with a pit lane. Its drivers do just as a test tells them.
#pragma once

#include <functional>

#include "shared/formats/results/results.hpp"
#include "shared/race/endurance_options.hpp"
#include "shared/race/heat.hpp"
#include "shared/race/marshal.hpp"

namespace chicane::test {

struct Orders {
  float speed_mps = 35;  // On the straights. At 0 it stops wherever it is.
  float offset_m = 0;
  /// It takes the pit lane on every lap, and holds this request until it is served.
  std::optional<PitRequest> pit;
  float over_pit_limit_kph = 0;  // At the lane's first line.
  bool heeds_safety_car = true;
  bool resets = false;
};

struct CircuitSetup {
  EnduranceOptions options{.pit_lane = true, .flags = true};
  RaceSettings race{.laps = 8};
  std::uint32_t cars = 1;
};

class Circuit {
 public:
  explicit Circuit(const CircuitSetup& setup = {});

  const World& world() const { return heat.world(); }
  const Race& race() const { return heat.race(); }
  const PitLane& lane() const { return *world().track().pit_lane(); }
  const CarState& car(std::uint32_t seat = 0) const { return world().state.cars[seat]; }
  PitPhase phase(std::uint32_t seat = 0) const { return world().state.conditions[seat].pit_phase; }
  Standing standing(std::uint32_t seat = 0) const;
  Results results() const;
  /// The causes of all penalties so far.
  std::vector<PenaltyCause> causes() const;

  void tick();
  void run_for(double seconds);
  /// Fails the test if the session ends first.
  void run_until(const std::function<bool()>& holds);
  void run_to_lap(std::uint32_t lap, std::uint32_t seat = 0);
  /// From the road, through the lane, and on to the road again.
  void pass_lane(const PitRequest& request = {}, std::uint32_t seat = 0);
  Standing finish(std::uint32_t seat = 0);
  /// Ticks once, with this event.
  void order(EventKind kind, std::uint8_t seat = 0);
  /// Changes what no input can, through a snapshot.
  void tamper(const std::function<void(WorldState&)>& change);

  Heat heat;
  std::vector<Orders> orders;
  Frame frame;
  Scorer scorer;
  /// Before each tick, the rules are saved, and loaded into a heat that has seen nothing.
  bool reloads = false;

 private:
  Input drive(std::uint32_t seat) const;

  Heat unstarted_;
  Marshal marshal_;
  std::vector<Identity> drivers_;
};

}  // namespace chicane::test
