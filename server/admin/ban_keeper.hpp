// Keeps the connections and the leaderboard in step with the bans: those of the file, or the shared
// ones, to which the file then only makes changes. For one thread.
#pragma once

#include "server/access/shared_bans.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/runtime/network_thread.hpp"

namespace chicane {

class BanKeeper {
 public:
  /// The references outlive it.
  BanKeeper(std::filesystem::path file, NetworkThread& network, Leaderboard& leaderboard)
      : file_(std::move(file)), network_(&network), leaderboard_(&leaderboard) {}

  /// While the server starts. It takes up what the data folder knows, and then the file.
  Result<SharedBans*> share(const std::filesystem::path& data, MissingLine missing_line);

  /// Those in force.
  Result<std::vector<BanLine>> list();
  /// The changes have no time yet.
  Status change(std::span<const BanChange> changes);
  /// Applies the file if it has changed.
  void follow_file();

 private:
  /// With the size, since emptying a file and filling it can fall in one tick of the system's
  /// clock.
  using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  void enforce(const Bans& bans) const;
  bool is_file_read_only() const;

  std::filesystem::path file_;
  NetworkThread* network_;
  Leaderboard* leaderboard_;
  FileStamp stamp_;
  MissingLine missing_line_ = MissingLine::lifts;
  std::optional<SharedBans> shared_;
};

}  // namespace chicane
