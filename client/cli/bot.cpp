// `chicane bot`: built-in drivers that join a server, each over a connection of its own.

#include "client/lockstep/bot.hpp"

#include <algorithm>
#include <cstdio>
#include <vector>

#include "client/cli/commands.hpp"
#include "client/cli/desync_report.hpp"
#include "client/cli/driver_flags.hpp"
#include "client/join/join_options.hpp"
#include "client/join/server_link.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"

namespace chicane {
namespace {

/// A machine that computes wrongly must not fill the disk.
constexpr int max_desync_reports = 10;

struct Flags {
  JoinOptions join;
  int count = 1;
  SkillFlag skill;
  bool spectate = false;
  std::string reports = "chicane-data/desyncs";
  bool json = false;
};

/// The bots of one command. When one of them fails, they all leave.
class Team {
 public:
  struct Member {
    ServerLink link;
    Bot bot;
  };

  void add(const Address& server, const JoinRequest& request, Skill skill) {
    members_.push_back({require(ServerLink::open(network_, server, request)), Bot(plans_, skill)});
  }

  /// Drives, sends, and waits for what comes next. False once every bot has ended.
  bool take_turn() {
    const bool leaving = network_.is_stopping() || find(ClientState::failed) != nullptr;
    Instant wake = never;
    bool ended = true;
    for (auto& [link, bot] : members_) {
      if (leaving) {
        link.lockstep().end(std::nullopt);
      }
      bot.drive(link.lockstep(), Network::now());
      wake = std::min(wake, link.flush());
      ended = ended && link.lockstep().has_ended();
    }
    if (!ended) {
      network_.wait_until(wake);
    }
    return !ended;
  }

  const LockstepClient* find(ClientState state) const {
    for (const Member& member : members_) {
      if (member.link.lockstep().state() == state) {
        return &member.link.lockstep();
      }
    }
    return nullptr;
  }

  const std::vector<Member>& members() const { return members_; }

  void report_desyncs(const std::string& folder) {
    for (Member& member : members_) {
      const std::optional<Desync> desync = member.link.lockstep().take_desync();
      if (desync && desync_reports_ < max_desync_reports) {
        ++desync_reports_;
        const std::string& name = member.link.lockstep().driver().name;
        const Result<std::string> path = save_desync_report(folder, name, *desync);
        print_warning(fmt::format("{}: {}; {}", name, describe(*desync),
                                  path ? "see " + *path : path.error().message));
      }
    }
  }

 private:
  Network network_;
  PlanCache plans_;
  std::vector<Member> members_;
  int desync_reports_ = 0;
};

void report(const LockstepClient& client, bool json) {
  const ClientTally tally = client.tally();
  const std::string& name = client.driver().name;
  if (json) {
    print_json({{"name", name},
                {"laps", tally.laps},
                {"ticks", tally.ticks},
                {"final_hash", tally.heats > 0 ? Json(format_hash(tally.final_hash)) : Json()},
                {"hash_mismatches", tally.hash_mismatches},
                {"inputs", tally.inputs},
                {"late_inputs", tally.late_inputs},
                {"rollbacks", tally.corrections.rollbacks},
                {"own_corrections", tally.corrections.own},
                {"rival_corrections", tally.corrections.rivals},
                {"large_rival_corrections", tally.corrections.large_rivals},
                {"snapshots", tally.snapshots}});
  } else if (tally.heats == 0) {
    fmt::print("{}: saw no session\n", name);
  } else {
    fmt::print("{}: laps {}, hash {}, {} desyncs, {} of {} inputs late\n", name, tally.laps,
               format_hash(tally.final_hash), tally.hash_mismatches, tally.late_inputs,
               tally.inputs);
  }
}

void race(Team& team, const Flags& flags) {
  const ServerLink& link = team.members().front().link;
  const LockstepClient& first = link.lockstep();
  bool announced = flags.json;
  while (team.take_turn()) {
    team.report_desyncs(flags.reports);
    if (!announced && first.venue()) {
      announced = true;
      fmt::print("Joined {} on {}, to {}. Ctrl-C leaves.\n", printable(flags.join.server),
                 printable(first.venue()->track->spec().name), flags.spectate ? "watch" : "drive");
      fmt::print("The server's key is {}.\n", format_hex(link.server_key()));
      std::fflush(stdout);
    }
  }
  team.report_desyncs(flags.reports);
}

Exit conclude(const Team& team, const Flags& flags) {
  const LockstepClient* failed = team.find(ClientState::failed);
  bool diverged = false;
  for (const Team::Member& member : team.members()) {
    const LockstepClient& client = member.link.lockstep();
    diverged = diverged || client.tally().hash_mismatches > 0;
    if (failed == nullptr || client.tally().heats > 0) {
      report(client, flags.json);
    }
  }
  if (failed != nullptr) {
    give_up(within(flags.join.server, failed->error()));
  }
  return diverged ? Exit::check_failed : Exit::done;
}

Exit run_bots(const Flags& flags) {
  JoinPlan plan = require(plan_join(flags.join, flags.count));
  Team team;
  for (JoinRequest& request : plan.requests) {
    request.spectator = flags.spectate;
    team.add(plan.server, request, flags.skill.value());
  }
  race(team, flags);
  return conclude(team, flags);
}

}  // namespace

void declare_bot(Command command) {
  Flags& flags = set_action(command, run_bots);
  command.required_text("server", flags.join.server, "HOST:PORT[/ROOM]");
  command.number("--count", flags.count, 1, max_seats, "How many drivers");
  add_join_flags(command, flags.join);
  flags.skill.add_to(command);
  command.flag("--spectate", flags.spectate, "Watch and check the hashes, without a car");
  command.text("--reports", flags.reports, "The folder for reports of desyncs");
  command.flag("--json", flags.json, "Print one JSON object for each driver, at the end");
  command.example("chicane bot 127.0.0.1:7240 --count 6");
}

}  // namespace chicane
