// chicane results: a session's results, worked out again from its replay.

#include "shared/formats/results/results.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/content_report.hpp"
#include "client/cli/replay_text.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/formats/results/assetto_corsa.hpp"
#include "shared/formats/results/results_text.hpp"
#include "shared/race/session_clock.hpp"

namespace chicane {
namespace {

struct ResultsOptions {
  std::string file;
  bool json = false;
  std::string table;
  std::string format;
};

std::string results_heading(const Replay& replay, const Results& results) {
  const std::string track = printable(results.track.name);
  if (replay.header.episode && !replay.header.episode->race) {
    return fmt::format("episode of {} at {}, scored as a practice",
                       format_time(time_at(results.ticks)), track);
  }
  return fmt::format("{} of {} at {}{}", kind_of(results), format_limits(results.settings), track,
                     results.complete ? "" : ", stopped before its end");
}

/// A line for each driver, such as `soft 12, medium 20`, unless nobody made a stop.
void print_stints(const Results& results) {
  if (results.log.stops.empty()) {
    return;
  }
  std::vector<std::vector<std::string>> stints(results.classification.size());
  for (const LoggedStint& stint : results.log.stints) {
    stints[stint.entry].push_back(stint.compound == Compound::none
                                      ? fmt::to_string(stint.laps)
                                      : fmt::format("{} {}", name_of(stint.compound), stint.laps));
  }
  constexpr std::string_view columns = "{:>3} {:>5}  {}\n";
  fmt::print("\n");
  fmt::print(columns, "pos", "stops", "laps of each stint");
  for (const auto& [driver, car] : results.classification) {
    fmt::print(columns, car.entry + 1, car.stops, fmt::join(stints[car.entry], ", "));
  }
}

void print_classification(const Results& results) {
  constexpr std::string_view columns = "{:>3} {:>4} {:>5} {:>11} {:>10} {:>9}  {:<9}  {}\n";
  fmt::print(columns, "pos", "grid", "laps", "total", "best lap", "penalty", "status", "driver");
  for (const auto& [driver, car] : results.classification) {
    fmt::print(columns, car.entry + 1, car.slot + 1, car.laps,
               car.laps > 0 ? format_time(car.total_us) : "-",
               car.best_lap_us ? format_time(*car.best_lap_us) : "-",
               car.penalty_us > 0 ? fmt::format("{:.3f}", to_seconds(car.penalty_us)) : "-",
               name_of(car.status),
               printable(format_driver(driver) + ", " + results.cars[car.model].name));
  }
  if (results.settings.kind == SessionKind::race) {
    for (const auto& [driver, car] : results.classification) {
      fmt::print("{}", lost_laps_note(car.entry + 1, car));
    }
  }
  print_stints(results);
  for (const Resume& resume : results.resumes) {
    fmt::print("\nThe server had stopped, and resumed it from {} at {}.\n",
               format_time(session_time_at(resume.tick)), printable(resume.utc));
  }
  const SessionLog& log = results.log;
  fmt::print("\nlaps: {}, contacts: {}, penalties: {}, incidents: {}", log.laps.size(),
             log.contacts.size(), log.penalties.size(), log.incidents.size());
  if (!log.stints.empty()) {
    fmt::print(", stops: {}, stints: {}, safety_cars: {}, weather: {}", log.stops.size(),
               log.stints.size(), log.safety_cars.size(), log.weather.size());
  }
  fmt::print(". --csv TABLE lists them.\n");
  fmt::print("A replay does not hold the stewards' decisions. The server's results have them.\n");
}

AssettoCorsaExtras extras_of(const Replay& replay) {
  AssettoCorsaExtras extras{.track = replay.scene.track};
  if (replay.header.episode) {
    std::ranges::transform(replay.header.episode->cars, std::back_inserter(extras.ballast_kg),
                           &CarStart::ballast_kg);
  }
  return extras;
}

/// Names are not in the simulation, so only the seal shows that they are as they were written.
Result<Results> proved_results(const Replay& replay) {
  if (!replay.trailer) {
    print_warning("the replay is incomplete and unsigned; these are the results as far as it goes");
  } else if (const Result<Seal> seal = check_seal(replay); !seal) {
    return seal.error();
  }
  return replay_results(replay);
}

Exit run_results(const ResultsOptions& options) {
  if (options.json && !options.table.empty()) {
    give_up(fail("--json and --csv are both given; expected one of them"));
  }
  if (!options.format.empty() && !options.table.empty()) {
    give_up(fail("--format and --csv are both given; expected one of them"));
  }
  const Replay replay = require(open_replay_file(options.file));
  const Result<Results> results = proved_results(replay);
  if (!results && replay.header.ghost) {
    give_up(within(options.file, results.error()));
  }
  if (!results) {
    fmt::print(stderr, "chicane: {}\n", printable(within(options.file, results.error()).message));
    return Exit::check_failed;
  }
  if (!options.format.empty()) {
    std::fputs(assetto_corsa_json(*results, extras_of(replay)).c_str(), stdout);
  } else if (options.json) {
    std::fputs(results_json(*results).c_str(), stdout);
  } else if (!options.table.empty()) {
    std::fputs(results_csv(*results, *results_table_named(options.table)).c_str(), stdout);
  } else {
    fmt::print("{}\n{}\n", results_heading(replay, *results), setup_lines(replay));
    print_classification(*results);
    fmt::print("{}", namesake_lines(recognise_content(replay.scene)));
  }
  return Exit::done;
}

}  // namespace

void declare_results(Command command) {
  ResultsOptions& options = set_action(command, run_results);
  command.example("chicane results race.replay --csv laps > laps.csv");
  command.required_text("file", options.file,
                        "The replay of a race, qualifying, practice or episode");
  command.flag("--json", options.json, "Prints one JSON object, with every table");
  command.choice("--csv", options.table, {results_table_names.begin(), results_table_names.end()},
                 "Prints one table as CSV");
  command.choice("--format", options.format, {"assetto-corsa"},
                 "Prints the results JSON of another game's server");
}

}  // namespace chicane
