// The flags of the commands that field a driver.
#pragma once

#include "client/cli/require.hpp"
#include "client/join/join_options.hpp"
#include "shared/bots/driver/skill.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"
#include "shared/crypto/key_store.hpp"

namespace chicane {

inline void add_join_flags(Command& command, JoinOptions& options) {
  command.text("--name", options.name, "The driver's name; several are numbered");
  command.text("--car", options.car,
               "One of the room's cars: its name, or a file (default: the first)");
  command.text("--key", options.key_file,
               "Derive the drivers' keys from this file, not from yours");
  command.text("--password-file", options.password_file, "A file that holds the room's password");
  command.text("--server-key", options.server_key,
               "Join only the server with this key, or this name in your trusted list");
  command.number("--reconnect-s", options.reconnect_s, 0, 86'400,
                 "How long to try to get back into a real-time session");
}

/// `--skill`, for the commands that have a built-in driver.
class SkillFlag {
 public:
  void add_to(Command& command) {
    command.choice("--skill", name_, {skill_names.begin(), skill_names.end()},
                   "How good the driver is; mixed leaves it to each driver's seed");
  }

  Skill value() const { return *skill_named(name_); }

 private:
  std::string name_{name_of(Skill::pro)};
};

/// The key that signs the file `--out`, which must overwrite neither it nor the content.
inline KeyPair key_to_sign(const std::string& out, const std::string& key_file,
                           const ContentOptions& content) {
  KeyPair key = out.empty() ? KeyPair::generate() : require(load_user_key(key_file));
  // Only now, since the user's own key is made on first use.
  const Result<std::filesystem::path> own = user_key_file();
  require(check_spares_inputs("--out", out,
                              {key_file, own ? own->string() : "", content.track,
                               content.track_options.right_edge, content.car}));
  return key;
}

}  // namespace chicane
