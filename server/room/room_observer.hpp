// What a room tells the rest of the server, which turns it into logs, output and files. It is told
// on the room's thread, and so must not block.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "server/room/interrupted_session.hpp"
#include "server/room/room_settings.hpp"
#include "shared/formats/replay/ghost_recorder.hpp"
#include "shared/formats/results/results.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

struct Placing {
  Identity driver;
  Standing standing;
  // Of the driver's heat, which outside a time trial is everybody's.
  Tick ticks = 0;
  std::uint64_t hash = 0;
};

/// What a session that has ended means for its championship.
enum class Settlement : std::uint8_t {
  /// It will be run again.
  none,
  counted,
  /// The season goes on without it.
  skipped,
};

struct SessionResult {
  Results results;                // Without the stewards' decisions.
  std::vector<Placing> placings;  // With them, and the winner first. Never empty.
  std::vector<Ghost> ghosts;      // Each driver's best valid lap of a time trial, in that order.
  std::vector<Decision> decisions;
  /// What it was in a championship, if anything.
  std::optional<Fixture> fixture;
  Settlement settlement = Settlement::none;
};

/// By default it ignores everything.
class RoomObserver {
 public:
  virtual ~RoomObserver() = default;

  /// A line for the log. It may hold a client's text.
  virtual void log(std::string_view /*line*/) {}
  /// Between sessions, the room has taken new settings.
  virtual void reconfigured(const RoomSettings& /*settings*/) {}
  /// The room has been given a password. What it stores is private from now on, though its session
  /// may have begun without one.
  virtual void locked() {}
  /// A client says that its hash differs.
  virtual void desynced() {}

  /// Why no session can be stored just now, if that is so; or none that is driven from this origin.
  virtual Status check_disk() const { return {}; }
  virtual Status check_origin(const std::string& /*origin*/) const { return {}; }

  /// A driver who is not the house's takes part in the session.
  virtual void remote_driver_entered(const Identity& /*driver*/, const std::string& /*origin*/) {}

  // Of a heat that cars share.
  /// Gives the session's id. `fixture` is null outside a championship.
  virtual std::string heat_started(const Heat& /*heat*/, const Fixture* /*fixture*/) { return {}; }
  /// Before the frame that holds its join event.
  virtual void driver_entered(const Identity& /*driver*/) {}
  virtual void heat_stepped(const Heat& /*heat*/, const Frame& /*frame*/) {}

  // Of such a heat in real time.
  virtual void session_noted(const SessionNotes& /*notes*/) {}
  /// After `heat_stepped`, every `resume_checkpoint_ticks`.
  virtual void checkpoint_reached(const Heat& /*heat*/, const Scorer& /*scorer*/,
                                  std::size_t /*resumes*/) {}
  /// Whether the running session is being stored well enough to be resumed.
  virtual bool can_resume() const { return false; }
  /// For a room that has just opened: the session that it must go on with, if any.
  virtual std::optional<InterruptedSession> take_interrupted() { return std::nullopt; }

  /// A driver in a time trial has bettered its own best lap of the session, or its best clean one.
  virtual void lap_set(const Ghost& /*ghost*/) {}
  /// A time trial has no replay to work its results out from after a crash. These are those so far.
  virtual void trial_progressed(const Results& /*results*/) {}

  /// After one that settles a fixture, and after a skip, the room waits for a `SeasonPlan`.
  virtual void session_ended(const SessionResult& /*result*/) {}
  virtual void fixture_skipped(const Fixture& /*fixture*/) {}
};

}  // namespace chicane
