#pragma once

#include "client/join/join_options.hpp"
#include "shared/cli/command_line.hpp"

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
}

}  // namespace chicane
