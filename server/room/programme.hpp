// A room's programme: its sessions in turn, on each of its tracks in turn.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "server/lockstep/authority.hpp"
#include "server/room/planner.hpp"
#include "server/room/room_settings.hpp"

namespace chicane {

/// One track of the programme.
struct Round {
  std::uint32_t number = 0;
  Venue venue;
  SharedBytes welcome;
  /// For each car that a house driver takes. Only this round and the next have them.
  std::vector<FuturePlan> plans;
};

class Programme {
 public:
  Programme(const RoomSettings& settings, Planner planner);

  const Round& round() const { return rounds_[round_]; }
  /// The one under way, or else the next.
  const RaceSettings& session() const { return sessions_[session_]; }
  bool is_first_session() const { return session_ == 0; }
  bool is_last_session() const { return session_ + 1 == sessions_.size(); }

  /// Whether a session can start without waiting for a plan.
  bool has_plans() const;
  void plan_next_round() { plan(rounds_[(round_ + 1) % rounds_.size()]); }

  void advance();
  /// To the first session on this track.
  void rewind();

  /// The drivers who set a time in qualifying, fastest first. It holds until the next track.
  void set_grid(std::vector<PublicKey> grid) { grid_ = std::move(grid); }
  /// For a race, moves those drivers to the front. The others keep their order.
  void arrange(std::vector<Entrant>& entrants) const;

 private:
  void plan(Round& round) const;

  Planner planner_;
  std::size_t house_cars_;
  std::vector<Round> rounds_;
  std::vector<RaceSettings> sessions_;
  std::size_t round_ = 0;
  std::size_t session_ = 0;
  std::vector<PublicKey> grid_;
};

}  // namespace chicane
