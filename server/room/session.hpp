// A session is one practice, qualifying or race, which its cars share, or one time trial.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/lockstep/authority.hpp"
#include "server/room/room_observer.hpp"
#include "server/room/room_settings.hpp"
#include "shared/base/random.hpp"

namespace chicane {

/// What a room lends to its sessions.
struct SessionContext {
  RoomSettings settings;
  Outbox& outbox;
  RoomObserver& observer;
  /// Seeded by chance and not by the settings, so that nobody can foresee a live spawn.
  Random spawn_seeds;
  std::uint32_t heats = 0;

  Authority start_heat(Heat heat) { return {++heats, std::move(heat), settings.pace, outbox}; }
};

struct SessionProgress {
  RacePhase phase = RacePhase::racing;
  std::optional<Microseconds> time_left_us;
  std::optional<std::uint32_t> laps_left;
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
  virtual void add_spectator(PeerId peer) = 0;
  /// Gives the car of `former` to `peer`. False if it has none any more.
  virtual bool hand_over(PeerId former, PeerId peer) = 0;
  virtual Status penalise(std::string_view name, std::int16_t seconds) = 0;

  /// Its laps have been taken off the leaderboard, so its next one goes there however slow it is.
  virtual void forget_best_laps(const PublicKey& /*driver*/) {}
  /// Only of a time trial, and if a remote driver has ended a lap since the last call.
  virtual std::optional<Results> take_new_results() { return std::nullopt; }

  /// Seals one frame of each heat that waits for nobody. False if there was none.
  virtual bool advance() = 0;
  virtual bool is_over() const = 0;

  virtual SessionProgress progress() const = 0;
  virtual std::vector<Placing> placings() const = 0;
  /// One for each car that has taken part.
  virtual std::vector<RosterLine> lines() const = 0;
  /// Finishes every heat, whether or not it is over.
  virtual SessionResult end() = 0;
};

// The entrants are in the order of the grid, and there is at least one.
std::unique_ptr<Session> start_race(SessionContext& context, const Venue& venue,
                                    const RaceSettings& race, const std::vector<Entrant>& entrants);
std::unique_ptr<Session> start_time_trial(SessionContext& context, const Venue& venue,
                                          const RaceSettings& race,
                                          const std::vector<Entrant>& entrants);

}  // namespace chicane
