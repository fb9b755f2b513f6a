#include "shared/race/logbook.hpp"

#include "shared/physics/math/float_environment.hpp"
#include "shared/race/touch.hpp"

namespace chicane {
namespace {

/// A tenth of a second is fine enough for a spell of going the wrong way.
constexpr Tick wrong_way_look_ticks = ticks_per_second / 10;

/// Makes a spell last until now, unless it ended too long ago.
template <class Spell>
bool prolong(Spell& spell, Microseconds now_us) {
  if (now_us - (spell.at.time_us + spell.duration_us) > incident_gap_us) {
    return false;
  }
  spell.duration_us = now_us - spell.at.time_us;
  return true;
}

}  // namespace

Logbook::Logbook(const Scene& scene)
    : seen_(scene.settings.seats), latest_contacts_(seen_.size() * seen_.size()) {}

void Logbook::note_starters(const World& world) {
  for (const CarState& car : world.state.cars) {
    if (car.is(CarFlag::present)) {
      seen_[world.seat_of(car)] = {
          .entry = joins_++, .place = car.place, .velocity_mps = plan(car.body.velocity_mps)};
    }
  }
}

void Logbook::observe(const World& world, const Race& race, const Frame& frame,
                      std::span<const EntryPenalty> penalties) {
  now_us_ = time_at(world.state.tick);
  for (const EntryPenalty& given : penalties) {
    add(log_.penalties, {occasion(race, given.entry), given.cause, given.penalty_us});
  }
  if (closed_) {
    return;
  }
  closed_ = race.phase() == RacePhase::over;
  const FloatEnvironment environment;
  for (const Event& event : frame.events) {
    note_event(world, race, event);
  }
  for (const EntryLap& ended : race.ended_laps()) {
    add(log_.laps, ended, max_logged_laps);
  }
  const bool looks = world.state.tick % wrong_way_look_ticks == 0;
  for (std::uint32_t seat = 0; seat < seen_.size(); ++seat) {
    const CarState& car = world.state.cars[seat];
    LastSeen& seen = seen_[seat];
    if (!seen.entry) {
      continue;
    }
    seen.place = car.place;
    if (car.is(CarFlag::hit_car) || car.is(CarFlag::hit_barrier)) {
      note_contacts(world, race, seat);
    }
    if (looks && is_going_wrong_way(world.track(), car)) {
      note_wrong_way(race, seen);
    }
    // A car's contacts are with later seats, whose velocities are then still those from before.
    seen.velocity_mps = plan(car.body.velocity_mps);
  }
  if (world.endurance() != nullptr) {
    note_endurance(world, race, frame);
  }
}

Occasion Logbook::occasion(const Race& race, std::uint32_t entry) const {
  const Standing& standing = race.entries()[entry];
  const TrackPoint& place = seen_[standing.seat].place;
  const bool has_finished = standing.status == RaceStatus::finished && standing.laps > 0;
  return {entry, standing.laps + (has_finished ? 0 : 1), now_us_, place.station_m, place.offset_m};
}

void Logbook::note_event(const World& world, const Race& race, const Event& event) {
  LastSeen& seen = seen_[event.seat];
  if (seen.entry && event.kind == EventKind::reset) {
    add(log_.incidents, {occasion(race, *seen.entry), IncidentKind::reset});
    seen.velocity_mps = {};
  } else if (seen.entry && empties_seat(event.kind)) {
    if (race.entries()[*seen.entry].status == RaceStatus::retired) {
      add(log_.incidents, {occasion(race, *seen.entry), IncidentKind::retirement});
    }
    seen.entry.reset();
  }
  if (event.kind == EventKind::join) {
    seen = {.entry = joins_++, .place = world.state.cars[event.seat].place};
  }
}

void Logbook::note_contacts(const World& world, const Race& race, std::uint32_t seat) {
  const CarState& car = world.state.cars[seat];
  const Vec2 before_mps = seen_[seat].velocity_mps;
  if (car.is(CarFlag::hit_barrier)) {
    note_touch(race, seat, seat, closing_on_barrier_mps(world.track(), car, before_mps));
  }
  for (std::uint32_t other = seat + 1; other < seen_.size() && car.is(CarFlag::hit_car); ++other) {
    const CarState& rival = world.state.cars[other];
    if (!seen_[other].entry || !rival.is(CarFlag::hit_car)) {
      continue;
    }
    if (const std::optional<float> closing_mps =
            closing_on_car_mps(world, car, rival, before_mps, seen_[other].velocity_mps)) {
      note_touch(race, seat, other, *closing_mps);
    }
  }
}

void Logbook::note_touch(const Race& race, std::uint32_t seat, std::uint32_t other,
                         float closing_mps) {
  const LoggedContact touch{.at = occasion(race, *seen_[seat].entry),
                            .other = other == seat ? std::nullopt : seen_[other].entry,
                            .closing_mps = closing_mps};
  std::optional<std::uint32_t>& latest = latest_contacts_[seat * seen_.size() + other];
  if (latest) {
    LoggedContact& contact = log_.contacts[*latest];
    if (contact.at.entry == touch.at.entry && contact.other == touch.other &&
        prolong(contact, now_us_)) {
      contact.closing_mps = max(contact.closing_mps, closing_mps);
      return;
    }
  }
  if (add(log_.contacts, touch)) {
    latest = static_cast<std::uint32_t>(log_.contacts.size() - 1);
  }
}

void Logbook::note_wrong_way(const Race& race, LastSeen& seen) {
  if (seen.wrong_way && prolong(log_.incidents[*seen.wrong_way], now_us_)) {
    return;
  }
  if (add(log_.incidents, {occasion(race, *seen.entry), IncidentKind::wrong_way})) {
    seen.wrong_way = log_.incidents.size() - 1;
  }
}

}  // namespace chicane
