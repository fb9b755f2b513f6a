#include "client/cli/tournament/tournament_race.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "client/cli/tournament/entrant_command.hpp"
#include "client/cli/tournament/race_server.hpp"
#include "shared/base/files.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

/// An entrant that has missed this many races in a row gets only a share of the time to join.
constexpr int habitual_absences = 2;
constexpr double habitual_share = 0.25;

/// For an entrant to end by itself once the race is over, and so to save what it has learnt.
constexpr std::chrono::seconds farewell_limit{5};
/// For what a server does at once: to start a race, or to end one that its drivers have all left.
constexpr std::chrono::seconds server_limit{60};

/// Those who were on the grid, and left before the end of the countdown. A client may answer its
/// first ticks by itself, before its program has decided anything.
std::set<std::string> non_starters_in(const Results& results) {
  std::set<std::string> names;
  for (const LoggedIncident& incident : results.log.incidents) {
    if (incident.kind == IncidentKind::retirement && incident.at.time_us <= results.start_us) {
      names.insert(results.classification[incident.at.entry].driver.name);
    }
  }
  return names;
}

}  // namespace

/// One server, and the entrants' programs, from their start to their end.
class RaceRunner::Attempt {
 public:
  Attempt(RaceRunner& runner, std::size_t race, const fs::path& logs,
          const std::vector<std::size_t>& grid)
      : runner_(&runner),
        race_(race),
        server_(*runner.tournament_, runner.tournament_->track_of(race), runner.server_folder_,
                logs / "server.log", runner.poller_) {
    for (const std::size_t index : grid) {
      const TournamentEntrant& entrant = runner.tournament_->entrants[index];
      const fs::path log = logs / fmt::format("entrant-{}.log", index + 1);
      field_.emplace_back(index, entrant.name,
                          ChildCommand{.words = entrant.command_for(server_.address()),
                                       .folder = runner.tournament_->folder,
                                       .output_file = log,
                                       .error_file = log,
                                       .environment = {{"PATH", entrants_path()}}});
    }
  }

  /// All at once, so that those which are slow to stop do not take turns.
  ~Attempt() {
    for (Competitor& competitor : field_) {
      competitor.process.stop();
    }
  }

  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  /// Gives the replay, or nothing if nobody was there to race.
  std::optional<fs::path> run() {
    if (!start()) {
      return std::nullopt;
    }
    await_end();
    const std::optional<fs::path> replay = server_.replay();
    if (!replay && server_.has_ended()) {
      server_.give_up_on("did not save a whole race");
    }
    return replay;
  }

  /// Lets the programs end, warns of those who did not finish, and gives those who started.
  std::vector<std::size_t> conclude(const Results& results) {
    await_farewells();
    const std::set<std::string> non_starters = non_starters_in(results);
    std::vector<std::size_t> starters;
    for (Competitor& competitor : field_) {
      const auto row = std::ranges::find(results.classification, competitor.name,
                                         [](const Classified& one) { return one.driver.name; });
      const bool started =
          row != results.classification.end() && !non_starters.contains(competitor.name);
      if (started) {
        starters.push_back(competitor.entrant);
      }
      if (!on_grid_.contains(competitor.name)) {
        continue;
      }
      if (!started) {
        warn_of(competitor,
                "joined, but never drove: " + why_it_left(competitor).value_or("it left"));
      } else if (row->standing.status == RaceStatus::retired) {
        // Only the marshal retires the car of a driver who stays.
        warn_of(competitor, "retired: " + why_it_left(competitor).value_or("it wrecked its car"));
      } else if (row->standing.status == RaceStatus::timed_out) {
        warn_of(competitor, "timed out: it was still on the track when the race closed");
      }
    }
    return starters;
  }

 private:
  /// An entrant's program in one race.
  struct Competitor {
    Competitor(std::size_t index, std::string called, const ChildCommand& command)
        : entrant(index), name(std::move(called)), log(command.error_file), process(command) {}

    std::size_t entrant;
    std::string name;
    fs::path log;
    ChildProcess process;
    /// It has been stopped, and sent away from the server.
    bool is_out = false;
  };

  /// False if nobody is left to start.
  bool start() {
    const Instant began = Network::now();
    for (;; runner_->poller_.pause()) {
      if (server_.has_ended()) {
        server_.give_up_on("ended before the race");
      }
      const std::vector<JoinedDriver> joined = require(server_.drivers());
      turn_strangers_away(joined);
      const std::optional<std::vector<std::string>> grid =
          call_roll(joined, Network::now() - began);
      if (!grid) {
        continue;
      }
      // It fails if a driver has just gone, and the next roll call then knows.
      const Status started = grid->empty() ? Status() : server_.start_race(*grid);
      if (started) {
        on_grid_.insert(grid->begin(), grid->end());
        return !on_grid_.empty();
      }
      if (Network::now() - began > runner_->tournament_->join_limit + server_limit) {
        server_.give_up_on("would not start the race: " + started.error().message);
      }
    }
  }

