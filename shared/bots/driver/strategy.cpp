#include "shared/bots/driver/strategy.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "shared/physics/endurance/pit_service.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"

namespace chicane {
namespace {

/// Half of the grip makes a lap this much longer.
constexpr float half_grip_loss = 0.38F;

/// A stint ends with this many laps of fuel left. The crew puts in a share more than that, and
/// after the last stop a lap more, for the way back to the pits.
constexpr float reserve_laps = 0.25F;
constexpr float fuel_margin = 1.04F;
constexpr float cool_down_laps = 1;

/// Longer than any race, and short enough to add up.
constexpr float never_s = 1e7F;

struct Choice {
  float time_s = never_s;
  Compound compound = Compound::none;
  float laps = 0;
  float fuel_kg = 0;
};

class Search {
 public:
  Search(const Endurance& endurance, const Outlook& outlook, const Costs& costs)
      : endurance_(endurance),
        outlook_(outlook),
        costs_(costs),
        legs_(outlook.legs.size()),
        owed_(std::min<std::size_t>(outlook.stops_owed, legs_ - first_stop())),
        sure_legs_(std::max<std::size_t>(outlook.sure_legs, first_stop() + owed_)),
        from_stop_((legs_ + 1) * (owed_ + 1)) {
    from_stop(legs_, 0).time_s = 0;
    for (std::size_t leg = legs_; leg-- > 0;) {
      if (leg == 0 || costs.can_stop) {
        settle(leg);
      }
    }
  }

  /// With a stop at the next chance.
  const Choice& stopping() { return from_stop(0, owed_); }

  /// For a car that comes in with this much fuel. The crew takes none out.
  float stopping_s(std::size_t leg, float fuel_kg) {
    const Choice& stop = from_stop(leg, owed_);
    return stop.time_s + max(fuel_kg - stop.fuel_kg, 0) * stop.laps * costs_.lap_s_per_kg;
  }

  float staying_out_s(const Arrival& arrival) {
    float best_s = never_s;
    drive_stint(0, arrival, [&](std::size_t end, float laps, float time_s) {
      const float burnt_kg = laps * costs_.lap_fuel_kg;
      const float lap_s = arrival.damage_s + (arrival.fuel_kg - burnt_kg / 2) * costs_.lap_s_per_kg;
      best_s = min(best_s, time_s + laps * lap_s + stopping_s(end, arrival.fuel_kg - burnt_kg));
    });
    return best_s;
  }

 private:
  /// The first leg that a stop can come before. The grid is a chance to choose, but no stop.
  std::size_t first_stop() const { return outlook_.is_on_grid ? 1 : 0; }

  /// The best way on for a car that stops before a leg, and owes so many stops as it comes in.
  Choice& from_stop(std::size_t leg, std::size_t owed) {
    return from_stop_[leg * (owed_ + 1) + owed];
  }

  /// Tells `visit` of each leg before which the stint could end, with its laps and its time.
  template <class Visit>
  void drive_stint(std::size_t first, Arrival car, Visit visit) const {
    const float fondness = car.compound == costs_.favourite ? costs_.fondness : 0;
    float laps = 0;
    float time_s = 0;
    for (std::size_t index = first; index < legs_; ++index) {
      const RaceLeg& leg = outlook_.legs[index];
      laps += leg.laps;
      if ((laps + reserve_laps) * costs_.lap_fuel_kg > car.fuel_kg) {
        return;
      }
      const float worn =
          leg.laps * costs_.lap_wear * wear_pace(endurance_, car.compound, leg.wetness);
      const float grip =
          grip_of(endurance_, car.compound, min(car.wear + worn / 2, 1), leg.wetness);
      car.wear += worn;
      time_s += leg.laps * costs_.lap_s * (slowness(grip) - fondness);
      visit(index + 1, laps, time_s);
    }
  }

  void settle(std::size_t leg) {
    constexpr std::array compounds{Compound::none, Compound::soft, Compound::medium, Compound::hard,
                                   Compound::wet};
    const std::span choices = endurance_.has_compounds() ? std::span(compounds).subspan(1)
                                                         : std::span(compounds).first(1);
    for (const Compound compound : choices) {
      // A tank that is too small for one leg is still the best that there is.
      const float fuel_kg = max(costs_.can_stop ? costs_.tank_kg : never_s,
                                (outlook_.legs[leg].laps + reserve_laps) * costs_.lap_fuel_kg);
      drive_stint(leg, {.compound = compound, .fuel_kg = fuel_kg},
                  [&](std::size_t end, float laps, float time_s) {
                    offer(leg, end, with_stop(leg, end, {time_s, compound, laps}));
                  });
    }
  }

  /// Adds the stop before a stint, and its fuel.
  Choice with_stop(std::size_t leg, std::size_t end, Choice stint) const {
    const float laps = stint.laps;
    const bool is_last = end == legs_;
    const float carried_laps = laps * fuel_margin + reserve_laps + (is_last ? cool_down_laps : 0);
    const float burnt_kg = laps * costs_.lap_fuel_kg;
    const float stop_s = leg == 0 ? costs_.next_stop_s : costs_.stop_s;
    stint.fuel_kg = min(carried_laps * costs_.lap_fuel_kg, costs_.tank_kg);
    stint.time_s += (leg < first_stop() ? 0 : stop_s + burnt_kg / fuel_flow_kgps) +
                    laps * (stint.fuel_kg - burnt_kg / 2) * costs_.lap_s_per_kg;
    if (is_last && outlook_.goes_on) {
      stint.fuel_kg = costs_.tank_kg;
    }
    return stint;
  }

  void offer(std::size_t leg, std::size_t end, const Choice& stint) {
    const bool counts = leg >= first_stop() && leg < sure_legs_;
    for (std::size_t owed = 0; owed <= owed_; ++owed) {
      const float time_s =
          stint.time_s + from_stop(end, counts && owed > 0 ? owed - 1 : owed).time_s;
      if (Choice& best = from_stop(leg, owed); time_s < best.time_s) {
        best = stint;
        best.time_s = time_s;
      }
    }
  }

  const Endurance& endurance_;
  const Outlook& outlook_;
  const Costs& costs_;
  std::size_t legs_;
  std::size_t owed_;
  std::size_t sure_legs_;
  std::vector<Choice> from_stop_;
};

}  // namespace

float slowness(float grip) {
  return 1 + half_grip_loss * (1 / grip - 1);
}

Strategy choose_strategy(const Endurance& endurance, const Outlook& outlook, const Costs& costs,
                         Arrival arrival) {
  Search search(endurance, outlook, costs);
  // Fuel that the car will never burn weighs the same whatever it does.
  float laps = reserve_laps + cool_down_laps;
  for (const RaceLeg& leg : outlook.legs) {
    laps += leg.laps;
  }
  arrival.fuel_kg = min(arrival.fuel_kg, laps * costs.lap_fuel_kg);
  return {.stops_next = search.stopping_s(0, arrival.fuel_kg) < search.staying_out_s(arrival),
          .compound = search.stopping().compound,
          .fuel_kg = search.stopping().fuel_kg};
}

}  // namespace chicane
