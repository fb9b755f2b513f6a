// The logbook's stops, stints, safety-car periods and weather.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "shared/physics/endurance/weather.hpp"
#include "shared/race/logbook.hpp"

namespace chicane {
namespace {

Weather weather_in(float rain) {
  constexpr float light_below = 0.3F;
  constexpr float heavy_from = 0.7F;
  if (rain < light_below) {
    return rain > 0 ? Weather::light_rain : Weather::dry;
  }
  return rain < heavy_from ? Weather::rain : Weather::heavy_rain;
}

std::uint32_t leaders_lap(const Race& race) {
  std::uint32_t lap = 1;
  for (const Standing& entry : race.entries()) {
    lap = std::max(lap, entry.laps + (entry.status == RaceStatus::racing ? 1 : 0));
  }
  return lap;
}

/// A lap belongs to the stint that has more of it.
std::uint32_t next_whole_lap(const Track& track, const Standing& entry) {
  const auto nearest_line =
      static_cast<std::uint32_t>(std::lround(std::max(entry.distance_m, 0.0) / track.length_m()));
  return std::max(nearest_line, entry.laps) + 1;
}

/// The entry's latest stint that had begun by that lap, or null.
LoggedStint* stint_of(SessionLog& log, std::uint32_t entry, std::uint32_t lap) {
  const auto latest_first = std::views::reverse(log.stints);
  const auto found = std::ranges::find_if(latest_first, [&](const LoggedStint& stint) {
    return stint.entry == entry && stint.first_lap <= lap;
  });
  return found == latest_first.end() ? nullptr : &*found;
}

}  // namespace

void Logbook::note_endurance(const World& world, const Race& race, const Frame& frame) {
  note_safety_car(race, frame);
  if (race.phase() == RacePhase::countdown) {
    return;
  }
  if (world.endurance()->has_rain() &&
      (log_.weather.empty() || world.state.tick % ticks_per_second == 0)) {
    note_weather(world, race);
  }
  for (std::uint32_t seat = 0; seat < seen_.size(); ++seat) {
    LastSeen& seen = seen_[seat];
    if (seen.entry && !seen.has_stint) {
      seen.has_stint = true;
      begin_stint(world, race.entries()[*seen.entry], 1);
    }
    if (seen.entry && (seen.pass || world.state.conditions[seat].pit_phase != PitPhase::on_track)) {
      note_pass(world, race, seat);
    }
  }
  for (const auto& [entry, lap] : race.ended_laps()) {
    if (LoggedStint* stint = stint_of(log_, entry, lap.number)) {
      ++stint->laps;
    }
  }
  for (const Event& event : frame.events) {
    const std::optional<std::uint32_t>& entry = seen_[event.seat].entry;
    if (LoggedStint* stint = event.kind == EventKind::ballast && entry
                                 ? stint_of(log_, *entry, race.entries()[*entry].laps + 1)
                                 : nullptr) {
      stint->ballast_kg = world.state.conditions[event.seat].ballast_kg;
    }
  }
}

void Logbook::begin_stint(const World& world, const Standing& entry, std::uint32_t first_lap) {
  const CarCondition& condition = world.state.conditions[entry.seat];
  add(log_.stints, {.entry = entry.entry,
                    .first_lap = first_lap,
                    .start_us = now_us_,
                    .compound = condition.compound,
                    .fuel_kg = condition.fuel_kg,
                    .ballast_kg = condition.ballast_kg});
}

void Logbook::note_pass(const World& world, const Race& race, std::uint32_t seat) {
  std::optional<PitPass>& pass = seen_[seat].pass;
  const Standing& entry = race.entries()[*seen_[seat].entry];
  const CarCondition& condition = world.state.conditions[seat];
  if (!pass) {
    pass = PitPass{.stop = {.at = occasion(race, entry.entry)},
                   .stops = entry.stops,
                   .drive_throughs = entry.drive_throughs_served};
  }
  LoggedStop& stop = pass->stop;
  stop.lane_us = now_us_ - stop.at.time_us;
  if (condition.pit_phase == PitPhase::in_box) {
    pass->box_ticks += 1;
    pass->fuel_kg = condition.fuel_kg;
  }
  // A rescue is logged even if it does not count as a stop.
  const bool is_rescued = condition.pit_phase == PitPhase::served && pass->box_ticks > 0 &&
                          entry.status == RaceStatus::racing;
  if (entry.stops > pass->stops || is_rescued) {
    const PitRequest work = unpack_pit_request(condition.service);
    stop.standing_us = time_at(std::exchange(pass->box_ticks, 0));
    stop.fuel_kg = max(condition.fuel_kg - pass->fuel_kg, 0);
    stop.tyres = work.tyres;
    stop.repaired = work.repair;
    pass->stops = entry.stops;
    pass->row = add(log_.stops, stop) ? std::optional(log_.stops.size() - 1) : std::nullopt;
    begin_stint(world, entry, next_whole_lap(world.track(), entry));
  } else if (entry.drive_throughs_served > pass->drive_throughs) {
    stop.kind = StopKind::drive_through;
    add(log_.stops, stop);
  } else if (pass->row && entry.status == RaceStatus::racing) {
    log_.stops[*pass->row].lane_us = stop.lane_us;
  }
  if (condition.pit_phase == PitPhase::on_track) {
    pass.reset();
  }
}

void Logbook::note_safety_car(const Race& race, const Frame& frame) {
  if (safety_car_) {
    LoggedSafetyCar& period = log_.safety_cars[*safety_car_];
    period.duration_us = now_us_ - period.time_us;
  }
  for (const Event& event : frame.events) {
    const bool by_marshal = event.kind == EventKind::safety_car_for_seat;
    if (event.kind == EventKind::safety_car_in) {
      safety_car_.reset();
    } else if (!safety_car_ && (by_marshal || event.kind == EventKind::safety_car_out) &&
               add(log_.safety_cars, {.entry = by_marshal ? seen_[event.seat].entry : std::nullopt,
                                      .lap = leaders_lap(race),
                                      .time_us = now_us_})) {
      safety_car_ = log_.safety_cars.size() - 1;
    }
  }
}

void Logbook::note_weather(const World& world, const Race& race) {
  const float rain = rain_now(world);
  if (log_.weather.empty() || log_.weather.back().weather != weather_in(rain)) {
    add(log_.weather, {leaders_lap(race), now_us_, weather_in(rain), rain});
  }
}

}  // namespace chicane