  /// The grid, once every entrant is either ready or out.
  std::optional<std::vector<std::string>> call_roll(const std::vector<JoinedDriver>& joined,
                                                    Instant waited) {
    std::vector<std::string> grid;
    bool is_complete = true;
    for (Competitor& competitor : field_) {
      if (competitor.is_out) {
        continue;
      }
      int& absences = runner_->absences_[competitor.entrant];
      const auto limit =
          runner_->tournament_->join_limit * (absences < habitual_absences ? 1 : habitual_share);
      const auto driver = std::ranges::find(joined, competitor.name, &JoinedDriver::name);
      if (competitor.process.has_ended()) {
        warn_of(competitor, "did not start: its command " + competitor.process.describe_end());
        put_out(competitor);
      } else if (driver != joined.end() && driver->ready) {
        absences = 0;
        grid.push_back(competitor.name);
      } else if (waited >= limit) {
        ++absences;
        warn_of(competitor, fmt::format("did not join within {:g} s", limit.count()));
        put_out(competitor);
      } else {
        is_complete = false;
      }
    }
    return is_complete ? std::optional(grid) : std::nullopt;
  }

  void turn_strangers_away(const std::vector<JoinedDriver>& joined) {
    for (const JoinedDriver& driver : joined) {
      const auto own = std::ranges::find(field_, driver.name, &Competitor::name);
      if (own == field_.end() || own->is_out) {
        server_.kick(driver.name, "this name is not on the grid");
      }
      if (own == field_.end() && strangers_.insert(driver.name).second) {
        print_warning(fmt::format("race {}: '{}' is no entrant; each must join as its {{name}}",
                                  race_ + 1, driver.name));
      }
    }
  }

  /// The server would wait 10 s for a program that has died, so it is told at once.
  void await_end() {
    Instant peopled_at = Network::now();
    while (!server_.has_ended() && Network::now() - peopled_at < server_limit) {
      runner_->poller_.pause();
      for (Competitor& competitor : field_) {
        if (!competitor.is_out && competitor.process.has_ended()) {
          put_out(competitor);
        }
      }
      if (const auto joined = server_.drivers(); joined && !joined->empty()) {
        peopled_at = Network::now();
      }
    }
  }

  /// A program that hangs is not waited for.
  void await_farewells() {
    for (Competitor& competitor : field_) {
      if (const auto left = server_.departure_of(competitor.name); left && left->was_silent) {
        competitor.process.stop();
      }
    }
    runner_->poller_.wait_for(farewell_limit, [&] {
      return std::ranges::all_of(field_, [](Competitor& one) { return one.process.has_ended(); });
    });
  }

  /// Nothing if it stayed on the server to the end.
  std::optional<std::string> why_it_left(Competitor& competitor) const {
    const std::optional<Departure> left = server_.departure_of(competitor.name);
    if (!left) {
      return std::nullopt;
    }
    if (left->was_silent) {
      return "it was " + left->reason;
    }
    return competitor.process.has_ended() ? "its command " + competitor.process.describe_end()
                                          : left->reason;
  }

  void put_out(Competitor& competitor) {
    competitor.is_out = true;
    competitor.process.stop();
    server_.kick(competitor.name, "it is out of this race");
  }

  void warn_of(const Competitor& competitor, std::string_view problem) const {
    print_warning(fmt::format("race {}: {} {}; see {}", race_ + 1, competitor.name, problem,
                              competitor.log.string()));
  }

  RaceRunner* runner_;
  std::size_t race_;
  RaceServer server_;
  std::list<Competitor> field_;  // In the order of the grid.
  std::set<std::string> on_grid_;
  std::set<std::string> strangers_;
};

RaceRunner::RaceRunner(const Tournament& tournament, const fs::path& folder)
    : tournament_(&tournament),
      folder_(fs::absolute(folder)),
      server_folder_(folder_ / "server"),
      absences_(tournament.entrants.size()) {
  require(make_folder(server_folder_));
}

RaceRunner::~RaceRunner() {
  std::error_code ignored;
  fs::remove_all(server_folder_, ignored);
}

// Whether a program that dies just after joining takes up a grid slot is a matter of timing. So a
// race that had one is run again without it.
std::optional<Results> RaceRunner::run(std::size_t race) {
  const std::string name = fmt::format("race-{:02}", race + 1);
  const fs::path logs = folder_ / "logs" / name;
  require(make_folder(logs));
  for (std::vector<std::size_t> grid = tournament_->grid_of(race); !grid.empty();) {
    Attempt attempt(*this, race, logs, grid);
    const std::optional<fs::path> replay = attempt.run();
    if (!replay) {
      break;
    }
    Results results = require(replay_results(require(open_replay_file(*replay))));
    grid = attempt.conclude(results);
    if (non_starters_in(results).empty()) {
      fs::rename(*replay, folder_ / (name + ".replay"));
      return results;
    }
  }
  return std::nullopt;
}

}  // namespace chicane
