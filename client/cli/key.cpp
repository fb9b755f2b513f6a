#include <algorithm>
#include <filesystem>
#include <memory>

#include "client/cli/commands.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/seal.hpp"

namespace chicane {
namespace {

struct KeyOptions {
  std::string file;
  std::string server;
  std::string name;
  bool json = false;
};

Exit show(const KeyOptions& options) {
  const auto [key, name] = require(load_named_user_key());
  const std::vector<TrustedServer> servers = require(load_trusted_servers());
  for (const TrustedServer& server : servers) {
    if (!server.name_encoding) {
      print_warning(server.name_encoding.error().message);
    }
  }
  const std::string file = user_key_file()->string();
  if (options.json) {
    Json line{{"key", format_hex(key.public_key())},
              {"name", name.empty() ? Json() : Json(name)},
              {"file", file},
              {"trusted", Json::array()}};
    for (const TrustedServer& server : servers) {
      line["trusted"].push_back({{"key", format_hex(server.key)}, {"name", server.name}});
    }
    print_json(line);
    return Exit::done;
  }
  fmt::print("your key  {}\n", format_hex(key.public_key()));
  if (!name.empty()) {
    fmt::print("your name {}\n", name);
  }
  fmt::print("kept in   {}\n", printable(file));
  for (const TrustedServer& server : servers) {
    fmt::print("trusted   {} {}\n", format_hex(server.key), server.name);
  }
  return Exit::done;
}

void export_key(const KeyOptions& options) {
  const auto [key, name] = require(load_named_user_key());
  require(save_key(options.file, key, name));
}

Exit make_server_key(const KeyOptions& options) {
  const KeyPair key = KeyPair::generate();
  require(save_key(options.file, key));
  const std::string digits = format_hex(key.public_key());
  if (options.json) {
    print_json({{"key", digits}, {"file", options.file}});
  } else {
    fmt::print("new key   {}\nkept in   {}\n", digits, printable(options.file));
  }
  return Exit::done;
}

void name_key(const KeyOptions& options) {
  require(check_name(options.name));
  require(load_user_key());
  require(rename_key(require(user_key_file()), options.name));
}

// The old key is kept, because the names and laps that belong to it would be lost with it.
void import_key(const KeyOptions& options) {
  const auto [key, name] = require(load_named_key(options.file));
  const std::filesystem::path own = require(user_key_file());
  const Result<KeyPair> old = load_key(own);
  if (old && old->public_key() == key.public_key()) {
    require(name.empty() ? Status() : rename_key(own, name));
    return;
  }
  std::error_code error;
  if (std::filesystem::exists(own, error)) {
    std::filesystem::path kept;
    for (int number = 1; kept.empty() || std::filesystem::exists(kept, error); ++number) {
      kept = fmt::format("{}.old{}", own.string(), number);
    }
    if (std::rename(own.c_str(), kept.c_str()) != 0) {
      give_up(file_error(own, "rename"));
    }
    print_warning(fmt::format("your previous key is now {}", kept.string()));
  }
  require(save_key(own, key, name));
}

void trust(const KeyOptions& options) {
  const PublicKey key = require(parse_public_key(options.server));
  std::vector<TrustedServer> servers = require(load_trusted_servers());
  std::erase_if(servers, [&](const TrustedServer& server) { return server.key == key; });
  if (!options.name.empty()) {
    require(check_name(options.name), "--name");
    if (std::ranges::count(servers, options.name, &TrustedServer::name) > 0) {
      give_up(fail("--name: '{}' is another trusted server's; expected a new name", options.name));
    }
  }
  require(set_trusted_server(key, options.name));
}

void distrust(const KeyOptions& options) {
  const std::vector<TrustedServer> servers = require(load_trusted_servers());
  const PublicKey key = require(find_server_key(servers, options.server));
  if (std::ranges::count(servers, key, &TrustedServer::key) == 0) {
    give_up(fail("{} is not a trusted server; 'chicane key' lists them", options.server));
  }
  require(set_trusted_server(key, std::nullopt));
}

void sign(const KeyOptions& options) {
  const Replay ghost = require(open_replay_file(options.file));
  const KeyPair own = require(load_user_key());
  const std::optional<GhostClaim>& claim = ghost.header.ghost;
  const bool by_bot = claim && claim->driver.key != own.public_key();
  const Result<Bytes> file = countersign(ghost, by_bot ? own.derive(claim->driver.name) : own);
  require(write_file(options.file, require(file, options.file)));
}

}  // namespace

void declare_key(Command command) {
  const auto options = std::make_shared<KeyOptions>();
  command.example("chicane key");
  command.flag("--json", options->json, "Prints one JSON object");
  command.action([options] { return show(*options); });

  Command make = command.subcommand("make", "Makes a new key file, for a server's --key-file");
  make.example("chicane key make fleet.key");
  make.flag("--json", options->json, "Prints one JSON object");
  make.required_text("file", options->file, "It must not exist yet");
  make.action([options] { return make_server_key(*options); });

  // Each of these ends by showing how things now stand.
  const auto add = [&](const std::string& name, const std::string& summary,
                       const std::string& arguments, void (*change)(const KeyOptions&)) {
    Command sub = command.subcommand(name, summary);
    sub.example(fmt::format("chicane key {} {}", name, arguments));
    sub.flag("--json", options->json, "Prints one JSON object");
    sub.action([options, change] {
      change(*options);
      return show(*options);
    });
    return sub;
  };
  add("name", "Gives your key the name that you drive under", "Ada", name_key)
      .required_text("name", options->name, "It goes with the key, in its file");
  add("export", "Copies your secret key and your name to a new file", "backup.key", export_key)
      .required_text("file", options->file, "It must not exist yet");
  add("import", "Makes a key file your key, and keeps the old one", "backup.key", import_key)
      .required_text("file", options->file, "From 'chicane key export', or from the page");
  Command trusting =
      add("trust", "Counts laps that a server witnessed", "KEY --name league", trust);
  trusting.required_text("key", options->server, "The server's public key: 64 hex digits");
  trusting.text("--name", options->name, "What to call it");
  add("distrust", "Stops trusting a server", "league", distrust)
      .required_text("server", options->server, "Its key or its name");
  add("sign", "Adds your signature to a ghost of yours that a server recorded", "lap.ghost", sign)
      .required_text("file", options->file, "The ghost, which is changed in place");
}

}  // namespace chicane
