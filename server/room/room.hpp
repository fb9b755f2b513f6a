// A room: it takes drivers in, and runs one session after another. It does no I/O, and knows
// nothing of transports or signatures. Each of its jobs has a class of its own, and `update` calls
// them in turn.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "server/room/note_taker.hpp"
#include "server/room/race_control.hpp"
#include "server/room/roster_sender.hpp"
#include "server/room/session_scheduler.hpp"
#include "server/room/snapshot_limiter.hpp"
#include "server/room/tick_scheduler.hpp"

namespace chicane {

/// A room at one moment, for those who only look.
struct RoomView {
  message::Roster roster;
  std::size_t track = 0;  // Of the room's.
  RaceSettings session;
  /// Empty between sessions.
  std::vector<Placing> placings;
  std::optional<SessionProgress> progress;
  std::size_t drivers = 0;         // Who are connected.
  std::size_t absent_drivers = 0;  // Whose cars wait for them.
  std::string session_id;
  bool paused = false;
  /// The pause has no countdown, and waits for nobody but an admin.
  bool paused_by_admin = false;
  /// The race would start again for a remote driver who came now.
  bool gives_way = false;
  /// In a championship: the one under way, or else the next or the last.
  std::optional<Fixture> fixture;
  SeasonHold season_hold = SeasonHold::none;
  /// It takes no new driver, and closes after the running session.
  bool draining = false;
  bool closed = false;
  bool has_had_session = false;
};

class Room {
 public:
  /// `entropy` is random; the outbox and the observer outlive the room.
  Room(const RoomSettings& settings, std::uint64_t entropy, Outbox& outbox, RoomObserver& observer,
       Planner planner = plan_when_asked);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  const RoomSettings& settings() const { return state_.settings(); }
  RoomView view() const;

  /// Before anything else. The caller has checked that the room's settings fit the session.
  void take_up(InterruptedSession session, Instant now) {
    sessions_.resume_session(std::move(session), now);
  }
  void take(const ClientEvent& event, Instant now) { clients_.take(event, now); }
  /// Starts, advances and ends sessions. Call it after anything else, and at `next_wake`. Returns
  /// the ticks that the clock asked for.
  DueTicks update(Instant now);
  Instant next_wake() const { return next_wake_; }

  /// Whether a change now would cut short a session. An endless time trial that no remote driver
  /// is in does not count.
  bool is_busy() const;
  /// Only while it is not busy. The members stay, unless the new settings would not let them in.
  void reconfigure(RoomSettings settings, Instant now);
  /// Ends the session where it stands, and says goodbye to everyone.
  void close(const message::Goodbye& goodbye) { sessions_.close(goodbye); }
  /// As `close`, but a paused session that can be resumed is left for the server's next start.
  void shut_down();
  /// Starts no more sessions, and closes when the running one has ended, or else at `deadline`.
  void drain(Instant deadline, Instant now);
  bool is_closed() const { return state_.closed; }

  /// `is_answer` if it takes account of the last fixture that the observer was told of.
  void follow(SeasonPlan plan, bool is_answer) {
    state_.programme.receive(std::move(plan), is_answer);
  }
  /// All that the ledger has about a session of this room.
  void set_decisions(const std::string& session_id, const std::vector<Decision>& decisions);

  // An admin's orders. A driver is a name, or a key in hex.
  Status go();
  Status restart(Instant now);
  /// Ends the session that is under way, or else passes over the next.
  Status skip(Instant now) { return sessions_.skip(now); }
  Status pause();
  Status resume(Instant now);
  Status kick(std::string_view name, std::string_view reason) {
    return clients_.kick(name, reason);
  }
  /// About the running session. The caller puts it in the ledger.
  Result<Decision> decide(const Ruling& ruling);
  Status order_drive_through(std::string_view driver, std::string_view reason) {
    return chicane::order_drive_through(state_, driver, reason);
  }
  Status set_safety_car(bool is_out) { return chicane::set_safety_car(state_, is_out); }
  /// For the next race, outside a championship.
  void set_grid(std::vector<PublicKey> keys) { state_.programme.set_grid(std::move(keys)); }
  RoomChat& chat() { return state_.chat; }
  void forget_best_laps(const PublicKey& driver);

 private:
  void start_when_due(Instant now);
  void watch_returns(Instant now);
  bool is_endless() const;
  Instant drained_at(Instant now);
  DueTicks run_session(Instant now);
  void place_spectators();
  void report_progress(Instant now);
  void wake_by(Instant moment) { next_wake_ = std::min(next_wake_, moment); }

  RoomState state_;
  Admission admission_{state_};
  ClientHandler clients_{state_, admission_};
  SessionScheduler sessions_{state_, admission_, clients_};
  TickScheduler ticks_{Instant{}};
  RosterSender rosters_;
  SnapshotLimiter snapshots_;
  NoteTaker notes_;
  Instant next_member_check_{};
  Instant next_progress_report_{};
  Instant next_wake_{};
};

}  // namespace chicane
