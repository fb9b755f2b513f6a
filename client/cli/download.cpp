#include <algorithm>
#include <cerrno>
#include <limits>

#include "client/cli/board_api.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/content_report.hpp"
#include "client/cli/lap_claims.hpp"
#include "client/cli/replay_text.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

struct DownloadOptions {
  ServerFlags server;
  BoardChoice choice;
  std::string ghost_id;
  int rank = 1;
  std::string out;
  bool force = false;
  bool json = false;
};

ListedBoard only_board(ServerApi& server, const BoardChoice& choice) {
  const std::vector<ListedBoard> boards = fetch_boards(server, choice);
  if (std::ranges::count(boards, true, &ListedBoard::hosted) == 1) {
    return *std::ranges::find(boards, true, &ListedBoard::hosted);
  }
  if (boards.empty()) {
    give_up(
        fail("{} shows no board; those of a locked room need --password-file", server.address()));
  }
  if (boards.size() != 1) {
    give_up(
        fail("{0} has {1} such boards; choose one with --track and --car, as 'chicane "
             "leaderboard {0}' names them",
             server.address(), boards.size()));
  }
  return boards.front();
}

/// The rank is within the first ranking that has a lap which fits the choice.
ListedLap look_up_ghost(ServerApi& server, BoardChoice choice, int rank) {
  const ListedBoard board = only_board(server, choice);
  ListedPage page = fetch_page(server, choice, board, 0, 1);
  if (!page.entries.empty() && rank > 1) {
    choice.provenance = page.entries.front().provenance;
    choice.drivers = page.entries.front().bot ? "bots" : "people";
    page = fetch_page(server, choice, board, rank - 1, 1);
  }
  if (page.entries.empty()) {
    give_up(fail("there is no such lap on {}", board.title()));
  }
  return {board, page.entries.front()};
}

Status check_download(const ListedLap& listed, const Verdict& verdict) {
  const Result<std::vector<FalseClaim>> claims = false_claims(listed, verdict);
  CHICANE_TRY(claims);
  return claims->empty() ? Status()
                         : fail("the board lists it with the wrong {}", claims->front().subject);
}

ListedLap find_listed(ServerApi& server, const DownloadOptions& options) {
  if (options.ghost_id.empty()) {
    return look_up_ghost(server, options.choice, options.rank);
  }
  const std::string id = lower_case(options.ghost_id);
  ListedLap listed = fetch_lap(server, id);
  listed.entry.ghost_id = id;
  return listed;
}

Status save_download(const std::string& file, const Bytes& ghost, bool force) {
  if (force) {
    return write_file(file, ghost);
  }
  // Making the file is the one test of whether it exists that no other program can come between.
  std::FILE* reserved = std::fopen(file.c_str(), "wbx");
  if (reserved == nullptr) {
    return errno == EEXIST ? fail("{}: it exists; give another --out, or --force", file)
                           : file_error(file, "write");
  }
  std::fclose(reserved);
  Status written = write_file(file, ghost);
  if (!written) {
    std::remove(file.c_str());
  }
  return written;
}

void print_download(const std::string& file, const Verdict& verdict, bool json) {
  const ReplayHeader& header = verdict.replay->header;
  const auto content = recognise_content(verdict.replay->scene);
  if (json) {
    Json line{{"file", file},
              {"ghost_id", format_hex(verdict.seal->digest)},
              {"lap_s", to_seconds(header.ghost->lap_us)},
              {"driver", driver_json(header.ghost->driver)},
              {"driver_proved", verdict.driver_proved()},
              {"provenance", name_of(verdict.provenance)},
              {"signer", format_hex(header.signer)}};
    line.update(content_json(content));
    print_json(line);
    return;
  }
  fmt::print("{}: {}: {}, {}, {}\n  key {}\n{}", printable(file), verified_heading(content),
             format_time(header.ghost->lap_us),
             printable(format_claim(header.ghost->driver, verdict.driver_proved())),
             name_of(verdict.provenance), format_hex(header.ghost->driver.key),
             namesake_lines(content));
  if (header.live && !verdict.signer_trusted) {
    fmt::print(
        "A server says that it witnessed this lap. If its operator confirms the key, run:\n"
        "  chicane key trust {}\n",
        format_hex(header.signer));
  }
}

Exit run_download(const DownloadOptions& options) {
  const std::vector<TrustedServer> trusted = require(load_trusted_servers());
  ServerApi server(options.server);
  const ListedLap wanted = find_listed(server, options);
  const Fetched answer = require(
      server.get({.segments = {"ghosts", wanted.entry.ghost_id}}, {.max_bytes = max_ghost_bytes}));
  require(check_answer(answer));
  const Verdict verdict = verify(memory_source(answer.body), policy_trusting(trusted));
  if (const Status sound = check_download(wanted, verdict); !sound) {
    fmt::print(stderr, "chicane: {}: nothing was saved: {}\n", printable(answer.url),
               printable(sound.error().message));
    return Exit::check_failed;
  }
  // The default name is made of the digest, and of no text that the server chose.
  const std::string file = options.out.empty()
                               ? fmt::format("{:.12}.ghost", format_hex(verdict.seal->digest))
                               : options.out;
  require(save_download(file, answer.body, options.force));
  print_download(file, verdict, options.json);
  return Exit::done;
}

}  // namespace

void declare_download(Command command) {
  DownloadOptions& options = set_action(command, run_download);
  command.example("chicane download localhost:8240 --track circuit --car gt --out record.ghost");
  add_server_flags(command, options.server);
  command.text("id", options.ghost_id, "A ghost's id. Without one, the flags choose the lap");
  add_board_flags(command, options.choice);
  command.number("--rank", options.rank, 1, std::numeric_limits<int>::max(),
                 "In the first ranking that fits the other flags");
  command.text("--out", options.out, "The file; by default the start of the id, and .ghost");
  command.flag("--force", options.force, "Replaces the file if it exists");
  command.flag("--json", options.json, "Prints one JSON object");
}

}  // namespace chicane
