// The commands of `chicane`. Each has a file of its own.
#pragma once

#include "shared/cli/command_line.hpp"

namespace chicane {

void add_bot_command(Command& program);
void add_scr_command(Command& program);
void add_admin_command(Command& program);
void add_lap_command(Command& program);
void add_verify_command(Command& program);
void add_replay_command(Command& program);
void add_results_command(Command& program);
void add_inspect_command(Command& program);
void add_compare_command(Command& program);
void add_key_command(Command& program);
void add_leaderboard_command(Command& program);
void add_upload_command(Command& program);
void add_download_command(Command& program);
void add_track_command(Command& program);
void add_car_command(Command& program);
void add_lab_command(Command& program);
void add_drive_command(Command& program);
void add_tyre_command(Command& program);
void add_selftest_command(Command& program);

}  // namespace chicane
