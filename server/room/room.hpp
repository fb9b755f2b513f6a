// A room: it takes drivers in, and runs one session after another. It does no I/O, and knows
// nothing of transports or signatures.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/room/client_event.hpp"
#include "server/room/session.hpp"
#include "server/room/start_scheduler.hpp"
#include "server/room/tick_scheduler.hpp"

namespace chicane {

/// At stepped pace, a driver who keeps the others waiting for this long is dropped.
inline constexpr std::chrono::seconds answer_limit{10};
/// For fetching and loading the track and the cars.
inline constexpr std::chrono::seconds loading_limit{60};

/// The least time between two snapshots for one client, between any two of a room, and between two
/// rosters. They bound the work and the bytes that clients can ask for.
inline constexpr std::chrono::seconds client_snapshot_interval{2};
inline constexpr std::chrono::milliseconds room_snapshot_interval{20};
inline constexpr std::chrono::milliseconds roster_interval{250};
/// During a session rosters also keep to 4 kbit/s, since frames wait behind them.
inline constexpr std::chrono::milliseconds roster_byte_interval{2};

/// A weekend that everybody has left is given up after this long.
inline constexpr std::chrono::seconds desertion_limit{30};

/// A room at one moment, for those who only look.
struct RoomView {
  message::Roster roster;
  std::uint32_t round = 0;
  RaceSettings session;
  /// Empty between sessions.
  std::vector<Placing> placings;
  std::optional<SessionProgress> progress;
  std::size_t drivers = 0;  // Who are connected.
};

class Room {
 public:
  /// `entropy` is random; the outbox and the observer outlive the room.
  Room(RoomSettings settings, std::uint64_t entropy, Outbox& outbox, RoomObserver& observer,
       Planner planner = plan_when_asked);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  const RoomSettings& settings() const { return context_.settings; }
  RoomView view() const;

  /// Ignores all but `Admit` for a peer that is not in the room.
  void take(const ClientEvent& call, Instant now);

  /// Starts, advances and ends sessions. Call it after anything else, and at `next_wake`. Returns
  /// the ticks that the clock asked for.
  DueTicks update(Instant now);
  Instant next_wake() const { return next_wake_; }

  /// Ends the session where it stands, and says goodbye to everyone.
  void close(const message::Goodbye& goodbye);
  bool is_closed() const { return closed_; }

  // An admin's orders.
  Status go();
  Status restart(Instant now);
  /// Ends the session that is under way, or else passes over the next.
  Status skip(Instant now);
  Status kick(std::string_view name, std::string_view reason);
  Status penalise(std::string_view name, std::int16_t seconds);
  void forget_best_laps(const PublicKey& driver);

 private:
  // In room_members.cpp.
  void handle(PeerId peer, const client_event::Admit& admit, Instant now);
  void handle(PeerId peer, const client_event::Deliver& deliver, Instant now);
  void handle(PeerId peer, const client_event::Dismiss& dismissal, Instant now);
  void handle(PeerId peer, const client_event::Leave& leave, Instant now);
  std::optional<message::Goodbye> objection_to(const client_event::Admit& admit) const;
  bool is_too_late() const;
  bool has_live_car(PeerId peer) const;
  std::optional<PeerId> peer_displaced_by(const client_event::Admit& admit) const;
  void hear(PeerId peer, Member& member, const message::Ready& ready);
  void take_in(PeerId peer, const Member& member);
  void dismiss(PeerId peer, const message::Goodbye& goodbye);
  void remove(PeerId peer, std::string_view why);
  bool awaits(PeerId peer) const;
  void drop_laggards(Instant now);
  void retire_absentees(Instant now);
  std::optional<message::Goodbye> storage_objection(const std::string& origin) const;
  bool dismiss_unaffordable();

  Authority* authority_of(PeerId peer) const;
  message::Roster make_roster() const;
  void send_roster(Instant now);
  void serve_followers(Instant now);
  void start_when_due(Instant now);
  void start_session(Instant now);
  void report_progress(Instant now);
  DueTicks advance_session(Instant now);
  void end_session();
  void move_on(Instant now);
  void watch_for_desertion(Instant now);
  void wake_by(Instant moment) { next_wake_ = std::min(next_wake_, moment); }

  template <class... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) const {
    context_.observer.note(fmt::format(format, std::forward<Args>(args)...));
  }

  SessionContext context_;
  Programme programme_;
  StartScheduler starter_;
  Random random_;
  Membership membership_;
  message::Roster roster_;  // As last sent.
  Instant roster_from_{};
  Instant snapshot_from_{};
  Instant tend_from_{};
  Instant progress_from_{};

  std::unique_ptr<Session> session_;
  /// While a weekend that has begun has nobody in it.
  Instant abandon_at_ = never;
  TickScheduler ticks_{Instant{}};
  Instant next_wake_{};
  bool closed_ = false;
};

}  // namespace chicane
