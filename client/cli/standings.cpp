// chicane standings: a championship's tables, as its server shows them.
#include "client/cli/commands.hpp"
#include "client/cli/server_api.hpp"
#include "shared/cli/points_text.hpp"

namespace chicane {
namespace {

struct StandingsOptions {
  ServerFlags server;
  std::string championship;
  bool teams = false;
  bool json = false;
};

std::string championship_list(const Json& answer, bool json) {
  std::string text;
  for (const Json& row : answer.at("championships")) {
    const std::string state = row.at("finished") == true
                                  ? "over"
                                  : fmt::format("round {} of {}", row.at("next_round").get<int>(),
                                                row.at("rounds").size());
    text += json ? json_line(row)
                 : printable(fmt::format("{:<32}  {:<14}  {}", row.at("name").get<std::string>(),
                                         state, row.at("title").get<std::string>())) +
                       '\n';
  }
  return text.empty() && !json ? "There are no championships, unless in a locked room.\n" : text;
}

std::string standings_output(const StandingsOptions& options, Json championship) {
  if (options.teams) {
    championship["standings"] = Json::array();
  }
  if (!options.json) {
    return points_text(championship);
  }
  std::string text;
  for (const Json& row : championship.at(options.teams ? "teams" : "standings")) {
    text += json_line(row);
  }
  return text;
}

Exit run_standings(const StandingsOptions& options) {
  ApiRoute route{.segments = {"championships"}};
  if (!options.championship.empty()) {
    route.segments.push_back(options.championship);
  }
  const auto output = [&](const Json& answer) {
    return options.championship.empty() ? championship_list(answer, options.json)
                                        : standings_output(options, answer);
  };
  fmt::print("{}", require(read_answer(ServerApi(options.server).get(route), output)));
  return Exit::done;
}

}  // namespace

void declare_standings(Command command) {
  StandingsOptions& options = set_action(command, run_standings);
  command.example("chicane standings localhost:8240 winter");
  add_server_flags(command, options.server);
  command.text("championship", options.championship, "Its name; without it, they are listed");
  command.flag("--teams", options.teams, "Only the teams' table");
  command.flag("--json", options.json, "Prints one JSON object for each row");
}

}  // namespace chicane
