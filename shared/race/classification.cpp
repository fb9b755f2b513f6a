#include "shared/race/classification.hpp"

#include <map>
#include <tuple>

namespace chicane {
namespace {

/// Only cars that ended no lap are told apart by distance.
bool finishes_before(const Standing& a, const Standing& b) {
  constexpr SessionKind race = SessionKind::race;
  const bool is_ahead = std::pair(-a.distance_m, a.entry) < std::pair(-b.distance_m, b.entry);
  return is_ahead ? !is_classified_before(race, b, a) : is_classified_before(race, a, b);
}

void add_entry(ClassifiedDriver& driver, const Standing& later) {
  Standing& whole = driver.standing;
  if (later.best_lap_us && (!whole.best_lap_us || *later.best_lap_us < *whole.best_lap_us)) {
    whole.best_lap_us = later.best_lap_us;
    whole.model = later.model;
    whole.slot = later.slot;
  }
  whole.laps += later.laps;
  whole.distance_m += std::max(later.distance_m, 0.0);
  whole.total_us += later.total_us;
  whole.penalty_us += later.penalty_us;
  whole.stops += later.stops;
  if (whole.status != RaceStatus::racing) {
    driver.latest_entry = later.entry;
    whole.seat = later.seat;
    whole.status = later.status;
    whole.last_lap = later.last_lap ? later.last_lap : whole.last_lap;
    whole.current_lap = later.current_lap;
    whole.wrong_way = later.wrong_way;
    whole.compound = later.compound;
    whole.in_pits = later.in_pits;
  }
}

std::vector<ClassifiedDriver> each_alone(std::span<const Standing> entries) {
  std::vector<ClassifiedDriver> drivers;
  drivers.reserve(entries.size());
  for (const Standing& entry : entries) {
    drivers.push_back({entry, entry.entry});
  }
  return drivers;
}

std::vector<ClassifiedDriver> by_owner(std::span<const Standing> entries,
                                       std::span<const EntryOwner> owners) {
  std::vector<ClassifiedDriver> drivers;
  std::map<std::uint32_t, std::size_t> places;  // By first entry.
  for (Standing entry : entries) {
    const EntryOwner owner = entry.entry < owners.size()
                                 ? owners[entry.entry]
                                 : EntryOwner{entry.entry, entry.penalty_us};
    entry.penalty_us = owner.penalty_us;
    if (const auto [place, is_new] = places.try_emplace(owner.first_entry, drivers.size());
        is_new) {
      drivers.push_back({entry, entry.entry});
    } else {
      add_entry(drivers[place->second], entry);
    }
  }
  return drivers;
}

Sanction sanction_on(const ClassifiedDriver& driver, std::span<const EntryOwner> owners) {
  return driver.standing.entry < owners.size() ? owners[driver.standing.entry].sanction
                                               : Sanction();
}

bool is_disqualified(const Standing& driver) {
  return driver.status == RaceStatus::disqualified;
}

}  // namespace

void impose(const Sanction& sanction, SessionKind kind, Standing& driver) {
  const Microseconds change_us = std::max(sanction.penalty_us, -driver.penalty_us);
  driver.penalty_us += change_us;
  driver.total_us += kind == SessionKind::race ? change_us : 0;
  driver.status = sanction.disqualified ? RaceStatus::disqualified : driver.status;
}

Credit credit_of(const Standing& car) {
  const Microseconds driven_us = car.total_us - car.penalty_us;
  if (car.laps == 0 || driven_us <= 0) {
    return {.laps = car.laps};
  }
  const std::int64_t lost_laps = car.penalty_us * car.laps / driven_us;
  return {car.laps - lost_laps, car.total_us - lost_laps * driven_us / car.laps};
}

bool is_classified_before(SessionKind kind, const Standing& a, const Standing& b) {
  const auto rank = [kind](const Standing& car) {
    const bool is_race = kind == SessionKind::race;
    const Microseconds best_us = car.best_lap_us ? *car.best_lap_us + car.penalty_us : 0;
    const Credit credit = is_race ? credit_of(car) : Credit{.time_us = best_us};
    const bool has_no_time = is_race ? car.laps == 0 : !car.best_lap_us;
    return std::tuple(is_disqualified(car), -credit.laps, has_no_time, credit.time_us);
  };
  return rank(a) < rank(b);
}

std::vector<ClassifiedDriver> classify(SessionKind kind, std::span<const Standing> entries,
                                       std::span<const EntryOwner> owners) {
  const bool is_race = kind == SessionKind::race;
  std::vector<ClassifiedDriver> drivers = is_race ? each_alone(entries) : by_owner(entries, owners);
  const auto before = [&](const Standing& a, const Standing& b) {
    return is_race ? finishes_before(a, b) : ranks_before(kind, a, b);
  };
  std::ranges::sort(drivers, before, &ClassifiedDriver::standing);
  apply_sanctions(kind, drivers, [&](const auto& driver) { return sanction_on(driver, owners); });
  return drivers;
}

std::vector<ClassifiedDriver> classify(const Race& race, const World& world,
                                       std::span<const EntryOwner> owners) {
  std::vector<Standing> entries = race.standings(world);
  std::ranges::sort(entries, {}, &Standing::entry);
  return classify(race.settings().kind, entries, owners);
}

std::vector<ClassifiedDriver> live_order(const Race& race, const World& world,
                                         std::span<const EntryOwner> owners) {
  const bool is_running =
      race.settings().kind == SessionKind::race && race.phase() != RacePhase::over;
  if (!is_running) {
    return classify(race, world, owners);
  }
  std::vector<ClassifiedDriver> drivers = each_alone(race.standings(world));
  for (ClassifiedDriver& driver : drivers) {
    impose(sanction_on(driver, owners), SessionKind::race, driver.standing);
  }
  std::ranges::stable_partition(drivers, std::not_fn(is_disqualified), &ClassifiedDriver::standing);
  return drivers;
}

Gap gap_to_winner(SessionKind kind, const Standing& driver, const Standing& winner) {
  if (is_disqualified(driver)) {
    return {};
  }
  if (kind == SessionKind::race) {
    const Credit own = credit_of(driver);
    const Credit best = credit_of(winner);
    const bool compares = driver.status == RaceStatus::finished && own.laps == best.laps;
    return {best.laps - own.laps,
            compares ? std::optional(own.time_us - best.time_us) : std::nullopt};
  }
  if (!driver.best_lap_us || !winner.best_lap_us) {
    return {};
  }
  return {.time_us =
              *driver.best_lap_us + driver.penalty_us - *winner.best_lap_us - winner.penalty_us};
}

}  // namespace chicane
