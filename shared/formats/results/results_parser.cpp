#include <cmath>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "shared/crypto/keys.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {
namespace {

using Field = nlohmann::json;

/// 0 for null.
Microseconds microseconds_in(const Field& seconds) {
  return seconds.is_null() ? 0 : std::llround(seconds.get<double>() * 1e6);
}

std::array<std::uint8_t, 32> id_in(const Field& digits) {
  const Result<PublicKey> id = parse_public_key(digits.get<std::string>());
  return id ? *id : throw std::invalid_argument("a key or an id is malformed");
}

template <class Enumeration>
Enumeration enumerator_in(const Field& name, Enumeration last) {
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    if (name == name_of(static_cast<Enumeration>(value))) {
      return static_cast<Enumeration>(value);
    }
  }
  throw std::invalid_argument("a kind or a status is unknown");
}

ContentLabel label_in(const Field& label) {
  return {label.at("name"), id_in(label.at("id"))};
}

std::uint32_t entry_in(const Results& results, const Field& position) {
  return results.classification.at(position.get<std::size_t>() - 1).standing.entry;
}

std::optional<std::uint32_t> optional_entry_in(const Results& results, const Field& position) {
  return position.is_null() ? std::nullopt : std::optional(entry_in(results, position));
}

Occasion occasion_in(const Results& results, const Field& row) {
  return {entry_in(results, row.at("position")), row.at("lap"), microseconds_in(row.at("time_s")),
          row.at("station_m"), row.at("offset_m")};
}

void read_heading(const Field& json, Results& results) {
  results.time_trial = json.at("session") == "time-trial";
  const Field& laps = json.at("lap_limit");
  const double limit_s = to_seconds(microseconds_in(json.at("time_limit_s")));
  results.settings = {results.time_trial ? SessionKind::practice
                                         : enumerator_in(json.at("session"), SessionKind::race),
                      laps.is_null() ? 0 : laps.get<std::uint32_t>(),
                      static_cast<Tick>(std::llround(limit_s * ticks_per_second))};
  results.track = label_in(json.at("track"));
  std::ranges::transform(json.at("cars"), std::back_inserter(results.cars), label_in);
  results.ticks = json.at("ticks");
  results.final_hash = std::stoull(json.at("final_hash").get<std::string>(), nullptr, 16);
  results.complete = json.at("complete");
  results.log.truncated = json.at("truncated");
}

Classified classified_in(const Results& results, const Field& row) {
  const auto car =
      std::ranges::find(results.cars, row.at("car").get<std::string>(), &ContentLabel::name);
  if (car == results.cars.end()) {
    throw std::invalid_argument("a car is unknown");
  }
  const Field& grid = row.at("grid");
  Standing standing{.entry = static_cast<std::uint32_t>(results.classification.size()),
                    .model = static_cast<std::uint32_t>(car - results.cars.begin()),
                    .slot = grid.is_null() ? 0 : grid.get<std::uint32_t>() - 1,
                    .status = enumerator_in(row.at("status"), RaceStatus::timed_out),
                    .laps = row.at("laps"),
                    .total_us = microseconds_in(row.at("total_s")),
                    .penalty_us = microseconds_in(row.at("penalty_s"))};
  if (const Field& best = row.at("best_lap_s"); !best.is_null()) {
    standing.best_lap_us = microseconds_in(best);
  }
  return {{row.at("name"), id_in(row.at("key")), row.at("bot")}, standing};
}

Lap lap_in(const Field& row) {
  Lap lap;
  lap.number = row.at("lap");
  lap.start_us = microseconds_in(row.at("start_s"));
  lap.time_us = microseconds_in(row.at("lap_s"));
  for (std::uint32_t sector = 0; sector < sector_count; ++sector) {
    lap.sector_us[sector] = microseconds_in(row.at(fmt::format("sector_{}_s", sector + 1)));
  }
  lap.valid = row.at("valid");
  return lap;
}

void read_log(const Field& json, Results& results) {
  SessionLog& log = results.log;
  for (const Field& row : json.at("laps")) {
    log.laps.push_back({entry_in(results, row.at("position")), lap_in(row)});
  }
  for (const Field& row : json.at("contacts")) {
    log.contacts.push_back({occasion_in(results, row),
                            optional_entry_in(results, row.at("other_position")),
                            microseconds_in(row.at("duration_s")), row.at("closing_speed_mps")});
  }
  for (const Field& row : json.at("penalties")) {
    log.penalties.push_back({occasion_in(results, row),
                             enumerator_in(row.at("cause"), last_penalty_cause),
                             microseconds_in(row.at("penalty_s"))});
  }
  for (const Field& row : json.at("incidents")) {
    log.incidents.push_back({occasion_in(results, row),
                             enumerator_in(row.at("kind"), IncidentKind::retirement),
                             microseconds_in(row.at("duration_s"))});
  }
}

Compound compound_in(const Field& name) {
  return name.is_null() ? Compound::none : enumerator_in(name, Compound::wet);
}

/// The first release wrote only some of the tables.
const Field& later_table(const Field& json, const char* name) {
  static const Field none = Field::array();
  return json.contains(name) ? json.at(name) : none;
}

void read_endurance(const Field& json, Results& results) {
  SessionLog& log = results.log;
  for (const Field& row : later_table(json, "stops")) {
    log.stops.push_back({occasion_in(results, row),
                         enumerator_in(row.at("kind"), StopKind::drive_through),
                         microseconds_in(row.at("lane_s")), microseconds_in(row.at("standing_s")),
                         row.at("fuel_kg"), compound_in(row.at("tyres")), row.at("repaired")});
  }
  for (const Field& row : later_table(json, "stints")) {
    log.stints.push_back({entry_in(results, row.at("position")), row.at("first_lap"),
                          row.at("laps"), microseconds_in(row.at("start_s")),
                          compound_in(row.at("compound")), row.at("fuel_kg"),
                          row.at("ballast_kg")});
  }
  for (const Field& row : later_table(json, "safety_cars")) {
    log.safety_cars.push_back({optional_entry_in(results, row.at("position")), row.at("lap"),
                               microseconds_in(row.at("time_s")),
                               microseconds_in(row.at("duration_s"))});
  }
  for (const Field& row : later_table(json, "weather")) {
    log.weather.push_back({row.at("lap"), microseconds_in(row.at("time_s")),
                           enumerator_in(row.at("weather"), Weather::heavy_rain), row.at("rain")});
  }
}

}  // namespace

Result<StoredResults> parse_results(ByteView text) try {
  const Field json = Field::parse(text.begin(), text.end());
  if (const int version = json.at("version"); version != results_version) {
    return fail("it is of version {}; this Chicane reads version {}", version, results_version);
  }
  StoredResults stored{
      .origin = {json.value("id", ""), json.value("room", ""), json.value("ended_utc", "")}};
  Results& results = stored.results;
  read_heading(json, results);
  for (const Field& row : json.at("classification")) {
    results.classification.push_back(classified_in(results, row));
  }
  read_log(json, results);
  read_endurance(json, results);
  for (const Field& row : later_table(json, "resumes")) {
    results.resumes.push_back({row.at("tick"), row.at("resumed_utc")});
  }
  return stored;
} catch (const std::exception& error) {
  return fail("it is damaged: {}", error.what());
}

}  // namespace chicane
