#include <algorithm>

#include "client/cli/board_api.hpp"
#include "client/cli/commands.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/seal.hpp"

namespace chicane {
namespace {

constexpr int http_created = 201;

struct UploadOptions {
  ServerFlags server;
  std::vector<std::string> files;
  std::string key_file;
  bool json = false;
};

/// With its driver's signature, if that is the user or one of the user's bots. Anyone else's ghost
/// goes as it is, and so does a damaged one, for the server to judge.
Result<Bytes> ghost_to_upload(const std::string& file, const KeyPair& own) {
  const Result<Replay> ghost = open_replay_file(file);
  CHICANE_TRY(ghost);
  CHICANE_TRY(within(file, check_is_ghost(*ghost)));
  for (const KeyPair& key : {own, own.derive(ghost->header.ghost->driver.name)}) {
    if (Result<Bytes> countersigned = countersign(*ghost, key)) {
      return countersigned;
    }
  }
  return read_file(file, max_ghost_bytes);
}

void print_upload(const std::string& file, const ListedEntry& entry, bool is_new) {
  fmt::print("{}: {}: {} by {}, {} ({}), {}{}\n", printable(file),
             is_new ? "accepted" : "already there", format_lap_time(entry.lap_s),
             printable(entry.name),
             entry.rank ? fmt::format("rank {}", *entry.rank) : "not that driver's best",
             entry.ranking(), entry.locked ? "in a locked room" : "in public",
             entry.touched_wall ? "; it touches a wall, so it ranks below clean laps" : "");
}

Exit upload_file(ServerApi& server, const UploadOptions& options, const std::string& file,
                 const KeyPair& own) {
  const Result<Bytes> ghost = ghost_to_upload(file, own);
  const Result<Fetched> answer =
      ghost ? server.post({.segments = {"ghosts"}}, "application/octet-stream", *ghost)
            : ghost.error();
  const Result<ListedEntry> entry = read_answer(answer, listed_entry);
  if (options.json) {
    Json line{{"file", file},
              {"accepted", static_cast<bool>(entry)},
              {"status", answer ? Json(answer->status) : Json()}};
    line.update(entry ? Json{{"rank", entry->rank ? Json(*entry->rank) : Json()},
                             {"name", entry->name},
                             {"lap_s", entry->lap_s},
                             {"provenance", entry->provenance},
                             {"bot", entry->bot},
                             {"ghost_id", entry->ghost_id},
                             {"touched_wall", entry->touched_wall},
                             {"locked", entry->locked}}
                      : Json{{"reason", entry.error().message}});
    print_json(line);
  } else if (entry) {
    print_upload(file, *entry, answer->status == http_created);
  } else {
    const Error error = ghost ? within(file, entry.error()) : entry.error();
    fmt::print(stderr, "chicane: {}\n", printable(error.message));
  }
  if (entry) {
    return Exit::done;
  }
  return answer && answer->status / 100 == 4 ? Exit::check_failed : Exit::bad_usage;
}

Exit run_upload(const UploadOptions& options) {
  const KeyPair own = require(load_user_key(options.key_file));
  ServerApi server(options.server);
  Exit worst = Exit::done;
  for (const std::string& file : options.files) {
    worst = std::max(worst, upload_file(server, options, file, own));
  }
  return worst;
}

}  // namespace

void declare_upload(Command command) {
  UploadOptions& options = set_action(command, run_upload);
  command.example("chicane upload localhost:8240 lap.ghost");
  add_server_flags(command, options.server);
  command.required_texts("files", options.files, "The ghosts, which are left as they are");
  command.text("--key", options.key_file, "Signs with this key file, and not with your own key");
  command.flag("--json", options.json, "Prints one JSON object for each file");
}

}  // namespace chicane
