// Runs the races of a tournament. Each starts a server and every entrant's command afresh.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "client/cli/tournament/poller.hpp"
#include "client/cli/tournament/tournament_file.hpp"
#include "shared/formats/results/results.hpp"

namespace chicane {

class RaceRunner {
 public:
  /// It writes replays and logs into the folder, which exists. The tournament outlives it.
  RaceRunner(const Tournament& tournament, const std::filesystem::path& folder);
  /// Removes the servers' own files.
  ~RaceRunner();
  RaceRunner(const RaceRunner&) = delete;
  RaceRunner& operator=(const RaceRunner&) = delete;

  /// As its replay gives them, or nothing if nobody started. It warns of each entrant that failed.
  std::optional<Results> run(std::size_t race);

 private:
  class Attempt;

  const Tournament* tournament_;
  std::filesystem::path folder_;
  std::filesystem::path server_folder_;
  Poller poller_;
  /// For each entrant: in how many races in a row it was waited for in vain.
  std::vector<int> absences_;
};

}  // namespace chicane
