#include "shared/bots/driver/outlook.hpp"

#include <algorithm>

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

/// How much of a session is left for one car.
struct Remainder {
  float laps = endless;
  float clock_s = endless;
  float laps_after_clock = 0;  // That may pass before the flag is out.
  float sure_laps = endless;   // That it will drive, whatever the leader does.
};

float laps_to_line(const Situation& now) {
  return 1 - now.car.place.station_m / now.world.track().length_m();
}

/// The laps to the first crossing of the line that is at least so far away.
float laps_to_line_after(const Situation& now, float laps) {
  return laps_to_line(now) + static_cast<float>(static_cast<int>(laps - laps_to_line(now) + 1));
}

Remainder remainder_of(const Situation& now, const Race& race, const Standing& entry) {
  if (race.phase() == RacePhase::chequered_flag) {
    return {.laps = laps_to_line(now)};
  }
  Remainder left;
  if (const std::optional<Microseconds> left_us = race.time_left(now.world.state.tick)) {
    left.clock_s = static_cast<float>(to_seconds(*left_us));
    left.laps_after_clock = race.settings().kind == SessionKind::race ? 1 : 0;
  }
  if (race.settings().laps > 0) {
    const auto laps_left = [&](const Standing& of) {
      return static_cast<float>(race.settings().laps -
                                of.distance_m / now.world.track().length_m());
    };
    // An entry's distance is up to a second old.
    left.laps = laps_to_line_after(now, laps_left(entry) - 0.5F);
    const Standing& leader = *std::ranges::max_element(race.entries(), {}, &Standing::distance_m);
    left.sure_laps = laps_left(leader) / setback;
  }
  return left;
}

/// Follows a car through what is left of its session.
class Foresight {
 public:
  Foresight(const Situation& now, Remainder left, float lap_s)
      : now_(now), left_(left), lap_s_(lap_s), water_(now) {}

  RaceLeg drive(float laps) {
    const Endurance& endurance = *now_.world.endurance();
    const float wetness = water_.wetness();
    const float grip = grip_of(endurance, usual_compound(endurance, wetness), 0, wetness);
    const float time_s = laps * lap_s_ * slowness(grip);
    if (time_s_ <= left_.clock_s && time_s_ + time_s > left_.clock_s) {
      const float clock_laps = laps_ + laps * (left_.clock_s - time_s_) / time_s;
      left_.laps = min(left_.laps, laps_to_line_after(now_, clock_laps + left_.laps_after_clock));
    }
    const RaceLeg leg{min(laps, left_.laps - laps_),
                      min(water_.drive(laps, time_s) * now_.talent.leanings.wetness, 1)};
    laps_ += laps;
    time_s_ += time_s;
    return leg;
  }

  bool has_finished() const { return laps_ >= left_.laps; }

  /// How much is behind it of the part that it is sure to drive. That part ends at 1.
  float sure_share() const {
    return max(laps_ / max(left_.sure_laps, 1e-3F), time_s_ * setback / max(left_.clock_s, 1e-3F));
  }

 private:
  const Situation& now_;
  Remainder left_;
  float lap_s_;
  WaterForecast water_;
  float laps_ = 0;
  float time_s_ = 0;
};

/// From the grid, the first chance to stop is the first box whose call is still to come.
float laps_to_first_stop(const Situation& now) {
  const Track& track = now.world.track();
  const float box_m = metres_to_box(now.world, now.car);
  const bool is_call_ahead = track.pit_lane() && metres_ahead(track, now.car.place.station_m,
                                                              pit_stations(track).call_m) < box_m;
  return box_m / track.length_m() + (is_call_ahead ? 0.0F : 1.0F);
}

}  // namespace

float metres_to_box(const World& world, const CarState& car) {
  const Track& track = world.track();
  const auto seat = static_cast<std::uint32_t>(world.seat_of(car));
  const float box_m = track.pit_lane() ? track.pit_lane()->box_station_m(seat) : 0;
  return metres_ahead(track, car.place.station_m, box_m);
}

Outlook look_ahead(const Situation& now, const Race* race, float lap_s) {
  const World& world = now.world;
  const auto seat = static_cast<std::uint32_t>(world.seat_of(now.car));
  const Standing* entry = race != nullptr ? race->entry_in(seat) : nullptr;
  const bool is_racing = entry != nullptr && entry->status == RaceStatus::racing;
  Foresight car(now, is_racing ? remainder_of(now, *race, *entry) : Remainder(), lap_s);

  Outlook outlook{.is_on_grid = world.state.tick < world.scene.settings.start_tick};
  if (outlook.is_on_grid) {
    outlook.legs.push_back(car.drive(laps_to_first_stop(now)));
  } else {
    car.drive(metres_to_box(world, now.car) / world.track().length_m());
  }
  while (!car.has_finished() && outlook.legs.size() < most_legs) {
    if (car.sure_share() < 1) {
      outlook.sure_legs = static_cast<std::uint32_t>(outlook.legs.size()) + 1;
    }
    outlook.legs.push_back(car.drive(1));
  }
  outlook.goes_on = !car.has_finished();
  if (is_racing && world.track().pit_lane()) {
    // Of a longer session, these legs take their share of the stops.
    const float share = outlook.goes_on ? min(car.sure_share(), 1) : 1;
    outlook.stops_owed = static_cast<std::uint32_t>(static_cast<float>(entry->stops_owed) * share);
  }
  return outlook;
}

}  // namespace chicane
