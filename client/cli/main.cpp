#include "client/cli/commands.hpp"

namespace chicane {
namespace {

void add_commands(Command& program) {
  program.example("chicane lap --out lap.ghost && chicane verify lap.ghost");
  declare_bot(program.subcommand("bot", "Joins a server with built-in drivers"));
  declare_scr(program.subcommand("scr", "Lets TORCS SCR bots race, here or on a server"));
  declare_admin(program.subcommand("admin", "Gives orders to a running server"));
  declare_standings(program.subcommand("standings", "Shows a championship's tables"));
  declare_sign_up(program.subcommand("sign-up", "Asks for a bot's place in a championship"));
  declare_tournament(
      program.subcommand("tournament", "Races bots over several tracks, and gives a table"));
  declare_lap(program.subcommand("lap", "Has the built-in driver set a flying lap, offline"));
  declare_verify(program.subcommand(
      "verify", "Re-simulates ghosts and replays, and refuses any that is false"));
  declare_replay(program.subcommand(
      "replay",
      "Plays a ghost or a replay, and exports its telemetry; checks no digest or signature"));
  declare_results(program.subcommand("results", "Works out a session's results from its replay"));
  declare_inspect(
      program.subcommand("inspect", "Describes a ghost or a replay without simulating it"));
  declare_compare(program.subcommand("compare", "Shows where one ghost gains time on another"));
  declare_key(program.subcommand("key", "Shows your key and the servers that you trust"));
  declare_leaderboard(program.subcommand("leaderboard", "Shows a server's fastest laps"));
  declare_upload(program.subcommand("upload", "Enters ghosts on a server's leaderboard"));
  declare_download(program.subcommand("download", "Fetches a leaderboard's ghost and verifies it"));
  declare_audit(program.subcommand(
      "audit", "Recomputes a server's boards, results and championships from its signed files"));
  declare_track(program.subcommand("track", "Checks and describes a track, and draws its map"));
  declare_car(program.subcommand("car", "Checks a car, and gives its id"));
  declare_lab(program.subcommand("lab", "Runs experiments on the car, and checks their figures"));
  declare_drive(program.subcommand("drive", "Drives one car with scripted inputs"));
  declare_tyre(program.subcommand("tyre", "Prints a tyre's steady forces on a dry road, as CSV"));
  declare_selftest(
      program.subcommand("selftest", "Checks that this machine simulates as every other does"));
}

}  // namespace
}  // namespace chicane

int main(int argc, char** argv) {
  return chicane::run_program(argc, argv, "chicane", "Drives, replays and verifies Chicane races.",
                              chicane::add_commands);
}
