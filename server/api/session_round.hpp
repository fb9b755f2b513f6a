// The round of a championship that a stored session was run for, as the API shows it.
#pragma once

#include "server/league/league.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

/// It points into a `LeagueView`.
class SessionRound {
 public:
  static std::optional<SessionRound> find(std::span<const FoundSeason> seasons,
                                          const std::string& session_id);

  /// The championship, the round, whether the session counts, and each class's winner.
  Json summary_json() const;
  /// The entry of each driver in these results, and what it scored if this is the round's race.
  Json drivers_json(const Results& results) const;
  /// Of all the round's sessions, restarts too, in the order in which they ran.
  std::vector<std::string> session_ids() const;

 private:
  SessionRound(const FoundSeason& found, Fixture fixture, const std::string& session_id);

  Json class_winners_json() const;
  Json score_json(const SeasonEntry& entry) const;

  FoundSeason found_;
  Fixture fixture_;
  const CountedSession* counted_;  // Null unless this session is the one that counts.
};

}  // namespace chicane
