// The format has no specification. This follows two of its readers: results.go of
// JustaPenguin/assetto-server-manager, and AssettoCorsaServerJson.php of mauserrifle/simresults.
#include "shared/formats/results/assetto_corsa.hpp"

#include <cmath>
#include <iomanip>
#include <numeric>
#include <set>
#include <sstream>

#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane {
namespace {

using Fields = nlohmann::ordered_json;

/// In the order of `SessionKind`.
constexpr std::array<std::string_view, 3> session_types{"PRACTICE", "QUALIFY", "RACE"};
constexpr std::int64_t no_lap_ms = 999'999'999;
constexpr int no_car_id = -1;
constexpr double kph_per_mps = 3.6;
constexpr std::int64_t ns_per_us = 1000;

/// A row of the classification. The default one stands for a barrier.
struct ExportedCar {
  int id = no_car_id;
  std::string name;
  std::string guid;
  std::string team;
  std::string model;
  std::int64_t ballast_kg = 0;
  std::vector<LoggedStint> stints;
  // Of the laps that have been written so far.
  std::int64_t raced_ms = 0;
  std::int64_t best_lap_ms = no_lap_ms;
};

std::int64_t nearest_ms(Microseconds time_us) {
  return (time_us + 500) / 1000;
}

/// Stored results keep two decimals. Starting from those, a replay and a server give equal numbers.
double two_decimals(double value) {
  return std::round(value * 100) / 100 + 0.0;
}

std::string_view session_type(const Results& results) {
  return session_types[static_cast<std::size_t>(results.settings.kind)];
}

/// A repeated text gets the first number that makes it new. The first in `order` keeps its own.
void number_repeats(std::span<ExportedCar> cars, std::span<const std::size_t> order,
                    std::string ExportedCar::* field) {
  std::set<std::string> taken;
  std::vector<std::string*> repeats;
  for (const std::size_t row : order) {
    if (!taken.insert(cars[row].*field).second) {
      repeats.push_back(&(cars[row].*field));
    }
  }
  for (std::string* repeat : repeats) {
    const std::string text = *repeat;
    for (int number = 2; !taken.insert(*repeat).second; ++number) {
      *repeat = fmt::format("{} ({})", text, number);
    }
  }
}

/// In the order of the classification. The ids go by the grid, so that no decision changes them.
std::vector<ExportedCar> exported_cars(const Results& results, const AssettoCorsaExtras& extras) {
  const std::vector<Classified>& rows = results.classification;
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t row) {
    return std::tie(rows[row].standing.slot, rows[row].driver.key);
  });
  std::vector<ExportedCar> cars(rows.size());
  for (int id = 0; const std::size_t row : order) {
    const auto& [driver, standing] = rows[row];
    const std::string guid = format_hex(driver.key);
    const auto team = extras.teams.find(guid);
    cars[row] = {id++, driver.name, guid, team == extras.teams.end() ? "" : team->second,
                 results.cars[standing.model].name};
    if (standing.seat < extras.ballast_kg.size()) {
      cars[row].ballast_kg = std::llround(extras.ballast_kg[standing.seat]);
    }
  }
  for (const LoggedStint& stint : results.log.stints) {
    cars[stint.entry].ballast_kg = std::llround(two_decimals(stint.ballast_kg));
    cars[stint.entry].stints.push_back(stint);
  }
  // simresults tells drivers apart by name, and the manager by guid.
  number_repeats(cars, order, &ExportedCar::name);
  number_repeats(cars, order, &ExportedCar::guid);
  return cars;
}

Fields driver_fields(const ExportedCar& car) {
  return {{"Name", car.name},
          {"Team", car.team},
          {"Nation", ""},
          {"Guid", car.guid},
          {"GuidsList", car.id == no_car_id ? Fields() : Fields::array({car.guid})}};
}

Fields cars_fields(std::span<const ExportedCar> cars) {
  Fields list = Fields::array();
  for (const ExportedCar& car : cars) {
    list[car.id] = {{"CarId", car.id}, {"Driver", driver_fields(car)}, {"Model", car.model},
                    {"Skin", ""},      {"BallastKG", car.ballast_kg},  {"Restrictor", 0}};
  }
  return list;
}

/// What a result and a lap start with.
Fields owner_fields(const ExportedCar& car) {
  return {{"DriverName", car.name}, {"DriverGuid", car.guid},      {"CarId", car.id},
          {"CarModel", car.model},  {"BallastKG", car.ballast_kg}, {"Restrictor", 0}};
}

/// That game names a compound by a letter or two.
std::string_view tyre_on(const ExportedCar& car, std::uint32_t lap) {
  constexpr std::array<std::string_view, compound_names.size()> letters{"", "S", "M", "H", "W"};
  Compound compound = Compound::none;
  for (const LoggedStint& stint : car.stints) {
    compound = stint.first_lap <= lap ? stint.compound : compound;
  }
  return letters[static_cast<std::size_t>(compound)];
}

