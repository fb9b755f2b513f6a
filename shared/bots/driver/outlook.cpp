#include "shared/bots/driver/outlook.hpp"

#include <algorithm>
#include <cmath>

#include "shared/bots/driver/pit_route.hpp"
#include "shared/physics/endurance/tyre_wear.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/endurance/weather.hpp"

namespace chicane {
namespace {

/// A plan reaches no further than this, which bounds its cost.
constexpr std::size_t most_legs = 100;
constexpr float endless = 1e9F;

/// The share of the loose water that each car of the field takes off the line in a lap.
constexpr float swept_per_car = 0.012F;

/// A safety car or a spin may make laps this much longer, and so cost a chance to stop.
constexpr float setback = 1.4F;

/// The water on the racing line and beside it, as the forecast will change it.
class WaterForecast {
 public:
  explicit WaterForecast(const Situation& now)
      : forecast_(&now.world.endurance()->forecast),
        seconds_(forecast_seconds(now.world)),
        line_(now.form.wetness),
        verge_(verge_wetness(now.world)) {
    const auto cars = std::ranges::count_if(
        now.world.state.cars, [](const CarState& car) { return car.is(CarFlag::present); });
    swept_per_lap_ = min(swept_per_car * static_cast<float>(cars), 1);
  }

  float wetness() const { return line_wetness(line_, verge_); }

  /// Goes on by some laps that take this long, and gives their mean wetness.
  float drive(float laps, float time_s) {
    constexpr int steps = 4;
    float sum = 0;
    for (int step = 0; step < steps && forecast_->count > 0; ++step) {
      const float rain = rain_at(*forecast_, seconds_ + time_s / steps / 2);
      const float loose = max(line_ - steady_wetness(rain), 0);
      line_ = wetness_after(line_ - loose * swept_per_lap_ * laps / steps, rain, time_s / steps);
      verge_ = wetness_after(verge_, rain, time_s / steps);
      seconds_ += time_s / steps;
      sum += wetness();
    }
    return sum / steps;
  }

 private:
  const Forecast* forecast_;
  float seconds_;
  float line_;
  float verge_;
  float swept_per_lap_ = 0;
};

/// A car finishes at the line, once it has driven either the laps or the time.
struct Finish {
  float laps = endless;
  float time_s = endless;
  /// Until then, it is sure to be racing.
  float sure_laps = endless;
  float sure_s = endless;
};

float laps_to_line(const Situation& now) {
  return 1 - now.car.place.station_m / now.world.track().length_m();
}

Finish foresee_finish(const Situation& now, const Race& race, const Standing& entry, float lap_s) {
  const float to_line = laps_to_line(now);
  if (race.phase() == RacePhase::chequered_flag) {
    return {.laps = to_line, .sure_laps = to_line};
  }
  Finish finish;
  const bool is_race = race.settings().kind == SessionKind::race;
  if (const std::optional<Microseconds> left_us = race.time_left(now.world.state.tick)) {
    finish.sure_s = static_cast<float>(to_seconds(*left_us));
    // The flag waits for the leader, for up to a lap.
    finish.time_s = finish.sure_s + (is_race ? lap_s : 0);
  }
  if (race.settings().laps > 0) {
    const auto laps_left = [&](const Standing& of) {
      return static_cast<float>(race.settings().laps -
                                of.distance_m / now.world.track().length_m());
    };
    // An entry's distance is up to a second old.
    finish.laps = laps_left(entry) - centred_fraction(laps_left(entry) - to_line);
    const Standing& leader = *std::ranges::max_element(race.entries(), {}, &Standing::distance_m);
    finish.sure_laps = min(laps_left(leader), finish.laps) / setback;
  }
  return finish;
}

}  // namespace

float to_box_m(const World& world, const CarState& car) {
  const Track& track = world.track();
  const auto seat = static_cast<std::uint32_t>(world.seat_of(car));
  const float box_m = track.pit_lane() ? track.pit_lane()->box_station_m(seat) : 0;
  return metres_ahead(track, car.place.station_m, box_m);
}

Outlook look_ahead(const Situation& now, const Race* race, float lap_s) {
  const World& world = now.world;
  const Endurance& endurance = *world.endurance();
  const auto seat = static_cast<std::uint32_t>(world.seat_of(now.car));
  const Standing* entry = race != nullptr ? race->entry_in(seat) : nullptr;
  const bool is_racing = entry != nullptr && entry->status == RaceStatus::racing;
  Finish finish = is_racing ? foresee_finish(now, *race, *entry, lap_s) : Finish();

  Outlook outlook{.is_on_grid = world.state.tick < world.scene.settings.start_tick};
  WaterForecast water(now);
  float laps = 0;
  float time_s = 0;
  const auto drive = [&](float leg_laps) {
    const Compound compound = usual_compound(endurance, water.wetness());
    const float leg_s =
        leg_laps * lap_s * slowness(grip_of(endurance, compound, 0, water.wetness()));
    if (time_s + leg_s > finish.time_s) {
      const float flag_laps = laps + leg_laps * max(finish.time_s - time_s, 0) / leg_s;
      finish.laps = min(finish.laps, laps_to_line(now) + std::ceil(flag_laps - laps_to_line(now)));
      finish.time_s = endless;
    }
    const RaceLeg leg{min(leg_laps, finish.laps - laps),
                      min(water.drive(leg_laps, leg_s) * now.talent.leanings.wetness, 1)};
    laps += leg_laps;
    time_s += leg_s;
    return leg;
  };

  const float to_box = to_box_m(world, now.car) / world.track().length_m();
  if (outlook.is_on_grid) {
    // The first chance to stop is the first box whose call is still to come.
    const bool is_call_ahead =
        world.track().pit_lane() &&
        metres_ahead(world.track(), now.car.place.station_m, pit_stations(world.track()).call_m) <
            to_box * world.track().length_m();
    outlook.legs.push_back(drive(is_call_ahead ? to_box : to_box + 1));
  } else {
    drive(to_box);
  }
  while (laps < finish.laps && outlook.legs.size() < most_legs) {
    if (laps < finish.sure_laps && time_s * setback < finish.sure_s) {
      outlook.sure_legs = static_cast<std::uint32_t>(outlook.legs.size()) + 1;
    }
    outlook.legs.push_back(drive(1));
  }
  outlook.goes_on = laps < finish.laps;
  if (is_racing && world.track().pit_lane()) {
    // Of a longer session, these legs take their share of the stops.
    const float share = max(laps / finish.sure_laps, time_s * setback / finish.sure_s);
    outlook.stops_owed =
        outlook.goes_on
            ? static_cast<std::uint32_t>(static_cast<float>(entry->stops_owed) * min(share, 1))
            : entry->stops_owed;
  }
  return outlook;
}

}  // namespace chicane
