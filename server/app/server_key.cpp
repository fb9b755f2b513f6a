#include "server/app/server_key.hpp"

#include <algorithm>
#include <vector>

#include <spdlog/spdlog.h>

#include "server/archive/archive_names.hpp"
#include "server/base/durable_files.hpp"
#include "server/database/connection.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/text/text.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

/// What an operator writes in server.pub to accept another key. It counts once.
constexpr std::string_view new_identity = "new";
constexpr std::size_t max_public_file_bytes = 4096;

bool is_there(const fs::path& file) {
  std::error_code error;
  return fs::symlink_status(file, error).type() != fs::file_type::not_found;
}

void add_newest_signer(const fs::path& folder, std::vector<std::string>& keys) {
  fs::path newest;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; file != end; file.increment(error)) {
    if (is_archive_id(file->path().stem().string())) {
      newest = std::max(newest, file->path());
    }
  }
  if (const Result<Replay> replay = open_replay_file(newest)) {
    keys.push_back(format_hex(replay->header.signer));
  }
}

/// For a folder of the first release, which has no server.pub.
std::vector<std::string> keys_used_in(const fs::path& data) {
  std::vector<std::string> keys;
  add_newest_signer(data / "replays", keys);
  add_newest_signer(data / "ghosts", keys);
  const auto database =
      connect_sqlite(data / "leaderboard.db", std::chrono::seconds(1), IfMissing::fail);
  const Result<SqlRows> rows =
      database ? (*database)->run("SELECT key FROM servers", {}) : database.error();
  for (const SqlRow& row : rows ? *rows : SqlRows()) {
    keys.push_back(row[0]);
  }
  if (const Result<KeyPair> own = load_key(data / "server.key"); own && keys.empty()) {
    keys.push_back(format_hex(own->public_key()));
  }
  return keys;
}

Error refusal(const ServerConfig& config, const Error& cause) {
  const std::string public_file = (fs::path(config.data) / "server.pub").string();
  if (!config.key_file.empty()) {
    return fail(
        "{}. To move this folder to the new key, with all that it holds, write the word {} in {}. "
        "Clients that pinned the old key will refuse the server",
        cause.message, new_identity, public_file);
  }
  return fail(
      "{}. Restore server.key from a backup, or give --key-file if the server had that; or, to go "
      "on as a new server that nobody trusts yet, write the word {} in {}",
      cause.message, new_identity, public_file);
}

/// `known` is what server.pub says, if there is one.
Result<KeyPair> load_known_key(const ServerConfig& config,
                               const std::optional<std::string>& known) {
  const fs::path data = config.data;
  const bool is_given = !config.key_file.empty();
  const fs::path file = is_given ? fs::path(config.key_file) : data / "server.key";
  const bool is_unused =
      !known && !is_there(data / "server.lock") && !is_there(data / "leaderboard.db");
  if (is_unused || known == new_identity) {
    return is_given ? load_key(file) : load_or_make_key(file);
  }
  Result<KeyPair> key = load_key(file);
  if (!key) {
    return is_given ? key.error() : refusal(config, key.error());
  }
  const std::vector<std::string> expected = known ? std::vector{*known} : keys_used_in(data);
  if (!expected.empty() && std::ranges::count(expected, format_hex(key->public_key())) == 0) {
    return refusal(config, fail("{}: it is not the key that this server had, {}", file.string(),
                                printable(expected.front())));
  }
  return key;
}

}  // namespace

Result<KeyPair> load_server_key(const ServerConfig& config) {
  const fs::path public_file = fs::path(config.data) / "server.pub";
  std::optional<std::string> known;
  if (is_there(public_file)) {
    const Result<std::string> text = read_value_file(public_file, max_public_file_bytes);
    CHICANE_TRY(text);
    known = lower_case(*text);
  }
  Result<KeyPair> key = load_known_key(config, known);
  CHICANE_TRY(key);
  CHICANE_TRY(make_durable_folder(config.data));
  const std::string digits = format_hex(key->public_key());
  if (known == new_identity) {
    spdlog::warn("this server has a new identity: {}", digits);
  }
  if (const std::string line = digits + '\n'; known != digits) {
    if (const Status noted = write_durable_file(public_file, bytes_of(line)); !noted) {
      spdlog::error("{}", printable(noted.error().message));
    }
  }
  return key;
}

}  // namespace chicane
