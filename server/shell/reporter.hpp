// Passes what happens in one room on to the log, the archive, the leaderboard and stdout.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "server/archive/archive.hpp"
#include "server/host/note_log.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/metrics/metrics.hpp"
#include "server/shell/console.hpp"

namespace chicane {

/// What the reporters of all rooms share. It outlives them.
struct Outlets {
  Archive& archive;
  Leaderboard& leaderboard;
  StorageBudget& budget;
  Console& console;
  Metrics& metrics;
  KeyPair key;
  bool json = false;
};

class Reporter final : public RoomObserver {
 public:
  Reporter(const RoomSettings& room, const Outlets& outlets);

  void note(std::string_view line) override;
  void desynced() override { desyncs_.add(); }
  Status check_disk() const override { return outlets_->budget.check_disk(); }
  Status check_origin(const std::string& origin) const override {
    return outlets_->budget.check_origin(origin);
  }
  void remote_driver_entered(const Identity& driver, const std::string& origin) override;
  void heat_started(const Heat& heat) override;
  void driver_entered(const Identity& driver) override { recording_->introduce(driver); }
  void heat_stepped(const Heat& heat, const Frame& frame) override;
  void lap_set(const Ghost& ghost) override;
  void trial_progressed(const Results& results) override;
  void session_ended(const SessionResult& result) override;

 private:
  /// A session's result. Whoever stores a part of the session holds it, and the last to let go
  /// prints it. So a script that has read a result finds its files, and its laps.
  std::shared_ptr<std::string> new_announcement() const;

  RoomSettings room_;
  HostRoom host_;
  const Outlets* outlets_;
  Signer signer_;
  MetricCounter desyncs_;
  NoteLog notes_;
  std::optional<ReplayRecording> recording_;
  std::shared_ptr<std::string> announcement_;
  /// Of this session's remote drivers, who are charged for what it stores.
  std::map<PublicKey, std::string> origins_;
};

}  // namespace chicane
