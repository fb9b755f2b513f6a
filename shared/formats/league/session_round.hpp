// The round of a championship that a stored session was run for, as the API shows it. It
// follows from the ledger, so an audit can compare it.
#pragma once

#include "shared/formats/league/ledger.hpp"

namespace chicane {

/// The one that this session counts for, or else was started for.
std::optional<Fixture> fixture_of(const Season& season, const std::string& session_id);

/// It points into its ledger.
class SessionRound {
 public:
  using Json = nlohmann::ordered_json;

  static std::optional<SessionRound> find(const Ledger& ledger, const Season& season,
                                          const std::string& session_id);

  /// The championship, the round, whether the session counts, and each class's winner.
  Json summary_json() const;
  /// The entry of each driver in these results, and what it scored if this is the round's race.
  /// `standings` are those of `championship_json`.
  Json drivers_json(const Results& results, const Json& standings) const;
  /// Of all the round's sessions, restarts too, in the order in which they ran.
  std::vector<std::string> session_ids() const;

 private:
  SessionRound(const Ledger& ledger, const Season& season, Fixture fixture,
               const std::string& session_id);

  Json class_winners_json() const;
  Json score_json(const SeasonEntry& entry, const Json& standings) const;

  const Ledger* ledger_;
  const Season* season_;
  Fixture fixture_;
  const CountedSession* counted_;  // Null unless this session is the one that counts.
};

}  // namespace chicane
