// A tournament is scored as a championship, in which each race is a round.
#pragma once

#include <optional>

#include "client/cli/tournament/tournament_file.hpp"
#include "shared/cli/output.hpp"
#include "shared/formats/league/season.hpp"

namespace chicane {

class TournamentTable {
 public:
  /// The tournament outlives it.
  explicit TournamentTable(const Tournament& tournament);

  /// A race that nobody started has no results.
  void count(std::size_t race, const std::optional<Results>& results);

  /// As `championship_json` gives it.
  Json championship() const;

 private:
  const Tournament* tournament_;
  Season season_;
};

}  // namespace chicane
