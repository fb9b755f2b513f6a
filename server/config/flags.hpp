// The flags of chicane-server. One that is given overrides the config file, in every room.
#pragma once

#include "server/config/config.hpp"
#include "shared/cli/command_line.hpp"
#include "shared/cli/content_options.hpp"

namespace chicane {

class ServerFlags {
 public:
  /// The command then points into this object.
  void declare(Command& program);

  /// Once the arguments are parsed: the file, the environment and the flags, in rising priority.
  Result<ServerConfig> config(const Command& program) const;
  bool only_checks() const { return check_; }

 private:
  void declare_room(Command& program);
  void declare_endurance(Command& program);
  void declare_fleet(Command& program);
  Status apply(const Command& program, RoomConfig& room) const;

  ServerConfig server_;
  RoomConfig room_{.laps = default_laps};
  std::uint64_t seed_ = 0;
  double fuel_rate_ = 0;
  double wear_rate_ = 0;
  int stops_ = 0;
  std::string rain_;
  ContentOptions content_;
  bool check_ = false;
};

}  // namespace chicane
