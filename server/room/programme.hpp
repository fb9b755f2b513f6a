// A room's programme: its sessions in turn, on each of its tracks in turn.
#pragma once

#include <cstdint>
#include <vector>

#include "server/lockstep/authority.hpp"
#include "server/room/planner.hpp"
#include "server/room/room_observer.hpp"
#include "server/room/room_settings.hpp"

namespace chicane {

/// One track of the programme.
struct Round {
  /// Names its track and cars in Welcome and Ready. No other round of the room ever has it.
  std::uint32_t id = 0;
  Venue venue;
  SharedBytes welcome;
  /// For each car that a house driver takes. Only this round and the next have them.
  std::vector<FuturePlan> plans;
};

class Programme {
 public:
  Programme(const RoomSettings& settings, Planner planner);

  const Round& round() const { return rounds_[round_]; }
  std::size_t track_index() const { return round_; }
  /// The one under way, or else the next.
  const RaceSettings& session() const { return sessions_[session_]; }
  bool is_first_session() const { return session_ == 0; }
  bool is_last_session() const { return session_ + 1 == sessions_.size(); }

  /// Whether a session can start without waiting for a plan.
  bool has_plans() const;
  void plan_next_round() { plan(rounds_[(round_ + 1) % rounds_.size()]); }

  /// Takes new settings. It keeps its place and its grid if they still have the present track, and
  /// otherwise goes to their first.
  void revise(const RoomSettings& settings);
  void advance();
  /// To the first session on this track.
  void rewind();

  /// From the drivers who set a time in qualifying. It holds until the next track.
  void set_grid(const std::vector<Placing>& qualifying);
  /// For a race, moves those drivers to the front. The others keep their order.
  void arrange(std::vector<Entrant>& entrants) const;

 private:
  void load(const RoomSettings& settings);
  void plan(Round& round) const;

  Planner planner_;
  std::size_t house_cars_ = 0;
  std::vector<Round> rounds_;
  std::vector<RaceSettings> sessions_;
  std::size_t round_ = 0;
  std::size_t session_ = 0;
  std::vector<PublicKey> grid_;
};

}  // namespace chicane
