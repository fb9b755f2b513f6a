// A session is one practice, qualifying or race, which its cars share, or one time trial.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/lockstep/authority.hpp"
#include "server/room/room_observer.hpp"
#include "server/room/room_settings.hpp"
#include "server/room/stewarding.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {

/// What a room lends to its sessions.
struct SessionContext {
  RoomSettings settings;
  Outbox& outbox;
  RoomObserver& observer;
  std::uint64_t entropy = 0;
  std::uint32_t heats = 0;

  /// For the next heat. Nobody can foresee it, even from the seeds of the heats before.
  std::uint64_t live_spawn_seed() const {
    const Bytes subject = concatenate({to_little_endian(entropy), to_little_endian(heats)});
    return from_little_endian<std::uint64_t>(derive_from({}, "chicane spawn", subject));
  }

  Authority start_heat(Heat heat) { return {++heats, std::move(heat), settings.pace, outbox}; }
};

struct SessionProgress {
  RacePhase phase = RacePhase::racing;
  std::optional<Microseconds> time_left_us;
  std::optional<std::uint32_t> laps_left;
  std::optional<Microseconds> estimated_to_go_us;
  /// With the calls that are waiting for the next frame.
  SafetyCar safety_car = SafetyCar::off;
};

class Session {
 public:
  virtual ~Session() = default;

  /// The heat that this peer drives in or watches, or null.
  virtual Authority* authority_of(PeerId peer) = 0;
  /// Retires the peer's car, if it has one.
  virtual void leave(PeerId peer) = 0;
  /// Lets a remote driver who comes late drive if it can. If not, it watches or waits.
  virtual bool join_late(const Entrant& entrant) = 0;
  /// Gives the peer a heat to watch, unless it has one. Where each driver has its own heat, the
  /// peer moves to that of `followed`, if that driver is out.
  virtual void place_spectator(PeerId peer, std::string_view followed) = 0;
  /// Gives the car of `former` to `peer`. False if it has none any more.
  virtual bool hand_over(PeerId former, PeerId peer) = 0;

  /// Empty for a time trial, which has none until it ends.
  virtual std::string id() const { return {}; }
  /// Gives the decision for the ledger. A whole-second penalty also goes into the frames.
  virtual Result<Decision> decide(const Ruling& ruling) = 0;
  /// Null in a time trial, where each driver has its own.
  virtual const Heat* shared_heat() const { return nullptr; }
  /// Puts an order of race control into the frames of the shared heat, which takes its kind.
  virtual void add_event(const Event& /*event*/) {}
  /// All that the ledger has about this session.
  virtual void set_decisions(const std::vector<Decision>& /*decisions*/) {}

  /// Its holders and its resumes. The room knows the rest.
  virtual SessionNotes notes() const { return {}; }
  /// Whether a seat has changed hands since the last call. The first call says so.
  virtual bool take_seating_change() { return false; }

  /// Its laps have been taken off the leaderboard, so its next one goes there however slow it is.
  virtual void forget_best_laps(const PublicKey& /*driver*/) {}
  /// Only of a time trial, and if a remote driver has ended a lap since the last call.
  virtual std::optional<Results> take_new_results() { return std::nullopt; }

  /// Seals one frame of each heat that waits for nobody. False if there was none.
  virtual bool advance() = 0;
  /// Sends every frame that has been sealed.
  virtual void flush() = 0;
  virtual bool is_over() const = 0;
  /// Whatever the stewards have decided.
  virtual bool has_finisher() const { return false; }

  virtual SessionProgress progress() const = 0;
  virtual std::vector<Placing> placings() const = 0;
  /// One for each car that has taken part.
  virtual std::vector<RosterLine> lines() const = 0;
  /// Finishes every heat, whether or not it is over.
  virtual SessionResult end() = 0;
};

// The entrants are in the order of the grid, and there is at least one.
std::unique_ptr<Session> start_race(SessionContext& context, const Venue& venue,
                                    const RaceSettings& race, const std::vector<Entrant>& entrants,
                                    const Fixture* fixture);
std::unique_ptr<Session> start_time_trial(SessionContext& context, const Venue& venue,
                                          const RaceSettings& race,
                                          const std::vector<Entrant>& entrants);

/// There is an entrant for each of the holders in the notes.
std::unique_ptr<Session> resume_race(SessionContext& context, InterruptedSession interrupted,
                                     const std::vector<Entrant>& entrants);

}  // namespace chicane
