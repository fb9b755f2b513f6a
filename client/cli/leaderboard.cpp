#include <limits>

#include "client/cli/board_api.hpp"
#include "client/cli/commands.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr int max_page_entries = 500;

struct LeaderboardOptions {
  ServerFlags server;
  BoardChoice choice;
  int offset = 0;
  int limit = 20;
  bool json = false;
};

void print_board(const ListedBoard& board, const ListedPage& page, int offset) {
  fmt::print("{}{}\n", board.title(), board.hosted ? "" : " (not hosted here)");
  std::string ranking;
  std::optional<double> leader_s;
  for (const ListedEntry& entry : page.entries) {
    if (entry.ranking() != ranking) {
      ranking = entry.ranking();
      leader_s = entry.rank == 1 ? std::optional(entry.lap_s) : std::nullopt;
      fmt::print("  {}\n", ranking);
    }
    const std::string gap =
        leader_s && entry.rank != 1 ? fmt::format("{:+.3f}", entry.lap_s - *leader_s) : "";
    fmt::print("  {:>6}  {:>9}  {:>8}  {:<4}  {}\n", entry.rank.value_or(0),
               format_lap_time(entry.lap_s), gap, entry.touched_wall ? "wall" : "",
               printable(entry.name));
  }
  const std::int64_t seen = offset + std::ssize(page.entries);
  if (page.entries.empty()) {
    fmt::print("  no laps{}\n",
               page.total > 0 ? fmt::format(" after the first {}", page.total) : "");
  } else if (seen < page.total) {
    fmt::print("  and {} more, from --offset {}\n", page.total - seen, seen);
  }
}

Exit show_leaderboard(const LeaderboardOptions& options) {
  ServerApi server(options.server);
  const std::vector<ListedBoard> boards = fetch_boards(server, options.choice);
  if (boards.empty() && !options.json) {
    fmt::print("There are no boards. Those of a locked room need --password-file.\n");
  }
  for (const ListedBoard& board : boards) {
    const ListedPage page =
        fetch_page(server, options.choice, board, options.offset, options.limit);
    if (options.json) {
      print_json(page.json);
    } else {
      fmt::print("{}", &board == &boards.front() ? "" : "\n");
      print_board(board, page, options.offset);
    }
  }
  return Exit::done;
}

}  // namespace

void declare_leaderboard(Command command) {
  LeaderboardOptions& options = set_action(command, show_leaderboard);
  command.example("chicane leaderboard localhost:8240 --track circuit --car gt");
  add_server_flags(command, options.server);
  add_board_flags(command, options.choice);
  command.number("--offset", options.offset, 0, std::numeric_limits<int>::max(),
                 "Skips this many entries");
  command.number("--limit", options.limit, 1, max_page_entries, "The entries of each board");
  command.flag("--json", options.json, "Prints one JSON object for each board");
}

}  // namespace chicane
