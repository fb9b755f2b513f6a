// The commands of `chicane`. Each has a file of its own.
#pragma once

#include <memory>

#include "client/cli/require.hpp"
#include "shared/cli/command_line.hpp"

namespace chicane {

/// Makes `run` the command's action. Returns the options that it will get, for the flags to fill.
template <class Options>
Options& set_action(Command& command, Exit (*run)(const Options&)) {
  const auto options = std::make_shared<Options>();
  command.action([options, run] { return run(*options); });
  return *options;
}

void declare_bot(Command command);
void declare_scr(Command command);
void declare_admin(Command command);
void declare_standings(Command command);
void declare_sign_up(Command command);
void declare_tournament(Command command);
void declare_lap(Command command);
void declare_verify(Command command);
void declare_replay(Command command);
void declare_results(Command command);
void declare_inspect(Command command);
void declare_compare(Command command);
void declare_key(Command command);
void declare_leaderboard(Command command);
void declare_upload(Command command);
void declare_download(Command command);
void declare_audit(Command command);
void declare_track(Command command);
void declare_car(Command command);
void declare_lab(Command command);
void declare_drive(Command command);
void declare_tyre(Command command);
void declare_selftest(Command command);

}  // namespace chicane
