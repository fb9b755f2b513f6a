// Keeps the connections and the leaderboard in step with the file of bans. For one thread.
#pragma once

#include "server/access/ban_file.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/runtime/network_thread.hpp"

namespace chicane {

class BanKeeper {
 public:
  /// The references outlive it.
  BanKeeper(std::filesystem::path file, NetworkThread& network, Leaderboard& leaderboard)
      : file_(std::move(file)), network_(&network), leaderboard_(&leaderboard) {}

  Result<BanFile> read() const { return BanFile::read(file_); }
  Status save(const BanFile& file);
  /// Applies the file if it has changed.
  void follow_file();

 private:
  /// With the size, since emptying a file and filling it can fall in one tick of the system's
  /// clock.
  using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  std::filesystem::path file_;
  NetworkThread* network_;
  Leaderboard* leaderboard_;
  FileStamp stamp_;
};

}  // namespace chicane
