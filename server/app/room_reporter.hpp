// Passes what happens in one room on to the log, the archive, the broadcast, the leaderboard,
// the league and stdout.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "server/app/console.hpp"
#include "server/archive/archive.hpp"
#include "server/broadcast/broadcasts.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/league/league.hpp"
#include "server/log/rate_limited_log.hpp"
#include "server/metrics/metrics.hpp"

namespace chicane {

/// What the reporters of all rooms share. It outlives them.
struct ReporterServices {
  Archive& archive;
  Leaderboard& leaderboard;
  League& league;
  StorageBudget& budget;
  Console& console;
  Metrics& metrics;
  KeyPair key;
  bool json = false;
  Broadcasts& broadcasts;
};

class RoomReporter final : public RoomObserver {
 public:
  RoomReporter(const RoomSettings& room, const ReporterServices& services);
  /// Before the room opens, which then goes on with this session.
  void adopt(ReopenedSession reopened);

  void log(std::string_view line) override;
  void reconfigured(const RoomSettings& settings) override;
  void locked() override;
  void desynced() override { desyncs_.add(); }
  Status check_disk() const override { return services_->budget.check_disk(); }
  Status check_origin(const std::string& origin) const override {
    return services_->budget.check_origin(origin);
  }
  void remote_driver_entered(const Identity& driver, const std::string& origin) override;
  std::string heat_started(const Heat& heat, const Fixture* fixture) override;
  void driver_entered(const Identity& driver) override;
  void heat_stepped(const Heat& heat, const Frame& frame) override;
  void session_noted(const SessionNotes& notes) override { recording_->note(notes); }
  void checkpoint_reached(const Heat& heat, const Scorer& scorer, std::size_t resumes) override {
    recording_->checkpoint(heat, scorer, resumes);
  }
  bool can_resume() const override;
  std::optional<InterruptedSession> take_interrupted() override {
    return std::exchange(interrupted_, std::nullopt);
  }
  void lap_set(const Ghost& ghost) override;
  void trial_progressed(const Results& results) override;
  void session_ended(const SessionResult& result) override;
  void fixture_skipped(const Fixture& fixture) override;

 private:
  /// A session's result. Whoever stores a part of the session holds it, and the last to let go
  /// prints it. So a script that has read a result finds its files, and its laps.
  std::shared_ptr<std::string> new_announcement() const;
  void start_feed();
  Signer signer() const { return {services_->key, room_.pace == Pace::realtime}; }

  RoomSettings room_;
  HostRoom host_;
  const ReporterServices* services_;
  MetricCounter desyncs_;
  RateLimitedLog log_;
  std::optional<ReplayRecording> recording_;
  std::optional<SessionFeed> feed_;
  std::optional<InterruptedSession> interrupted_;
  std::shared_ptr<std::string> announcement_;
  /// Of this session's remote drivers, who are charged for what it stores.
  std::map<PublicKey, std::string> origins_;
};

}  // namespace chicane
