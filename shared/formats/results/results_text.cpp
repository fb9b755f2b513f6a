#include "shared/formats/results/results_text.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"
#include "shared/race/session_clock.hpp"

namespace chicane {
namespace {

using Cell = nlohmann::ordered_json;
/// An object, whose keys are the columns.
using Cells = nlohmann::ordered_json;

std::string json_text(const Cell& value) {
  return value.dump(-1, ' ', false, Cell::error_handler_t::replace);
}

Cell seconds_cell(std::optional<Microseconds> time_us) {
  return time_us ? Cell(to_seconds(*time_us)) : Cell();
}

/// A float's further digits would only be noise. Adding zero leaves no negative one.
double hundredths(double value) {
  return std::round(value * 100) / 100 + 0.0;
}

Cells driver_cells(const Results& results, std::uint32_t entry) {
  return {{"position", entry + 1}, {"name", results.classification[entry].driver.name}};
}

Cells occasion_cells(const Results& results, const Occasion& at) {
  Cells row = driver_cells(results, at.entry);
  row.update({{"lap", at.lap},
              {"time_s", to_seconds(at.time_us - results.start_us)},
              {"station_m", hundredths(at.station_m)},
              {"offset_m", hundredths(at.offset_m)}});
  return row;
}

Cells cells_of(const Results& results, const Classified& classified) {
  const Standing& car = classified.standing;
  const Gap gap =
      gap_to_winner(results.settings.kind, car, results.classification.front().standing);
  Cells row = driver_cells(results, car.entry);
  row.update({{"key", format_hex(classified.driver.key)},
              {"bot", classified.driver.bot},
              {"car", results.cars[car.model].name},
              {"car_id", format_hex(results.cars[car.model].id)},
              {"grid", results.time_trial ? Cell() : Cell(car.slot + 1)},
              {"status", name_of(car.status)},
              {"laps", car.laps},
              {"total_s", car.laps > 0 ? Cell(to_seconds(car.total_us)) : Cell()},
              {"penalty_s", to_seconds(car.penalty_us)},
              {"best_lap_s", seconds_cell(car.best_lap_us)},
              {"gap_s", seconds_cell(gap.time_us)}});
  return row;
}

Cells cells_of(const Results& results, const EntryLap& ended) {
  const Lap& lap = ended.lap;
  Cells row = driver_cells(results, ended.entry);
  row.update({{"lap", lap.number},
              {"start_s", to_seconds(lap.start_us - results.start_us)},
              {"lap_s", to_seconds(lap.time_us)}});
  for (std::uint32_t sector = 0; sector < sector_count; ++sector) {
    row[fmt::format("sector_{}_s", sector + 1)] = to_seconds(lap.sector_us[sector]);
  }
  row["valid"] = lap.valid;
  return row;
}

Cells cells_of(const Results& results, const LoggedContact& contact) {
  const std::optional<std::uint32_t>& other = contact.other;
  Cells row = occasion_cells(results, contact.at);
  row.update({{"with", other ? "car" : "barrier"},
              {"other_position", other ? Cell(*other + 1) : Cell()},
              {"other_name", other ? Cell(results.classification[*other].driver.name) : Cell()},
              {"duration_s", to_seconds(contact.duration_us)},
              {"closing_speed_mps", hundredths(contact.closing_mps)}});
  return row;
}

Cells cells_of(const Results& results, const LoggedPenalty& penalty) {
  Cells row = occasion_cells(results, penalty.at);
  row.update({{"cause", name_of(penalty.cause)}, {"penalty_s", to_seconds(penalty.penalty_us)}});
  return row;
}

Cells cells_of(const Results& results, const LoggedIncident& incident) {
  Cells row = occasion_cells(results, incident.at);
  row.update({{"kind", name_of(incident.kind)}, {"duration_s", to_seconds(incident.duration_us)}});
  return row;
}

Cell compound_cell(Compound compound) {
  return compound == Compound::none ? Cell() : Cell(name_of(compound));
}

Cells cells_of(const Results& results, const LoggedStop& stop) {
  Cells row = occasion_cells(results, stop.at);
  row.update({{"kind", name_of(stop.kind)},
              {"lane_s", to_seconds(stop.lane_us)},
              {"standing_s", to_seconds(stop.standing_us)},
              {"fuel_kg", hundredths(stop.fuel_kg)},
              {"tyres", compound_cell(stop.tyres)},
              {"repaired", stop.repaired}});
  return row;
}

Cells cells_of(const Results& results, const LoggedStint& stint) {
  Cells row = driver_cells(results, stint.entry);
  row.update({{"first_lap", stint.first_lap},
              {"laps", stint.laps},
              {"start_s", to_seconds(stint.start_us - results.start_us)},
              {"compound", compound_cell(stint.compound)},
              {"fuel_kg", hundredths(stint.fuel_kg)},
              {"ballast_kg", hundredths(stint.ballast_kg)}});
  return row;
}

Cells cells_of(const Results& results, const LoggedSafetyCar& period) {
  Cells row = period.entry ? driver_cells(results, *period.entry)
                           : Cells{{"position", nullptr}, {"name", nullptr}};
  row.update({{"lap", period.lap},
              {"time_s", to_seconds(period.time_us - results.start_us)},
              {"duration_s", to_seconds(period.duration_us)},
              {"called_by", name_of(period.entry ? SafetyCar::marshal : SafetyCar::race_control)}});
  return row;
}

Cells cells_of(const Results& results, const LoggedWeather& change) {
  return {{"lap", change.lap},
          {"time_s", to_seconds(change.time_us - results.start_us)},
          {"weather", name_of(change.weather)},
          {"rain", hundredths(change.rain)}};
}

Cells cells_of(const Results& /*results*/, const Resume& resume) {
  return {{"tick", resume.tick},
          {"resumed_utc", resume.utc},
          {"time_s", to_seconds(session_time_at(resume.tick))}};
}

Cells cells_of(const Results& results, const Decision& decision) {
  const auto driver = std::ranges::find(results.classification, decision.key,
                                        [](const auto& row) { return format_hex(row.driver.key); });
  const bool is_penalty = decision.kind == DecisionKind::penalty;
  return {{"position",
           driver == results.classification.end() ? Cell() : Cell(driver->standing.entry + 1)},
          {"name", decision.name},
          {"key", decision.key},
          {"decision", decision.number},
          {"kind", decision_kind_names[static_cast<std::size_t>(decision.kind)]},
          {"penalty_s", is_penalty ? seconds_cell(decision.penalty_us) : Cell()},
          {"withdraws", decision.withdraws > 0 ? Cell(decision.withdraws) : Cell()},
          {"withdrawn", is_withdrawn(decision, results.decisions)},
          {"in_replay", is_in_frames(decision, results.frames())},
          {"decided_utc", decision.decided_utc},
          {"reason", decision.reason}};
}

/// A row at a time, so that a day's laps take no more memory than their text.
void for_each_row(const Results& results, ResultsTable table,
                  const std::function<void(const Cells&)>& use) {
  const auto walk = [&](const auto& list) {
    for (const auto& item : list) {
      use(cells_of(results, item));
    }
  };
  switch (table) {
    case ResultsTable::classification:
      return walk(results.classification);
    case ResultsTable::laps:
      return walk(results.log.laps);
    case ResultsTable::contacts:
      return walk(results.log.contacts);
    case ResultsTable::penalties:
      return walk(results.log.penalties);
    case ResultsTable::incidents:
      return walk(results.log.incidents);
    case ResultsTable::resumes:
      return walk(results.resumes);
    case ResultsTable::decisions:
      return walk(results.decisions);
    case ResultsTable::stops:
      return walk(results.log.stops);
    case ResultsTable::stints:
      return walk(results.log.stints);
    case ResultsTable::safety_cars:
      return walk(results.log.safety_cars);
    case ResultsTable::weather:
      return walk(results.log.weather);
  }
}

Cells label_cells(const ContentLabel& label) {
  return {{"name", label.name}, {"id", format_hex(label.id)}};
}

Cells heading_of(const Results& results, const ResultsOrigin* origin) {
  Cells heading{{"version", results_version}};
  if (origin != nullptr) {
    heading.update({{"id", origin->id}, {"room", origin->room}, {"ended_utc", origin->ended_utc}});
  }
  Cell cars = Cell::array();
  for (const ContentLabel& car : results.cars) {
    cars.push_back(label_cells(car));
  }
  const RaceSettings& limits = results.settings;
  heading.update(
      {{"session", kind_of(results)},
       {"lap_limit", limits.laps > 0 ? Cell(limits.laps) : Cell()},
       {"time_limit_s",
        limits.duration_ticks > 0 ? seconds_cell(time_at(limits.duration_ticks)) : Cell()},
       {"track", label_cells(results.track)},
       {"cars", cars},
       {"ticks", results.ticks},
       {"final_hash", format_hash(results.final_hash)},
       {"complete", results.complete},
       {"truncated", results.log.truncated}});
  return heading;
}

/// A spreadsheet runs a cell that starts as a formula does, unless an apostrophe comes first. In
/// some locales it also starts a new cell at a semicolon, whatever the quotes.
std::string csv_text(std::string_view text) {
  std::string field;
  bool starts_cell = true;
  for (const char c : printable(text)) {
    if (starts_cell && std::string_view("=+-@").find(c) != std::string_view::npos) {
      field += '\'';
    }
    field.append(c == '"' ? 2 : 1, c);
    starts_cell = c == ';' || (starts_cell && (c == ' ' || c == '"'));
  }
  return field.find_first_of(",;\"") == std::string::npos ? field : '"' + field + '"';
}

std::string csv_header(ResultsTable table) {
  const Results one_of_each{.cars = {{}},
                            .classification = {{}},
                            .log = {.laps = {{}},
                                    .contacts = {{}},
                                    .penalties = {{}},
                                    .incidents = {{}},
                                    .stops = {{}},
                                    .stints = {{}},
                                    .safety_cars = {{}},
                                    .weather = {{}}},
                            .resumes = {{}},
                            .decisions = {{}}};
  std::string header;
  for_each_row(one_of_each, table, [&](const Cells& row) {
    for (const auto& column : row.items()) {
      header += column.key() + ',';
    }
  });
  return header + "version\n";
}

}  // namespace

Result<ResultsTable> results_table_named(std::string_view name) {
  const auto* found = std::ranges::find(results_table_names, name);
  if (found == results_table_names.end()) {
    return fail("there is no such table; expected one of {}", fmt::join(results_table_names, ", "));
  }
  return static_cast<ResultsTable>(found - results_table_names.begin());
}

std::string results_json(const Results& results, const ResultsOrigin* origin) {
  std::string text = json_text(heading_of(results, origin));
  text.pop_back();  // Opens the object again.
  for (std::size_t table = 0; table < results_table_names.size(); ++table) {
    text += fmt::format(",\"{}\":[", results_table_names[table]);
    for_each_row(results, static_cast<ResultsTable>(table), [&](const Cells& row) {
      text += text.back() == '[' ? "" : ",";
      text += json_text(row);
    });
    text += ']';
  }
  text += "}\n";
  return text;
}

bool can_win(SessionKind kind, const Standing& first) {
  return first.status != RaceStatus::disqualified &&
         (kind == SessionKind::race ? first.laps > 0 : first.best_lap_us.has_value());
}

std::string results_summary_json(const Results& results, const ResultsOrigin& origin) {
  const std::vector<Classified>& order = results.classification;
  const SessionKind kind = results.settings.kind;
  const bool is_stopped_race =
      !results.time_trial && kind == SessionKind::race && !results.complete;
  const bool has_winner =
      !order.empty() && !is_stopped_race && can_win(kind, order.front().standing);
  Cells summary = heading_of(results, &origin);
  summary.update({{"drivers", order.size()},
                  {"winner", has_winner ? Cell(order.front().driver.name) : Cell()},
                  {"decisions", results.decisions.size()}});
  return json_text(summary) + '\n';
}

std::string results_csv(const Results& results, ResultsTable table) {
  std::string text = csv_header(table);
  for_each_row(results, table, [&](const Cells& row) {
    for (const Cell& cell : row) {
      if (cell.is_string()) {
        text += csv_text(cell.get_ref<const std::string&>());
      } else if (!cell.is_null()) {
        text += json_text(cell);
      }
      text += ',';
    }
    text += fmt::format("{}\n", results_version);
  });
  return text;
}

}  // namespace chicane
