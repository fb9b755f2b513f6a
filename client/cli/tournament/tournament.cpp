// chicane tournament: races bots over several tracks, and gives a table and the replays.
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/cli/commands.hpp"
#include "client/cli/tournament/tournament_race.hpp"
#include "client/cli/tournament/tournament_table.hpp"
#include "shared/base/files.hpp"
#include "shared/cli/points_text.hpp"

namespace chicane {
namespace {

struct TournamentOptions {
  std::string file;
  std::string out;
  bool check = false;
  bool json = false;
};

/// It never holds the files of an earlier run.
std::filesystem::path make_output_folder(const std::string& given, const std::string& title) {
  if (!given.empty()) {
    require(make_folder(given));
    if (!std::filesystem::is_empty(given)) {
      give_up(fail("--out {}: it has files in it; expected a new or empty folder", given));
    }
    return given;
  }
  const std::filesystem::path parent = "chicane-data/tournaments";
  require(make_folder(parent));
  for (int run = 1;; ++run) {
    std::filesystem::path folder = parent / fmt::format("{}-{}", title, run);
    if (std::filesystem::create_directory(folder)) {
      return folder;
    }
  }
}

std::string describe_finish(const std::optional<Results>& results) {
  if (!results) {
    return "nobody started";
  }
  std::vector<std::string> names;
  for (const auto& [driver, standing] : results->classification) {
    names.push_back(standing.status == RaceStatus::finished
                        ? driver.name
                        : fmt::format("{} ({})", driver.name, name_of(standing.status)));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

Json run_races(const Tournament& tournament, const std::filesystem::path& folder) {
  RaceRunner runner(tournament, folder);
  TournamentTable table(tournament);
  for (std::size_t race = 0; race < tournament.races(); ++race) {
    const std::optional<Results> results = runner.run(race);
    table.count(race, results);
    fmt::print(stderr, "Race {} of {}, at {}: {}\n", race + 1, tournament.races(),
               printable(tournament.track_of(race).spec().name),
               printable(describe_finish(results)));
  }
  return table.championship();
}

std::string table_lines(const Json& championship) {
  std::string text;
  for (const Json& row : championship.at("standings")) {
    text += json_line({{"position", row.at("position")},
                       {"name", row.at("name")},
                       {"points", row.at("points")},
                       {"rounds", row.at("rounds")}});
  }
  return text;
}

void print_commands(const Tournament& tournament, bool json) {
  for (const auto& [name, command] : tournament.entrants) {
    if (json) {
      print_json({{"name", name}, {"command", command}, {"races", tournament.races()}});
    } else {
      fmt::print("{}\n", printable(fmt::format("{} would run {} in each of {} races", name,
                                               Json(command).dump(), tournament.races())));
    }
  }
}

Exit run_tournament(const TournamentOptions& options) {
  const Tournament tournament = require(read_tournament(options.file));
  if (options.check) {
    print_commands(tournament, options.json);
    return Exit::done;
  }
  const std::filesystem::path folder = make_output_folder(options.out, tournament.title);
  fmt::print(stderr, "The replays, the logs and the table go to {}\n", printable(folder.string()));
  const Json championship = run_races(tournament, folder);
  const std::string lines = table_lines(championship);
  const Status saved = write_file(folder / "table.jsonl", lines);
  fmt::print("{}", options.json ? lines : points_text(championship));
  require(saved);
  return Exit::done;
}

}  // namespace

void declare_tournament(Command command) {
  TournamentOptions& options = set_action(command, run_tournament);
  command.example("chicane tournament cup.toml --out cup");
  command.required_text("file", options.file,
                        "The tracks and the entrants. Its commands run with your rights");
  command.text("--out", options.out,
               "A new folder for the replays, the logs and the table (default: one in "
               "chicane-data/tournaments)");
  command.flag("--check", options.check, "Checks the file and lists its commands, but runs none");
  command.flag("--json", options.json, "Prints one JSON object for each entrant");
}

}  // namespace chicane
