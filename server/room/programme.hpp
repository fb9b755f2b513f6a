// A room's programme: its sessions in turn, on each of its tracks in turn. A room with a
// championship follows that championship's plan instead.
#pragma once

#include "server/lockstep/authority.hpp"
#include "server/room/interrupted_session.hpp"
#include "server/room/planner.hpp"
#include "server/room/season_plan.hpp"

namespace chicane {

/// One track of the programme.
struct Round {
  /// Names its track and cars in Welcome and Ready. No other round of the room ever has it.
  std::uint32_t id = 0;
  Venue venue;
  std::string track_id;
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
  bool is_first_session() const { return followed_ ? followed_->opens_round : session_ == 0; }
  bool is_last_session() const {
    return followed_ ? session().kind == SessionKind::race : session_ + 1 == sessions_.size();
  }
  StartRule start_rule() const { return followed_ ? followed_->start : start_rule_; }

  /// Whether a session can start without waiting for a plan.
  bool has_plans() const;
  void plan_next_round() { plan(rounds_[(round_ + 1) % rounds_.size()]); }

  /// Takes new settings. It keeps its place and its grid if they still have the present track, and
  /// otherwise goes to their first.
  void revise(const RoomSettings& settings);
  /// In a season it only waits to be told what comes next.
  void advance();
  /// To the first session on this track.
  void rewind();

  ProgrammePlace place() const { return {round_, session_, grid()}; }
  /// The place is one that it has. Its grid then counts as an admin's.
  void go_to(const ProgrammePlace& place);

  /// The drivers who set a time get the front of the grid. That holds until the next track.
  void set_qualifying(std::string session_id, Results facts, std::vector<Decision> decisions);
  /// They change the grid if they are about its qualifying.
  void set_decisions(const std::string& session_id, std::vector<Decision> decisions);
  /// An admin's grid, which comes before that of qualifying.
  void set_grid(std::vector<PublicKey> keys) { admins_grid_ = std::move(keys); }
  /// For a race, moves those drivers to the front. The others keep their order.
  void arrange(std::vector<Entrant>& entrants) const;

  bool has_season() const { return has_season_; }
  /// `is_answer` if it takes account of the session that `advance` left behind.
  void receive(SeasonPlan plan, bool is_answer);
  /// Between sessions, goes to where the latest plan says. True if that had changed.
  bool follow_plan();
  /// The plan in force, or null. A running session keeps the one that it started by.
  const SeasonPlan* season() const { return followed_ ? &*followed_ : nullptr; }
  SeasonHold season_hold() const;
  /// Those of the latest plan, so that a new entrant may join at once.
  std::span<const RoomEntry> entries() const;
  /// Null if the key has none.
  const RoomEntry* entry_of(const PublicKey& key) const;
  /// That of the plan in force, or null.
  const Fixture* fixture() const { return followed_ ? &followed_->fixture : nullptr; }
  /// By the plan in force, for the entrant's key and car.
  std::uint16_t ballast_kg(const Entrant& entrant) const;

 private:
  struct Qualifying {
    std::string id;
    Results facts;
    std::vector<Decision> decisions;
  };

  void load(const RoomSettings& settings);
  void plan(Round& round) const;
  void go_to_round(std::size_t index);
  std::vector<PublicKey> grid() const;

  Planner planner_;
  std::size_t house_cars_ = 0;
  Skill house_skill_ = Skill::pro;
  StartRule start_rule_ = StartRule::automatic;
  std::vector<Round> rounds_;
  std::vector<RaceSettings> sessions_;
  std::size_t round_ = 0;
  std::size_t session_ = 0;
  std::optional<Qualifying> qualifying_;
  std::vector<PublicKey> admins_grid_;

  bool has_season_ = false;
  bool awaits_answer_ = false;
  std::optional<SeasonPlan> received_;
  std::optional<SeasonPlan> followed_;
};

}  // namespace chicane