/// Readers add sectors up to a lap, and a race's laps up to its total. So it is the moments that
/// are rounded, and a race's first lap begins at the start, before the car reaches the line.
Fields lap_fields(const Results& results, const Lap& lap, ExportedCar& car) {
  const bool is_race = results.settings.kind == SessionKind::race;
  const std::int64_t began_ms = is_race ? car.raced_ms : 0;
  Microseconds reached_us = is_race ? lap.start_us - results.start_us : 0;
  std::int64_t reached_ms = began_ms;
  Fields sectors = Fields::array();
  for (const Microseconds sector_us : lap.sector_us) {
    reached_us += sector_us;
    sectors.push_back(nearest_ms(reached_us) - reached_ms);
    reached_ms = nearest_ms(reached_us);
  }
  const std::int64_t lap_ms = reached_ms - began_ms;
  car.raced_ms += lap_ms;
  car.best_lap_ms = lap.valid ? std::min(car.best_lap_ms, lap_ms) : car.best_lap_ms;

  Fields fields = owner_fields(car);
  fields.update({{"Timestamp", nearest_ms(lap.end_us() - results.start_us)},
                 {"LapTime", lap_ms},
                 {"Sectors", std::move(sectors)},
                 {"Cuts", lap.valid ? 0 : 1},
                 {"Tyre", tyre_on(car, lap.number)}});
  return fields;
}

/// After its laps. The manager adds `PenaltyTime` to the total itself.
Fields result_fields(const Results& results, const Standing& standing, const ExportedCar& car) {
  const SessionKind kind = results.settings.kind;
  Standing driven = standing;
  impose({.penalty_us = -standing.penalty_us}, kind, driven);
  const bool lacks_laps = results.log.truncated && standing.best_lap_us;
  Fields fields = owner_fields(car);
  fields.update({{"BestLap", lacks_laps ? nearest_ms(*standing.best_lap_us) : car.best_lap_ms},
                 {"TotalTime", standing.laps > 0 ? nearest_ms(driven.total_us) : 0},
                 {"HasPenalty", standing.penalty_us > 0},
                 {"PenaltyTime", standing.penalty_us * ns_per_us},
                 {"LapPenalty", gap_to_winner(kind, standing, driven).laps},
                 {"Disqualified", standing.status == RaceStatus::disqualified}});
  return fields;
}

/// Chicane has Z up. A quarter turn about X puts Y up, and mirrors nothing.
Fields position_fields(const Position& place) {
  return {
      {"X", two_decimals(place.x)}, {"Y", two_decimals(place.z)}, {"Z", two_decimals(-place.y)}};
}

/// In the coordinates of the track's file, as telemetry is.
Position place_of(const Occasion& at, const Track* track) {
  if (track == nullptr) {
    return {};
  }
  const auto stored = [](float value) { return static_cast<float>(two_decimals(value)); };
  return track->spec().origin_m +
         place_on(section_at(*track, stored(at.station_m)), stored(at.offset_m));
}

Fields event_fields(const LoggedContact& contact, const ExportedCar& car, const ExportedCar& other,
                    const Track* track) {
  return {{"Type", contact.other ? "COLLISION_WITH_CAR" : "COLLISION_WITH_ENV"},
          {"CarId", car.id},
          {"Driver", driver_fields(car)},
          {"OtherCarId", other.id},
          {"OtherDriver", driver_fields(other)},
          {"ImpactSpeed", two_decimals(two_decimals(contact.closing_mps) * kph_per_mps)},
          {"WorldPosition", position_fields(place_of(contact.at, track))},
          {"RelPosition", position_fields({})}};
}

/// Readers count an event against its `Driver`. Nobody is blamed here, so both cars get one.
Fields events_fields(const Results& results, std::span<const ExportedCar> cars,
                     const Track* track) {
  const ExportedCar barrier;
  Fields list = Fields::array();
  for (const LoggedContact& contact : results.log.contacts) {
    const ExportedCar& first = cars[contact.at.entry];
    const ExportedCar& second = contact.other ? cars[*contact.other] : barrier;
    list.push_back(event_fields(contact, first, second, track));
    if (contact.other) {
      list.push_back(event_fields(contact, second, first, track));
    }
  }
  return list;
}

}  // namespace

std::string assetto_corsa_json(const Results& results, const AssettoCorsaExtras& extras) {
  std::vector<ExportedCar> cars = exported_cars(results, extras);
  Fields laps = Fields::array();
  for (const EntryLap& ended : results.log.laps) {
    laps.push_back(lap_fields(results, ended.lap, cars[ended.entry]));
  }
  Fields order = Fields::array();
  for (std::size_t row = 0; row < cars.size(); ++row) {
    order.push_back(result_fields(results, results.classification[row].standing, cars[row]));
  }
  const RaceSettings& limits = results.settings;
  Fields json{{"TrackName", results.track.name},
              {"TrackConfig", ""},
              {"Type", session_type(results)},
              {"DurationSecs", limits.duration_ticks / ticks_per_second},
              {"RaceLaps", limits.kind == SessionKind::race ? limits.laps : 0},
              {"Cars", cars_fields(cars)},
              {"Result", std::move(order)},
              {"Laps", std::move(laps)},
              {"Events", events_fields(results, cars, extras.track.get())}};
  if (!extras.ended_utc.empty()) {
    json["Date"] = extras.ended_utc;
    json["SessionFile"] = assetto_corsa_name(results, extras.ended_utc);
  }
  return json.dump(-1, ' ', false, Fields::error_handler_t::replace) + '\n';
}

std::string assetto_corsa_name(const Results& results, std::string_view ended_utc) {
  constexpr int first_year = 1900;
  std::tm time{};
  std::istringstream text{std::string(ended_utc)};
  text >> std::get_time(&time, "%Y-%m-%dT%H:%M");
  return fmt::format("{}_{}_{}_{}_{}_{}", time.tm_year + first_year, time.tm_mon + 1, time.tm_mday,
                     time.tm_hour, time.tm_min, session_type(results));
}

}  // namespace chicane
