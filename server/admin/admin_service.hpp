// Carries out admins' orders, one at a time, on a thread that may wait for the rooms and the disk.
// It also keeps the connections in step with the file of bans.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "server/access/ban_file.hpp"
#include "server/archive/archive.hpp"
#include "server/base/worker.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/runtime/network_thread.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

struct AdminOrder {
  std::string room;     // Empty where only one can be meant.
  std::string subject;  // A driver's name. For some orders it is a key, an address or an id.
  std::string reason;
  std::int16_t penalty_s = 0;
  bool with_address = false;  // A ban on a driver covers its address too.
};

class AdminService {
 public:
  using Action = Result<Json> (AdminService::*)(const AdminOrder&);

  /// Reads the config again and applies it. It says what it did, or why it did nothing.
  using Reload = std::function<Result<std::string>()>;

  /// The references outlive the service.
  AdminService(RoomManager& rooms, NetworkThread& network, Leaderboard& leaderboard,
               Archive& archive, std::filesystem::path ban_file, Reload reload);

  /// From any thread. `on_done` runs on the service's, or at once if too many orders wait.
  void submit(Action action, AdminOrder order,
              const std::function<void(const Result<Json>&)>& on_done);

  // The actions.
  Result<Json> reload(const AdminOrder& order);
  Result<Json> go(const AdminOrder& order);
  Result<Json> restart(const AdminOrder& order);
  Result<Json> skip(const AdminOrder& order);
  Result<Json> kick(const AdminOrder& order);
  Result<Json> penalise(const AdminOrder& order);
  Result<Json> ban(const AdminOrder& order);
  Result<Json> unban(const AdminOrder& order);
  Result<Json> remove_laps(const AdminOrder& order);
  Result<Json> remove_lap(const AdminOrder& order);
  Result<Json> readmit_lap(const AdminOrder& order);
  Result<Json> remove_result(const AdminOrder& order);
  Result<Json> list_drivers(const AdminOrder& order);
  Result<Json> list_bans(const AdminOrder& order);

 private:
  /// With the size, since emptying a file and filling it can fall in one tick of the system's
  /// clock.
  using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  using LapRemoval = void (Leaderboard::*)(const std::string&,
                                           const Leaderboard::OnAnswer<RemovedLaps>&);

  void follow_ban_file();
  Status save(const BanFile& file);

  Result<std::vector<JoinedClient>> clients_in(const AdminOrder& order);
  Result<std::vector<std::string>> targets_named(const AdminOrder& order);
  Result<RemovedLaps> await_removal(LapRemoval removal, const std::string& subject);
  Result<RoomId> room_of(const AdminOrder& order) const;
  Result<Json> tell_room(const AdminOrder& order, std::string done,
                         std::function<Status(Room&, Instant)> action);

  RoomManager* rooms_;
  NetworkThread* network_;
  Leaderboard* leaderboard_;
  Archive* archive_;
  std::filesystem::path ban_file_;
  Reload reload_;
  FileStamp bans_stamp_;
  Worker::Allowance orders_;
  Worker worker_;
};

}  // namespace chicane
