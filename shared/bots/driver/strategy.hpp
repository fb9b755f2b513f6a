// The quickest way through the rest of a session: when to stop, and for which tyres and how much
// fuel. It is found by dynamic programming over the laps.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/physics/world/endurance.hpp"

namespace chicane {

/// From one chance to stop to the next, or to the finish.
struct RaceLeg {
  float laps = 1;
  float wetness = 0;
};

/// What lies ahead, from the next chance to stop.
struct Outlook {
  std::vector<RaceLeg> legs;
  bool is_on_grid = false;
  bool goes_on = false;  // The session is longer than the legs.
  /// So many stops must be made, before so many of the legs. The flag may cut the others off.
  std::uint32_t stops_owed = 0;
  std::uint32_t sure_legs = 0;
};

/// What laps and stops cost one car.
struct Costs {
  float lap_s = 0;         // On new mediums and a dry road, with no fuel.
  float lap_s_per_kg = 0;  // Of fuel.
  float lap_fuel_kg = 0;
  float lap_wear = 0;  // Of a medium, on a dry road.
  float tank_kg = 0;
  float stop_s = 0;       // The lane and a change of tyres.
  float next_stop_s = 0;  // The same at the next chance.
  Compound favourite = Compound::none;
  float fondness = 0;    // The share of a lap that the favourite gains, beyond its grip.
  bool can_stop = true;  // After the next chance.
};

/// A car as it comes to its next chance to stop.
struct Arrival {
  Compound compound = Compound::none;
  float wear = 0;
  float fuel_kg = 0;
  float damage_s = 0;  // That it loses in each lap, until it stops.
};

struct Strategy {
  bool stops_next = false;
  // For a stop at the next chance, whether that is the best or not.
  Compound compound = Compound::none;
  float fuel_kg = 0;
};

/// How many times as long a lap takes with this share of the grip.
float slowness(float grip);

/// The outlook has at least one leg.
Strategy choose_strategy(const Endurance& endurance, const Outlook& outlook, const Costs& costs,
                         Arrival arrival);

}  // namespace chicane
